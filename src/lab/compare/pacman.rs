//! Pacman against the Java program: its recorded games, played again with the same keys.

use glam::Vec2;

use super::table::{Row, Section, point};
use super::{CompareSetup, Tolerance};
use crate::lab::scenario::Scenario;
use crate::lab::sim::Run;
use crate::model::event::{Event, Keys, TimedEvent};
use crate::scenes::pacman::INFO;
use crate::text::input::InputError;
use crate::text::numbers::grouped;
use crate::text::table::TableReader;

pub const CHARACTERS: [&str; 2] = ["Pacman", "ghost"];

pub struct Recording {
    pub name: &'static str,
    cross: [i64; 2],
    csv: &'static str,
}

macro_rules! recording {
    ($name:literal, $cross:expr) => {
        Recording {
            name: $name,
            cross: $cross,
            csv: include_str!(concat!("../../../assets/reference/pacman/", $name, ".csv")),
        }
    };
}

pub static RECORDINGS: [Recording; 3] = [
    recording!("win", [360, 260]),
    recording!("caught", [300, 200]),
    recording!("idle", [300, 200]),
];

/// One row of a trace, theirs or ours.
pub struct State {
    keys: Keys,
    /// Of the [`CHARACTERS`].
    pub places: [Vec2; 2],
    /// The columns that must be equal, by name.
    exact: Vec<(&'static str, String)>,
}

impl State {
    /// `cells` are in the order of the scene's trace columns.
    fn parse(cells: impl IntoIterator<Item = String>) -> Self {
        let mut exact = Vec::from_iter(INFO.trace_columns.iter().copied().zip(cells));
        let mut take = |column: &str| {
            let index = exact.iter().position(|&(name, _)| name == column);
            exact.remove(index.expect("a trace has this column")).1
        };
        let places = [["player_x", "player_y"], ["ghost_x", "ghost_y"]].map(|columns| {
            Vec2::from(columns.map(|column| take(column).parse().expect("a place is a number")))
        });
        Self { keys: exact[0].1.parse().expect("the keys come first"), places, exact }
    }

    fn of(run: &Run) -> Self {
        let mut cells = Vec::new();
        let traced = run.scene().trace(run.keys(), &mut |row| {
            cells.extend(row.iter().map(ToString::to_string));
            Ok(())
        });
        traced.expect("nothing is written");
        Self::parse(cells)
    }
}

pub struct Replay {
    name: &'static str,
    tolerance: Tolerance,
    pub scenario: Scenario,
    pub run: Run,
    /// By tick.
    pub theirs: Vec<State>,
    /// How far each of our fighters is from theirs now.
    pub errors: [f64; 2],
    /// The tick, the fighter, and where ours was.
    furthest: (usize, usize, Vec2),
    cells: u64,
    unequal: u64,
    /// Its tick and its column.
    first_unequal: Option<(usize, &'static str)>,
}

impl Replay {
    pub fn new(recording: &Recording, ours: &CompareSetup, tolerance: Tolerance) -> Self {
        let rows = TableReader::embedded(recording.csv, INFO.trace_columns);
        let theirs = Vec::from_iter(rows.into_iter().map(State::parse));
        let held =
            |(tick, state): (u64, &State)| TimedEvent { tick, event: Event::Hold(state.keys) };
        // The orbs take no part in the game, and were not recorded.
        let recorded = [("cross", recording.cross.to_vec().into()), ("orbs.count", 0.into())];
        let scenario = Scenario {
            events: (0..).zip(&theirs).map(held).collect(),
            ..ours.scenario(&INFO, &recorded)
        };
        let mut replay = Self {
            name: recording.name,
            tolerance,
            run: Run::new(&scenario, ours.simd),
            scenario,
            errors: [0.0; 2],
            furthest: (0, 0, theirs[0].places[0]),
            theirs,
            cells: 0,
            unequal: 0,
            first_unequal: None,
        };
        replay.compare();
        replay
    }

    pub fn tick(&self) -> usize {
        self.run.tick() as usize
    }

    /// It ends when the recording does, whatever has become of our game.
    pub fn is_over(&self) -> bool {
        self.tick() + 1 == self.theirs.len()
    }

    pub fn step(&mut self) {
        self.run.step();
        self.compare();
    }

    fn compare(&mut self) {
        let (tick, ours) = (self.tick(), State::of(&self.run));
        for (character, &place) in ours.places.iter().enumerate() {
            self.errors[character] = self.error((tick, character, place));
            if self.errors[character] >= self.error(self.furthest) {
                self.furthest = (tick, character, place);
            }
        }
        for (ours, theirs) in ours.exact.iter().zip(&self.theirs[tick].exact) {
            self.cells += 1;
            if ours != theirs {
                self.unequal += 1;
                self.first_unequal.get_or_insert((tick, ours.0));
            }
        }
    }

    fn error(&self, (tick, character, ours): (usize, usize, Vec2)) -> f64 {
        self.theirs[tick].places[character].distance(ours).into()
    }

    /// So far: the place that is furthest off, and the other cells.
    pub fn rows(&self) -> [Row; 2] {
        let (name, (tick, character, ours)) = (self.name, self.furthest);
        let place = Row {
            what: format!("{name}: tick {tick}, {}", CHARACTERS[character]),
            theirs: point(self.theirs[tick].places[character]),
            ours: point(ours),
            difference: self.error(self.furthest),
            tolerance: self.tolerance.position(),
        };
        let others = Row {
            what: match self.first_unequal {
                Some((tick, column)) => format!("{name}: first at tick {tick}, {column}"),
                None => format!("{name}: ticks 0 to {}", self.tick()),
            },
            theirs: format!("{} cells", grouped(self.cells)),
            ours: format!("{} equal", grouped(self.cells - self.unequal)),
            difference: self.unequal as f64,
            tolerance: 0.0,
        };
        [place, others]
    }
}

pub fn sections(ours: &CompareSetup, tolerance: Tolerance) -> Result<Vec<Section>, InputError> {
    let play = |recording| {
        let mut replay = Replay::new(recording, ours, tolerance);
        while !replay.is_over() {
            replay.step();
        }
        replay.rows().into()
    };
    let (places, others): (Vec<Row>, Vec<Row>) = RECORDINGS.iter().map(play).unzip();
    Ok(vec![
        Section::new("The position furthest off, over a whole game with the same keys", places),
        Section::new("The keys, the health, the score, the cross and the ghost's state", others),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recordings_have_our_columns_and_every_tick() {
        for Recording { csv, .. } in &RECORDINGS {
            let mut lines = csv.lines();
            assert_eq!(lines.next().unwrap(), format!("tick,{}", INFO.trace_columns.join(",")));
            assert!(lines.enumerate().all(|(tick, line)| line.starts_with(&format!("{tick},"))));
        }
    }
}
