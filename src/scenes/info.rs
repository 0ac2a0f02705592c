//! All that is known of a scene before it is built.

use super::SceneConfig;
use crate::model::frame::ScoreItem;
use crate::text::names;

/// A scene's row in the table of scenes.
pub struct SceneInfo {
    pub name: &'static str,
    pub defaults: fn() -> Box<dyn SceneConfig>,
    /// The first is the default. O and G step through them in this order.
    pub presets: &'static [Preset],
    /// Its number keys. With none, it is reached from the panel.
    pub menu: &'static [MenuEntry],
    /// Its own controls, as a key and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    pub tick_seconds: f64,
    /// The limit of a run without a window, unless `--ticks` or its file gives one.
    pub default_ticks: u64,
    /// The ways in which it can end. Only a game has any.
    pub outcomes: &'static [&'static str],
    /// For a game of levels: makes the scoreboard's item from the count of each outcome. When such
    /// a game is finished, the window goes on to the next seed.
    pub tally: Option<fn(&[u64]) -> ScoreItem>,
    /// The names of its measures.
    pub measures: &'static [&'static str],
    /// The columns of a trace, after `tick`.
    pub trace_columns: &'static [&'static str],
}

impl SceneInfo {
    /// The `default_ticks` of a game, which ends by itself unless it is set up so that it cannot.
    pub const GAME_TICKS: u64 = 1_000_000;

    pub fn is_game(&self) -> bool {
        !self.outcomes.is_empty()
    }

    pub fn has_key(&self, digit: u8) -> bool {
        self.menu.iter().any(|entry| entry.digit == digit)
    }

    pub fn preset(&self, name: &str) -> Result<&'static Preset, String> {
        names::find("preset", name, self.presets, |preset| preset.name)
    }
}

pub struct Preset {
    pub name: &'static str,
    /// What its button calls it.
    pub hint: &'static str,
    /// A scenario file.
    pub source: &'static str,
    /// Whether it is in the gallery. G steps through those, and O through the rest.
    pub is_example: bool,
}

pub struct MenuEntry {
    pub digit: u8,
    pub label: &'static str,
}

/// The [`Preset`] that is in assets/presets under this scene and name.
macro_rules! preset {
    ($scene:literal, $name:literal) => {
        preset!($scene, $name, $name)
    };
    ($scene:literal, $name:literal, $hint:literal) => {
        $crate::scenes::Preset {
            name: $name,
            hint: $hint,
            is_example: false,
            source: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/assets/presets/",
                $scene,
                "/",
                $name,
                ".toml"
            )),
        }
    };
}

/// The same, for one that is in the gallery.
macro_rules! example {
    ($scene:literal, $name:literal, $hint:literal) => {
        $crate::scenes::Preset { is_example: true, ..$crate::scenes::preset!($scene, $name, $hint) }
    };
}
pub(super) use {example, preset};
