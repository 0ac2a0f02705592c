//! What a window shows, and the input that it may answer.

use glam::Vec2;

use super::lab::Lab;
use super::report::Status;
use crate::event::Keys;
use crate::frame::{Frame, Overlays};
use crate::params::Value;
use crate::scenario::Scenario;
use crate::scenes::{Gesture, SceneInfo};

/// Something that goes on tick by tick and can be drawn. A `Session` keeps its time.
pub trait Subject: Send {
    fn step(&mut self);

    /// Whether there is nothing more to watch.
    fn is_finished(&self) -> bool;

    fn handle(&mut self, _: Input) -> Reaction {
        Reaction::CarriedOn
    }

    /// Adds to an empty frame.
    fn draw(&self, frame: &mut Frame, overlays: Overlays);

    /// As for a still picture: paused, and at normal speed.
    fn status(&self) -> Status;

    /// What the side panel shows, if there is anything to tune.
    fn lab(&self) -> Option<Lab> {
        None
    }

    /// The run so far, if it can be saved.
    fn recording(&mut self) -> Option<Scenario> {
        None
    }

    /// Does a little of the work that waits for a pause, and says whether there was any.
    fn do_chore(&mut self) -> bool {
        false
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
    Tune(&'static str, Value),
    /// Starts another run.
    Open(Box<Scenario>),
    Command(Command),
}

/// Changes how a run is shown, or starts another. It is never recorded.
#[derive(Clone, Copy)]
pub enum Command {
    TogglePause,
    /// Pauses, and goes on by one tick.
    Step,
    /// Pauses, and goes to another tick of those that there have been.
    Travel(Travel),
    Slower,
    Faster,
    Restart,
    NewSeed,
    NextPreset,
    /// By its place among the scene's.
    Preset(usize),
    Seed(u64),
    Scene(&'static SceneInfo),
    ToggleOverlays,
    /// Selects the agent that is within `reach` of `at`, or else none.
    Pick {
        at: Vec2,
        reach: f32,
    },
    Select(Option<u32>),
    /// Whether anybody is looking at the plots.
    Plot(bool),
}

#[derive(Clone, Copy, Debug)]
pub enum Travel {
    To(u64),
    /// Back, if negative.
    Ticks(i64),
    Seconds(f64),
}

impl Travel {
    /// As far as a lecturer goes to see something again.
    pub const LEAP_SECONDS: f64 = 5.0;
}

/// What an input did to a subject, as far as its timing goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    CarriedOn,
    Restarted,
    ChangedScene,
}
