//! The hunt against the C++ program. A game is random, so what is compared is how long games last.

use std::sync::LazyLock;

use rayon::prelude::*;
use steerlab::SimdLevel;

use super::setup::{reseeded, with};
use super::table::{Row, Section};
use super::{CompareSetup, Tolerance};
use crate::lab::scenario::Scenario;
use crate::lab::sim::Run;
use crate::lab::trials::Mean;
use crate::scenes::hunt::INFO;
use crate::text::input::InputError;
use crate::text::numbers::grouped;
use crate::text::table::TableReader;

pub const GAMES: usize = 2000;
pub const THEIR_GAMES: usize = 120_000;
/// The mean steps in those games.
pub const MEAN: f64 = 6566.0;
const DEVIATION: f64 = 3756.0;
const MEAN_BY_PREY: [(i64, f64); 6] =
    [(5, 5744.0), (6, 6178.0), (7, 6478.0), (8, 6733.0), (9, 7016.0), (10, 7242.0)];
/// Each is about four standard errors of 2,000 games. The first two are shares of the original's.
const MEAN_TOLERANCE: f64 = 0.05;
const DEVIATION_TOLERANCE: f64 = 0.1;
const SHARE_TOLERANCE: f64 = 0.045;

/// Other rules may make games endless. One is cut off here, at five times the 99th percentile.
const LAST_TICK: u64 = 100_000;
/// Such games are slow too, so the table gives up on a mean that is out of its tolerance by this
/// many standard errors. It looks after each batch.
const EARLY_STOP_ERRORS: f64 = 6.0;
const BATCH: usize = 50;

/// The share of the original's games that took no more than so many steps, in rising order.
pub static PERCENTILES: LazyLock<Vec<(f64, u64)>> = LazyLock::new(|| {
    let csv = include_str!("../../../assets/reference/hunt/step-percentiles.csv");
    let number = |cell: &String| cell.parse::<f64>().expect("the recording is well formed");
    let rows = TableReader::embedded(csv, &["percentile", "steps"]);
    rows.iter().map(|row| (number(&row[0]) / 100.0, number(&row[1]) as u64)).collect()
});

/// Our games so far, on consecutive seeds.
pub struct Games {
    pub scenario: Scenario,
    simd: SimdLevel,
    their_mean: f64,
    /// In rising order.
    lengths: Vec<u64>,
    mean: Mean,
    /// Whether any game was cut off.
    endless: bool,
}

impl Games {
    pub fn new(ours: &CompareSetup) -> Self {
        Self::of(ours.scenario(&INFO, &[]), ours.simd, MEAN)
    }

    fn of(scenario: Scenario, simd: SimdLevel, their_mean: f64) -> Self {
        let (lengths, mean) = (Vec::new(), Mean::default());
        Self { scenario, simd, their_mean, lengths, mean, endless: false }
    }

    pub fn played(&self) -> usize {
        self.lengths.len()
    }

    pub fn mean(&self) -> f64 {
        self.mean.value()
    }

    /// How many took no more than `steps`.
    pub fn within(&self, steps: u64) -> usize {
        self.lengths.partition_point(|&length| length <= steps)
    }

    pub fn is_complete(&self) -> bool {
        self.played() == GAMES
    }

    /// Plays `count` more.
    pub fn play(&mut self, count: usize) {
        let game = |number| {
            let mut run = Run::new(&reseeded(&self.scenario, number), self.simd);
            run.run_to(LAST_TICK);
            (run.scene().measures()[0].as_f64(), run.scene().outcome().is_some())
        };
        let numbers = self.played()..self.played() + count;
        for (steps, ended) in numbers.into_par_iter().map(game).collect::<Vec<_>>() {
            self.lengths.insert(self.within(steps as u64), steps as u64);
            self.mean.add(steps);
            self.endless |= !ended;
        }
    }

    fn play_all(mut self) -> Self {
        while !self.is_complete() && !self.should_stop_early() {
            self.play(BATCH);
        }
        self
    }

    fn should_stop_early(&self) -> bool {
        let excess = (self.mean() - self.their_mean).abs() - self.their_mean * MEAN_TOLERANCE;
        excess * (self.played() as f64).sqrt() > EARLY_STOP_ERRORS * self.mean.deviation()
    }

    /// The mean, the standard deviation, and the share that is furthest off.
    pub fn rows(&self) -> [Row; 3] {
        let deviation = self.mean.deviation();
        [
            self.mean_row("mean"),
            steps_row("standard deviation".into(), DEVIATION, deviation, DEVIATION_TOLERANCE),
            self.share_row(),
        ]
    }

    fn mean_row(&self, what: &str) -> Row {
        let mut row = steps_row(what.into(), self.their_mean, self.mean(), MEAN_TOLERANCE);
        if !self.is_complete() {
            row.what += &format!(", stopped at {} games", grouped(self.played() as u64));
        }
        if self.endless {
            row.ours.insert_str(0, "at least ");
        }
        row
    }

    fn share_row(&self) -> Row {
        let rows = PERCENTILES.iter().map(|&(theirs, steps)| {
            let ours = self.within(steps) as f64 / self.played().max(1) as f64;
            (steps, theirs, ours)
        });
        let off = |&(_, theirs, ours): &(u64, f64, f64)| (ours - theirs).abs();
        let furthest = rows.max_by(|a, b| off(a).total_cmp(&off(b)));
        let (steps, theirs, ours) = furthest.expect("there are percentiles");
        Row {
            what: format!("share within {} steps", grouped(steps)),
            theirs: format!("{theirs:.3}"),
            ours: format!("{ours:.3}"),
            difference: ours - theirs,
            tolerance: SHARE_TOLERANCE,
        }
    }
}

/// `share` of the original's value is the tolerance.
fn steps_row(what: String, theirs: f64, ours: f64, share: f64) -> Row {
    let [difference, tolerance] = [ours - theirs, theirs * share];
    let [theirs, ours] = [theirs, ours].map(|steps| grouped(steps.round() as u64));
    Row { what, theirs, ours, difference, tolerance }
}

pub fn sections(ours: &CompareSetup, _: Tolerance) -> Result<Vec<Section>, InputError> {
    let all = Games::new(ours);
    let with_prey = |(prey, their_mean): (i64, f64)| {
        let scenario = with(all.scenario.clone(), "prey", prey);
        let place = "the original's games have up to 10 prey";
        scenario.check().map_err(|error| InputError::at(place, error))?;
        Ok((prey, Games::of(scenario, ours.simd, their_mean)))
    };
    let by_prey: Vec<_> = MEAN_BY_PREY.map(with_prey).into_iter().collect::<Result<_, _>>()?;
    let mean_row = |(prey, games): (i64, Games)| games.play_all().mean_row(&format!("{prey} prey"));
    let (games, percentiles) = (grouped(GAMES as u64), PERCENTILES.len());
    Ok(vec![
        Section::new(
            format!(
                "The steps of {games} games, and the furthest off of {percentiles} percentiles"
            ),
            all.play_all().rows(),
        ),
        Section::new(
            format!("The mean steps of {games} games with each number of prey"),
            by_prey.into_iter().map(mean_row),
        ),
    ])
}
