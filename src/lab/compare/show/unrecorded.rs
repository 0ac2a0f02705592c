//! A key that has no recording: our scene runs by itself, and the picture says why.

use super::scoreboard;
use crate::lab::compare::{CompareSetup, steering};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{PanelData, PanelKind, Playable, Run, Status};
use crate::model::frame::{Frame, Overlays, ScoreItem};
use crate::scenes::frogger;
use crate::scenes::steering::Behaviour;

pub struct UnrecordedScene {
    scenario: Scenario,
    run: Run,
    about: &'static str,
    reason: &'static str,
    /// What is compared instead.
    readings: Vec<ScoreItem>,
}

impl UnrecordedScene {
    pub fn wander(ours: &CompareSetup) -> Self {
        let rows = steering::averages(ours, Behaviour::Wander);
        let names = ["Speed", "Polarisation", "Nearest"];
        Self {
            readings: names
                .iter()
                .zip(&rows)
                .map(|(n, row)| scoreboard::value(n, row, true))
                .collect(),
            ..Self::new(
                steering::scenario(ours, Behaviour::Wander),
                ours,
                "These vehicles are ours. The figures are our averages over five long runs, with the original’s.",
                "Wander has no recording, since it is random",
            )
        }
    }

    pub fn flee(ours: &CompareSetup) -> Self {
        Self::new(
            steering::scenario(ours, Behaviour::Flee),
            ours,
            "These vehicles are ours. Flee comes from the Pacman game, and is compared there.",
            "Flee has no recording, since the C++ program has no flee",
        )
    }

    pub fn frogger(ours: &CompareSetup) -> Self {
        let preset = Scenario::from_preset(&frogger::INFO, &frogger::INFO.presets[0]);
        Self::new(
            Scenario { seed: Some(ours.seed), ..preset },
            ours,
            "This frog is ours. Nothing here has been compared with a run of the original.",
            "Frogger has no recording, since the original needs Unity",
        )
    }

    fn new(
        scenario: Scenario,
        ours: &CompareSetup,
        about: &'static str,
        reason: &'static str,
    ) -> Self {
        Self { run: Run::new(&scenario, ours.simd), scenario, about, reason, readings: Vec::new() }
    }
}

impl Playable for UnrecordedScene {
    fn step(&mut self) {
        self.run.step();
    }

    fn is_finished(&self) -> bool {
        self.run.scene().is_finished()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.run.scene().draw(frame, overlays);
        frame.caption.about = self.about.into();
        if self.scenario.scene.is_game() {
            // In place of its tip, where it hides none of the board.
            frame.caption.tip = Some(self.reason);
        } else {
            (frame.caption.tip, frame.caption.warning) = (None, Some(self.reason.into()));
        }
        frame.caption.scoreboard.extend_from_slice(&self.readings);
    }

    fn lab(&self) -> Option<PanelData> {
        let kind = if self.readings.is_empty() {
            PanelKind::FixedComparison
        } else {
            PanelKind::Comparison
        };
        Some(PanelData { kind, ..PanelData::of_comparison(&self.scenario) })
    }

    fn status(&self) -> Status {
        scoreboard::status(&self.scenario, self.run.tick())
    }
}
