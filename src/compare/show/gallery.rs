//! All the comparisons in one window. The number keys are those of the scenes.

use super::Exhibit;
use crate::compare::{Ours, Tolerance};
use crate::frame::{Frame, Overlays};
use crate::scenes::Gesture;
use crate::sim::{Choice, Command, Input, Reaction, Status, Subject, fresh_seed};

pub struct Gallery {
    ours: Ours,
    tolerance: Tolerance,
    exhibit: Exhibit,
    shown: Box<dyn Subject>,
}

impl Gallery {
    pub fn new(exhibit: Exhibit, ours: Ours, tolerance: Tolerance) -> Self {
        Self { shown: exhibit.build(&ours, tolerance), ours, tolerance, exhibit }
    }
}

impl Subject for Gallery {
    fn step(&mut self) {
        self.shown.step();
    }

    fn is_finished(&self) -> bool {
        self.shown.is_finished()
    }

    fn handle(&mut self, input: Input) -> Reaction {
        let next = match input {
            Input::Gesture(Gesture::Choose(digit) | Gesture::Toggle(digit)) => {
                Exhibit::on_key(digit)
            }
            Input::Command(Command::NextPreset) => self.exhibit.next(),
            Input::Command(Command::Restart) => Some(self.exhibit),
            Input::Command(Command::NewSeed) => {
                self.ours.seed = fresh_seed();
                Some(self.exhibit)
            }
            _ => None,
        };
        let Some(next) = next else { return Reaction::CarriedOn };
        let same_scene = next.scene().name == self.exhibit.scene().name;
        (self.exhibit, self.shown) = (next, next.build(&self.ours, self.tolerance));
        if same_scene { Reaction::Restarted } else { Reaction::ChangedScene }
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.shown.draw(frame, overlays);
        if self.exhibit.is_recording() {
            // The recording has taken the preset's place.
            frame.caption.figures.insert(0, ("Preset", self.shown.status().choice.name.into()));
        }
    }

    fn status(&self) -> Status {
        let status = self.shown.status();
        if !self.exhibit.is_recording() {
            return status;
        }
        let next = self.exhibit.next().map(Exhibit::name);
        Status { choice: Choice { kind: "Recording", name: self.exhibit.name(), next }, ..status }
    }
}
