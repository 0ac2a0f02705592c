//! What the simulation thread hands to the window.

use std::sync::Arc;

use web_time::{Duration, Instant};

use super::clock::Speed;
use super::decisions::DecisionList;
use super::other_run::Showing;
use super::plots::Plot;
use super::run::Run;
use super::selection::Selection;
use super::tally::Tally;
use crate::lab::scenario::{CameraCue, Scenario};
use crate::model::frame::{Caption, Frame, Overlays};
use crate::scenes::{SceneConfig, SceneInfo, TickMonitor};

/// For how long motion goes on past a tick that is late. A coarse timer is no later than this.
const MAX_OVERRUN: Duration = Duration::from_millis(16);

/// All that the window needs in order to draw.
#[derive(Clone)]
pub struct Report {
    pub frame: Frame,
    pub status: Status,
    pub lab: Option<PanelData>,
}

#[derive(Clone, Copy)]
pub struct Status {
    /// Whether the number keys do anything.
    pub has_menu: bool,
    /// Whether a window on it can inspect, undo and save, which a comparison cannot.
    pub has_lab: bool,
    /// The scene's own controls, each a key and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    pub preset: &'static str,
    /// In a comparison, the recording that O would go to.
    pub next_recording: Option<&'static str>,
    /// `None` for tracks, which have no preset either.
    pub seed: Option<u64>,
    pub tick: u64,
    pub tick_seconds: f64,
    pub speed: Speed,
    pub play_state: PlayState,
    /// How many inputs have been handled.
    pub inputs: u64,
    /// The scenario's latest cue for the camera, with its tick.
    pub camera: Option<(u64, CameraCue)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayState {
    /// `ticked_at` is when the last tick was due.
    Running {
        ticked_at: Instant,
    },
    Paused,
    /// The scene has nothing left to do.
    Finished,
}

impl PlayState {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }
}

/// The scene, with the tally of the levels before it brought up to date, with its scenario's words,
/// and with the marks on the selected agent.
pub(super) fn draw(
    run: &Run,
    scenario @ Scenario { presentation, .. }: &Scenario,
    mut tally: Tally,
    selection: Option<&Selection>,
    overlays: Overlays,
    frame: &mut Frame,
) {
    run.scene()
        .draw(frame, if selection.is_some() { overlays.without_example() } else { overlays });
    tally.add(run.scene().outcome());
    let caption = &mut frame.caption;
    caption.scoreboard.extend(tally.reading());
    caption.narration = presentation.caption_at(run.tick()).map(String::from);
    name_preset(scenario, run.scene().config(), caption);
    if let Some(title) = &presentation.title {
        caption.title.clone_from(title);
    }
    if let Some(selection) = selection {
        selection.inspect(run, frame);
    }
}

/// Gives the caption the words that the preset has among the examples, for as long as they are true.
fn name_preset(
    Scenario { scene, preset, preset_params, .. }: &Scenario,
    now: &dyn SceneConfig,
    caption: &mut Caption,
) {
    // These two are simply the scene.
    if [scene.presets[0].name, scene.opening().name].contains(&preset.name) {
        return;
    }
    if preset.is_basic && scene.menu.len() > 1 {
        caption.title = format!("{}: {}", preset.title, caption.title);
    } else if preset.is_basic {
        caption.title = preset.title.into();
    } else if now.behaviours() == preset_params.behaviours() && now.rules() == preset_params.rules()
    {
        (caption.title, caption.about) = (preset.title.into(), preset.about.into());
    }
}

impl Status {
    pub fn of(scenario: &Scenario, tick: u64) -> Self {
        let &Scenario { scene, preset, seed, .. } = scenario;
        Self {
            has_menu: true,
            has_lab: true,
            controls: scene.controls,
            preset: preset.name,
            next_recording: None,
            seed: seed.or(Some(0)),
            tick,
            tick_seconds: scene.tick_seconds,
            speed: Speed::default(),
            play_state: PlayState::Paused,
            inputs: 0,
            camera: scenario.presentation.camera_at(tick),
        }
    }

    /// How far short of the last tick to draw things at `now`, in the scene's seconds. It runs
    /// from one tick down to 0 as the next comes due, which makes motion smooth at any frame rate.
    /// If that tick is a little late it goes below 0, so that things keep moving.
    pub fn seconds_left(&self, now: Instant) -> f32 {
        let (PlayState::Running { ticked_at }, 1..) = (self.play_state, self.tick) else {
            return 0.0;
        };
        let interval = self.speed.interval(self.tick_seconds);
        if interval.is_zero() {
            return 0.0;
        }
        let gone =
            now.saturating_duration_since(ticked_at).min(interval + MAX_OVERRUN.min(interval));
        ((1.0 - gone.div_duration_f64(interval)) * self.tick_seconds) as f32
    }
}

/// What the side panel is told about a run.
#[derive(Clone)]
pub struct PanelData {
    pub kind: PanelKind,
    pub scene: &'static SceneInfo,
    /// What a parameter is reset to.
    pub preset_params: Arc<dyn SceneConfig>,
    /// The parameters on this tick.
    pub params: Box<dyn SceneConfig>,
    /// The highest tick that has been run.
    pub end: u64,
    /// During a seek, its target tick and its progress from 0 to 1.
    pub pending_seek: Option<(u64, f32)>,
    pub plots: Vec<Plot>,
    pub decisions: DecisionList,
    pub pauses_on_decisions: bool,
    pub futures: Futures,
    pub can_undo: bool,
    pub wants_gpu: bool,
    pub monitor: TickMonitor,
    /// The latest message. It is repeated in every report, since the window skips some.
    pub posted: Option<PostedMessage>,
}

/// How things stand with a second run.
#[derive(Clone, Copy, Default)]
pub struct Futures {
    /// `None` if there is none to show.
    pub showing: Option<Showing>,
    pub is_original: bool,
    pub first_difference: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelKind {
    Run,
    Comparison,
    /// One whose parameters cannot be changed.
    FixedComparison,
    /// A file of tracks. Its ticks are its frame numbers, of which it may have only some.
    Tracks {
        first_tick: u64,
        tick_seconds: f64,
    },
}

impl PanelKind {
    pub fn is_tracks(self) -> bool {
        matches!(self, Self::Tracks { .. })
    }
}

impl PanelData {
    /// For a comparison whose own side is `scenario`. It has no timeline yet.
    pub fn of_comparison(scenario: &Scenario) -> Self {
        Self {
            kind: PanelKind::Comparison,
            scene: scenario.scene,
            preset_params: scenario.preset_params.clone(),
            params: scenario.params.clone(),
            end: 0,
            pending_seek: None,
            plots: Vec::new(),
            decisions: DecisionList::default(),
            pauses_on_decisions: false,
            futures: Futures::default(),
            can_undo: false,
            wants_gpu: false,
            monitor: TickMonitor::default(),
            posted: None,
        }
    }
}

/// A message that the window shows once.
#[derive(Clone, Debug)]
pub struct PostedMessage {
    /// Counts up, so that the same text can be posted twice.
    pub number: u64,
    pub message: Message,
}

impl PostedMessage {
    pub fn after(last: Option<&Self>, message: Message) -> Self {
        Self { number: last.map_or(0, |last| last.number + 1), message }
    }
}

#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub is_warning: bool,
}

impl Message {
    pub fn note(text: String) -> Self {
        Self { text, is_warning: false }
    }

    pub fn warning(text: String) -> Self {
        Self { text, is_warning: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motion_is_even_when_ticks_come_on_a_coarse_timer() {
        let (start, scenario) = (Instant::now(), Scenario::parse("scene = 'steering'").unwrap());
        let at = |seconds: f64| start + Duration::from_secs_f64(seconds);
        for frame in 10..300 {
            let now = f64::from(frame) / 144.0;
            let tick = ((now / 0.0156).floor() * 0.0156 * 60.0).floor();
            let play_state = PlayState::Running { ticked_at: at(tick / 60.0) };
            let status = Status { play_state, ..Status::of(&scenario, tick as u64) };
            let shown = tick / 60.0 - f64::from(status.seconds_left(at(now)));
            assert!((now - shown - 1.0 / 60.0).abs() < 1e-6, "frame {frame}");
        }
    }
}
