//! What a window shows, and the input that it can be sent.

use glam::Vec2;

use super::report::{PanelData, Report, Status};
use super::selection::SearchMove;
use crate::gl::compute::{Gpu, GpuError};
use crate::lab::scenario::{Example, Presentation, Scenario};
use crate::model::event::Keys;
use crate::model::frame::{Frame, Overlays, Rect};
use crate::model::params::Value;
use crate::model::rules::RuleChange;
use crate::scenes::{Edit, Gesture, SceneInfo};

/// Something that can be stepped and drawn: a scene, or a comparison. A `Session` steps it.
pub trait Playable: Send {
    fn step(&mut self);

    /// Whether there is nothing more to watch.
    fn is_finished(&self) -> bool;

    fn handle(&mut self, _: Input) -> InputEffect {
        InputEffect::None
    }

    /// Adds to an empty frame.
    fn draw(&self, frame: &mut Frame, overlays: Overlays);

    /// As for a still picture: paused, and at normal speed.
    fn status(&self) -> Status;

    /// What the side panel shows, if there is anything to tune.
    fn lab(&self) -> Option<PanelData> {
        None
    }

    /// The run so far, if it can be saved.
    fn recording(&mut self) -> Option<Scenario> {
        None
    }

    /// Does a little of the work that waits for a pause, and says whether there was any.
    fn do_idle_work(&mut self) -> bool {
        false
    }

    /// Whether it is on its way to another tick. That is idle work, and no tick is due until it is done.
    fn is_seeking(&self) -> bool {
        false
    }

    /// Whether it has come to a place where it asks to be paused. It says so only once.
    fn take_pause(&mut self) -> bool {
        false
    }

    /// A still picture of it.
    fn still(&self) -> Report {
        let mut frame = Frame::default();
        self.draw(&mut frame, Overlays::Shown);
        Report { frame, status: self.status(), lab: None }
    }

    /// Steps to `last_tick`, or until it is still.
    fn run_to(&mut self, last_tick: u64) {
        while !self.is_finished() && self.status().tick < last_tick {
            self.step();
        }
    }
}

pub enum Input {
    /// Becomes an event of the run.
    Hold(Keys),
    /// Becomes an event of the run, if it means something to the scene. Another scene's number
    /// key first starts that scene.
    Gesture(Gesture),
    /// Becomes an event of the run, if the scene allows it.
    Tune(String, Value),
    /// Becomes events of the run, which are undone together.
    Edit(Edit),
    /// Becomes an event of the run, if the rules can then still be run.
    ChangeRules(RuleChange),
    /// Starts another run.
    Open(Box<Scenario>),
    /// The scenario's file has changed in no more than its rules and how it is shown. The run goes
    /// on with those, unless it is no longer that file's.
    Reload(Box<Reloaded>),
    /// Goes over to the other device. It brings the window's GPU, or why there is none.
    ToggleDevice(Result<Gpu, GpuError>),
    /// The graphics driver has been reset, so a frame whose boids were on the GPU must be made again.
    DriverReset,
    Command(Command),
}

pub struct Reloaded {
    pub scenario: Scenario,
    /// What the file had before.
    pub old_presentation: Presentation,
    pub has_new_rules: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    On,
}

/// Changes how a run is shown, or starts another. It is never recorded.
#[derive(Clone, Copy)]
pub enum Command {
    TogglePause,
    /// Pauses, and goes on by one tick.
    Step,
    /// Pauses, and goes to a tick that has already been run.
    Seek(SeekTarget),
    /// Pauses, and goes to any tick, running ahead if need be.
    GoTo(u64),
    /// The same, to the nearest decision.
    GoToDecision(Direction),
    TogglePauseOnDecisions,
    /// Shows the other future in the next way.
    ShowFuture,
    /// Puts the original program beside ours, or takes it away.
    ToggleOriginal,
    /// After the last, it leaves the lessons.
    NextLesson,
    Slower,
    Faster,
    /// Goes back to before the last change of a parameter.
    Undo,
    Restart,
    NewSeed,
    /// The next of the scene's basic presets, and the next of its others.
    NextPreset,
    NextExample,
    Open(Example),
    Seed(u64),
    Scene(&'static SceneInfo),
    ToggleOverlays,
    /// Selects the agent that is within `reach` of `at`, or else none. A door there takes the click.
    Pick {
        at: Vec2,
        reach: f32,
    },
    Select(Option<u32>),
    /// Chooses the agents in a box, for the next click to send.
    Enclose(Rect),
    /// Pauses, and shows more or less of the search for the selected agent's route.
    StepSearch(SearchMove),
    /// Whether the plots are visible.
    Plot(bool),
}

#[derive(Clone, Copy, Debug)]
pub enum SeekTarget {
    To(u64),
    /// Back, if negative.
    Ticks(i64),
    Seconds(f64),
}

impl SeekTarget {
    /// How far Shift with comma or full stop goes.
    pub const SKIP_SECONDS: f64 = 5.0;

    /// The tick that it comes to from `tick`, which may be before the start.
    pub fn resolve(self, tick: u64, tick_seconds: f64) -> i128 {
        match self {
            Self::To(tick) => tick.into(),
            Self::Ticks(ticks) => i128::from(tick) + i128::from(ticks),
            Self::Seconds(seconds) => i128::from(tick) + (seconds / tick_seconds).round() as i128,
        }
    }
}

/// What an input did, as far as the session's clock is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEffect {
    None,
    Restarted,
    ChangedScene,
}
