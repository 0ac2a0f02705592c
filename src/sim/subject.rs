//! What a window shows, and the input that it may answer.

use super::report::Status;
use crate::event::Keys;
use crate::frame::{Frame, Overlays};
use crate::scenes::Gesture;

/// Something that goes on tick by tick and can be drawn. A `Session` keeps its time.
pub trait Subject: Send {
    fn step(&mut self);

    /// Whether there is nothing more to watch.
    fn is_still(&self) -> bool;

    fn handle(&mut self, _: Input) -> Reaction {
        Reaction::CarriedOn
    }

    /// Adds to an empty frame.
    fn draw(&self, frame: &mut Frame, overlays: Overlays);

    /// As for a still picture: paused, and at normal speed.
    fn status(&self) -> Status;

    /// Steps to `last_tick`, or until it is still.
    fn run_to(&mut self, last_tick: u64) {
        while !self.is_still() && self.status().tick < last_tick {
            self.step();
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Becomes an event of the run.
    Hold(Keys),
    /// Becomes an event of the run, if it means something to the scene. Another scene's number
    /// key first starts that scene.
    Gesture(Gesture),
    Command(Command),
}

/// Changes how a run is shown, or starts another. It is never recorded.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    TogglePause,
    /// Pauses, and goes on by one tick.
    Step,
    Slower,
    Faster,
    Restart,
    NewSeed,
    NextPreset,
    ToggleOverlays,
}

/// What an input did to a subject, as far as its timing goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    CarriedOn,
    Restarted,
    ChangedScene,
}
