//! All that is known of a scene before it is built.

use super::SceneConfig;
use crate::model::frame::ScoreItem;
use crate::text::names;

/// The preset that a window opens a scene on, if it has one.
const SHOWCASE: &str = "showcase";

/// The preset that is the original program, quirks included.
pub const ORIGINAL: &str = "original";

/// A scene's row in the table of scenes.
pub struct SceneInfo {
    pub name: &'static str,
    pub defaults: fn() -> Box<dyn SceneConfig>,
    /// The first is the default.
    pub presets: &'static [Preset],
    /// `Some` if the program that it follows can be shown beside it.
    pub original: Option<Original>,
    /// Its number keys. With none, it is reached from the examples.
    pub menu: &'static [MenuEntry],
    /// Its own controls, beside those of every scene, as a key and what it does.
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

    /// What its number keys open, and so does its name on the command line of a window.
    pub fn opening(&self) -> &'static Preset {
        self.preset(SHOWCASE).unwrap_or(&self.presets[0])
    }

    pub fn preset(&self, name: &str) -> Result<&'static Preset, String> {
        names::find("preset", name, self.presets, |preset| preset.name)
    }
}

/// How a scene is set up beside the program that it follows.
pub struct Original {
    /// Its heading, such as "The C++ original".
    pub name: &'static str,
    /// The keys of the parameters that ours takes from it, and of those that it takes from ours. Any
    /// later change of one goes to both.
    pub from_theirs: &'static [&'static str],
    pub from_ours: &'static [&'static str],
}

pub struct Preset {
    pub name: &'static str,
    /// The heading that it has among the examples.
    pub topic: &'static str,
    pub title: &'static str,
    /// One line on what there is to see.
    pub about: &'static str,
    /// A scenario file.
    pub source: &'static str,
    /// Whether it is one of the scene's own few. O steps through those, and G through the rest.
    pub is_basic: bool,
}

pub struct MenuEntry {
    pub digit: u8,
    pub label: &'static str,
}

/// The [`Preset`] that is in assets/presets under this scene and name.
macro_rules! preset {
    ($scene:literal, $name:literal, $topic:expr, $title:literal, $about:literal) => {
        $crate::scenes::Preset {
            name: $name,
            topic: $topic,
            title: $title,
            about: $about,
            is_basic: false,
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

/// The same, for one of the scene's own few.
macro_rules! basic {
    ($($arguments:tt)+) => {
        $crate::scenes::Preset { is_basic: true, ..$crate::scenes::preset!($($arguments)+) }
    };
}
pub(super) use {basic, preset};
