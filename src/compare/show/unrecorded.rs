//! A key that has no recording: our scene runs by itself, and the picture says why.

use super::words;
use crate::compare::{Ours, steering};
use crate::frame::{Frame, Overlays, Reading};
use crate::scenario::Scenario;
use crate::scenes::frogger;
use crate::scenes::steering::Behaviour;
use crate::sim::{Run, Status, Subject};

pub struct Unrecorded {
    scenario: Scenario,
    run: Run,
    about: &'static str,
    reason: &'static str,
    /// What is compared instead.
    readings: Vec<Reading>,
}

impl Unrecorded {
    pub fn wander(ours: &Ours) -> Self {
        let rows = steering::averages(ours, Behaviour::Wander);
        let names = ["Speed", "Polarisation", "Nearest"];
        Self {
            readings: names.iter().zip(&rows).map(|(n, row)| words::value(n, row, true)).collect(),
            ..Self::new(
                steering::scenario(ours, Behaviour::Wander),
                ours,
                "These vehicles are ours. The figures are our averages over five long runs, with the original’s.",
                "Wander has no recording, since it is random",
            )
        }
    }

    pub fn flee(ours: &Ours) -> Self {
        Self::new(
            steering::scenario(ours, Behaviour::Flee),
            ours,
            "These vehicles are ours. Flee comes from the Pacman game, and is compared there.",
            "Flee has no recording, since the C++ program has no flee",
        )
    }

    pub fn frogger(ours: &Ours) -> Self {
        let preset = Scenario::from_preset(&frogger::INFO, &frogger::INFO.presets[0]);
        Self::new(
            Scenario { seed: Some(ours.seed), ..preset },
            ours,
            "This frog is ours. Nothing here has been compared with a run of the original.",
            "Frogger has no recording, since the original needs Unity",
        )
    }

    fn new(scenario: Scenario, ours: &Ours, about: &'static str, reason: &'static str) -> Self {
        Self { run: Run::new(&scenario, ours.simd), scenario, about, reason, readings: Vec::new() }
    }
}

impl Subject for Unrecorded {
    fn step(&mut self) {
        self.run.step();
    }

    fn is_finished(&self) -> bool {
        self.run.scene().is_finished()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.run.scene().draw(frame, overlays);
        frame.caption.about = self.about.into();
        // In place of a game's tip, where it hides none of the board.
        match &mut frame.caption.tip {
            Some(tip) => *tip = self.reason,
            None => frame.caption.warning = Some(self.reason.into()),
        }
        frame.caption.scoreboard.extend_from_slice(&self.readings);
    }

    fn status(&self) -> Status {
        words::status(&self.scenario, self.run.tick())
    }
}
