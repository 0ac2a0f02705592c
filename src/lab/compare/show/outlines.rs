//! A recorded game of Pacman played again, with outlines where the original's sprites were.

use glam::Vec2;

use super::scoreboard;
use crate::lab::compare::pacman::{CHARACTERS, Recording, Replay};
use crate::lab::compare::table::Row;
use crate::lab::compare::{CompareSetup, Tolerance};
use crate::lab::sim::{PanelData, Playable, Status};
use crate::model::frame::palette::{FLOOR, GOLD, MUTED_TEXT, SKY};
use crate::model::frame::{Anchor, Announcement, Colour, Frame, Line, Overlays, Shape, Stroke};
use crate::scenes::pacman::{SPRITE, interpolated};
use crate::text::numbers::grouped;

const FADE_TICKS: f32 = 200.0;
/// So that a sprite that is in its place does not cover its outline.
const OUTLINE: f32 = SPRITE + 10.0;
/// For each fighter, the radius of its outline's corners and the colour of its trail.
const STYLES: [(f32, Colour); 2] = [(OUTLINE, GOLD), (12.0, SKY)];

pub struct PacmanComparison {
    replay: Replay,
    tolerance: Tolerance,
}

impl PacmanComparison {
    pub fn new(recording: &Recording, ours: &CompareSetup, tolerance: Tolerance) -> Self {
        Self { replay: Replay::new(recording, ours, tolerance), tolerance }
    }

    /// Where the original had a fighter, this many ticks ago.
    fn theirs(&self, character: usize, age: usize) -> Anchor {
        let state = |age| &self.replay.theirs[self.replay.tick().saturating_sub(age)];
        interpolated(state(age + 1).places[character], state(age).places[character])
    }

    fn outline(&self, character: usize, frame: &mut Frame) {
        let colour = scoreboard::colour(self.replay.errors[character] <= self.tolerance.position());
        let shape = Shape::rectangle(self.theirs(character, 0), Vec2::splat(OUTLINE));
        let stroke = Stroke::solid(colour, 2.2);
        frame.top.shapes.push(shape.rounded(STYLES[character].0).painted(Colour::CLEAR, stroke));
    }

    /// Above each outline, or once above both when they meet.
    fn names(&self, frame: &mut Frame) {
        let mut places = [0, 1].map(|character| self.theirs(character, 0));
        places.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
        let apart = (places[0].position - places[1].position).abs();
        let meet = apart.cmplt(Vec2::new(2.0, 1.4) * OUTLINE).all();
        for place in &places[..if meet { 1 } else { 2 }] {
            frame.label("recorded here", place.plus(Vec2::Y * OUTLINE * 0.5), Vec2::Y, MUTED_TEXT);
        }
    }

    /// The whole way so far, with the latest part brightest.
    fn trails(&self, frame: &mut Frame) {
        for age in (1..self.replay.tick()).rev() {
            let freshness = 1.0 - (age as f32 / FADE_TICKS).min(1.0);
            for (character, (_, colour)) in STYLES.into_iter().enumerate() {
                let stroke = Stroke::solid(FLOOR.mixed(colour, 0.2 + 0.5 * freshness), 2.2);
                let [from, to] =
                    [age + 1, age].map(|age| self.theirs(character, age).position.into());
                frame.floor.lines.push(Line { from, to, stroke });
            }
        }
    }
}

impl Playable for PacmanComparison {
    fn step(&mut self) {
        self.replay.step();
    }

    fn is_finished(&self) -> bool {
        self.replay.is_over()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.replay.run.scene().draw(frame, Overlays::Hidden);
        if overlays == Overlays::Shown {
            self.trails(frame);
            self.names(frame);
        }
        (0..CHARACTERS.len()).for_each(|character| self.outline(character, frame));

        let matches = self.replay.rows().iter().all(Row::matches);
        let error = self.replay.errors.into_iter().fold(0.0, f64::max);
        let caption = &mut frame.caption;
        caption.about = "The outlines and trails were recorded from the Java program. The sprites are ours, on its keys.".into();
        caption.figures.clear();
        caption.machine = None;
        caption.scoreboard.push(scoreboard::error(
            "Error",
            "now",
            error,
            self.tolerance.position(),
        ));
        caption.tip = Some("O brings the next of the three recorded games.");
        // The game's own ending is a box that would cover the outlines.
        caption.announcement = self.is_finished().then(|| Announcement::Strip {
            text: match (matches, grouped(self.replay.run.tick())) {
                (true, ticks) => format!("All {ticks} ticks match"),
                (false, _) => "Our game differs".into(),
            },
            colour: scoreboard::colour(matches),
            height: 0.16,
        });
    }

    fn lab(&self) -> Option<PanelData> {
        Some(PanelData::of_comparison(&self.replay.scenario))
    }

    fn status(&self) -> Status {
        scoreboard::status(&self.replay.scenario, self.replay.run.tick())
    }
}
