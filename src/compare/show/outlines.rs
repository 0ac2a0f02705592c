//! A recorded game of Pacman played again, with outlines where the original's sprites were.

use glam::Vec2;

use super::words;
use crate::compare::pacman::{FIGHTERS, Recording, Replay};
use crate::compare::table::Row;
use crate::compare::{Ours, Tolerance};
use crate::frame::palette::{FLOOR, GOLD, QUIET_INK, SKY};
use crate::frame::{Announcement, Colour, Frame, Line, Overlays, Place, Shape, Stroke};
use crate::numbers::grouped;
use crate::scenes::pacman::{SPRITE, gliding};
use crate::sim::{Status, Subject};

const FRESH_TICKS: f32 = 200.0;
/// So that a sprite that is in its place does not cover its outline.
const OUTLINE: f32 = SPRITE + 10.0;
/// For each fighter, the radius of its outline's corners and the colour of its trail.
const LOOKS: [(f32, Colour); 2] = [(OUTLINE, GOLD), (12.0, SKY)];

pub struct Outlines {
    replay: Replay,
    tolerance: Tolerance,
}

impl Outlines {
    pub fn new(recording: &Recording, ours: &Ours, tolerance: Tolerance) -> Self {
        Self { replay: Replay::new(recording, ours, tolerance), tolerance }
    }

    /// Where the original had a fighter, this many ticks ago.
    fn theirs(&self, fighter: usize, age: usize) -> Place {
        let state = |age| &self.replay.theirs[self.replay.tick().saturating_sub(age)];
        gliding(state(age + 1).places[fighter], state(age).places[fighter])
    }

    fn outline(&self, fighter: usize, frame: &mut Frame) {
        let colour = words::colour(self.replay.errors[fighter] <= self.tolerance.position());
        let shape = Shape::rectangle(self.theirs(fighter, 0), Vec2::splat(OUTLINE));
        let stroke = Stroke::solid(colour, 2.2);
        frame.top.shapes.push(shape.rounded(LOOKS[fighter].0).painted(Colour::CLEAR, stroke));
    }

    /// Above each outline, or once above both when they meet.
    fn names(&self, frame: &mut Frame) {
        let mut places = [0, 1].map(|fighter| self.theirs(fighter, 0));
        places.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
        let apart = (places[0].position - places[1].position).abs();
        let meet = apart.cmplt(Vec2::new(2.0, 1.4) * OUTLINE).all();
        for place in &places[..if meet { 1 } else { 2 }] {
            frame.label("recorded here", place.plus(Vec2::Y * OUTLINE * 0.5), Vec2::Y, QUIET_INK);
        }
    }

    /// The whole way so far, with the latest part brightest.
    fn trails(&self, frame: &mut Frame) {
        for age in (1..self.replay.tick()).rev() {
            let freshness = 1.0 - (age as f32 / FRESH_TICKS).min(1.0);
            for (fighter, (_, colour)) in LOOKS.into_iter().enumerate() {
                let stroke = Stroke::solid(FLOOR.mixed(colour, 0.2 + 0.5 * freshness), 2.2);
                let [from, to] =
                    [age + 1, age].map(|age| self.theirs(fighter, age).position.into());
                frame.floor.lines.push(Line { from, to, stroke });
            }
        }
    }
}

impl Subject for Outlines {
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
        (0..FIGHTERS.len()).for_each(|fighter| self.outline(fighter, frame));

        let matches = self.replay.rows().iter().all(Row::matches);
        let error = self.replay.errors.into_iter().fold(0.0, f64::max);
        let caption = &mut frame.caption;
        caption.about = "The outlines and trails were recorded from the Java program. The sprites are ours, on its keys.".into();
        caption.figures.clear();
        caption.scoreboard.push(words::error("Error", "now", error, self.tolerance.position()));
        caption.tip = Some("O brings the next of the three recorded games.");
        // The game's own ending is a box that would cover the outlines.
        caption.announcement = self.is_finished().then(|| Announcement::Strip {
            text: match (matches, grouped(self.replay.run.tick())) {
                (true, ticks) => format!("All {ticks} ticks match"),
                (false, _) => "Our game differs".into(),
            },
            colour: words::colour(matches),
            height: 0.07,
        });
    }

    fn status(&self) -> Status {
        words::status(&self.replay.scenario, self.replay.run.tick())
    }
}
