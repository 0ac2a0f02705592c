//! The steering scene against the C++ program: its recorded paths, and the averages of long runs.

use rayon::prelude::*;

use super::replay::{Deviation, Quantity, Replay, ReplayMode, TraceCase};
use super::setup::{reseeded, with};
use super::table::{Row, Section, point};
use super::{CompareSetup, Tolerance};
use crate::lab::scenario::{Scenario, Trace};
use crate::lab::sim::Run;
use crate::lab::trials::Mean;
use crate::scenes::steering::{Behaviour, INFO};
use crate::text::input::InputError;

const TARGET: [i64; 2] = [120, -80];
/// For this long, ours must keep to a recording without being put back.
pub const FREE_TICKS: u64 = 60;

pub struct Recording {
    pub name: &'static str,
    pub behaviour: Behaviour,
    csv: &'static str,
}

macro_rules! recording {
    ($name:literal, $behaviour:ident) => {
        Recording {
            name: $name,
            behaviour: Behaviour::$behaviour,
            csv: include_str!(concat!("../../../assets/reference/steering/", $name, ".csv")),
        }
    };
}

pub static RECORDINGS: [Recording; 7] = [
    recording!("seek", Seek),
    recording!("arrive", Arrive),
    recording!("containment", Containment),
    recording!("flock", Flock),
    recording!("flock-240", Flock),
    recording!("leader", Leader),
    recording!("leader-240", Leader),
];

/// The scene's first three measures, each with the decimals that it is shown to.
const MEASURES: [(&str, usize); 3] =
    [("mean speed", 1), ("polarisation", 3), ("nearest neighbour", 1)];
/// The mean of each of those over the original's 20 runs, and their standard deviation.
const AVERAGES: [(Behaviour, [(f64, f64); 3]); 3] = [
    (Behaviour::Wander, [(285.9, 0.3), (0.086, 0.016), (70.7, 0.9)]),
    (Behaviour::Flock, [(216.0, 5.0), (0.962, 0.012), (55.8, 2.6)]),
    (Behaviour::Leader, [(14.6, 1.1), (0.076, 0.015), (17.0, 0.9)]),
];
const RUNS: usize = 5;
const FIRST_SAMPLE_TICK: u64 = 600;
const LAST_TICK: u64 = 1800;
const EVERY: usize = 10;
const DEVIATIONS: f64 = 3.0;

/// Ours, set up as the original was.
pub fn scenario(ours: &CompareSetup, behaviour: Behaviour) -> Scenario {
    let scenario = ours.scenario(&INFO, &[("target", TARGET.to_vec().into())]);
    with(scenario, "behaviour", behaviour.word())
}

/// Each comparison has a behaviour of its own, so setting one picks among them.
pub fn chosen(ours: &CompareSetup) -> Result<Option<Behaviour>, InputError> {
    let Some(change) = ours.given(&INFO, "behaviour") else { return Ok(None) };
    let is_compared = |&one: &Behaviour| {
        RECORDINGS.iter().any(|it| it.behaviour == one) || AVERAGES.iter().any(|it| it.0 == one)
    };
    let behaviour = Behaviour::from_word(&change.as_typed()).filter(is_compared);
    let problem = || {
        let mix = change.as_typed();
        format!(
            "the C++ program has no `{mix}`; it has seek, arrive, containment, wander, flock and leader"
        )
    };
    behaviour.map(Some).ok_or_else(|| InputError::at("--set", problem()))
}

impl Recording {
    pub fn case(&self, ours: &CompareSetup, tolerance: Tolerance) -> TraceCase {
        let trace = Trace::parse(self.name, self.csv).expect("a recording is a trace");
        TraceCase::new(trace, scenario(ours, self.behaviour), ours.simd, tolerance)
            .expect("a recording has few vehicles")
    }

    /// In the order of the first three sections.
    fn rows(&self, ours: &CompareSetup, tolerance: Tolerance) -> [Row; 3] {
        let case = self.case(ours, tolerance);
        let replay = |mode, last| Replay::new(&case, mode, || ()).run_to(last, || ());
        let resynced = replay(ReplayMode::Resynced, u64::MAX);
        let free = replay(ReplayMode::Free, FREE_TICKS);
        let row = |deviation: Option<Deviation>, quantity, tolerance| {
            let deviation = deviation.expect("a recording has a second tick");
            deviation.row(
                format!("{}: {}", self.name, deviation.place()),
                quantity,
                tolerance,
                point,
            )
        };
        [
            row(resynced.worst_position, Quantity::Position, tolerance.position()),
            row(resynced.worst_velocity, Quantity::Velocity, tolerance.velocity()),
            row(free.worst_position, Quantity::Position, tolerance.drift()),
        ]
    }
}

pub fn sections(ours: &CompareSetup, tolerance: Tolerance) -> Result<Vec<Section>, InputError> {
    let chosen = chosen(ours)?;
    let wanted = |behaviour| chosen.is_none_or(|chosen| chosen == behaviour);
    let mut sections = [
        "The position furthest off, from each recorded tick to the next".into(),
        "The velocity furthest off, from each recorded tick to the next".into(),
        format!("The position furthest off, running free from tick 0 to tick {FREE_TICKS}"),
    ]
    .map(|method: String| Section::new(method, []));
    for recording in RECORDINGS.iter().filter(|recording| wanted(recording.behaviour)) {
        for (section, row) in sections.iter_mut().zip(recording.rows(ours, tolerance)) {
            section.rows.push(row);
        }
    }
    let long_runs = Section::new(
        format!(
            "The mean of {RUNS} long runs, within {DEVIATIONS} of the original's standard deviations"
        ),
        (Behaviour::ALL.iter().copied().filter(|&behaviour| wanted(behaviour)))
            .flat_map(|behaviour| averages(ours, behaviour)),
    );
    Ok(sections.into_iter().chain([long_runs]).collect())
}

/// A row for each of [`MEASURES`], or none if the original's were not taken.
pub fn averages(ours: &CompareSetup, behaviour: Behaviour) -> Vec<Row> {
    let Some((_, recorded)) = AVERAGES.iter().find(|(measured, _)| *measured == behaviour) else {
        return Vec::new();
    };
    let scenario = scenario(ours, behaviour);
    let samples: Vec<[f64; 3]> = (0..RUNS)
        .into_par_iter()
        .flat_map_iter(|number| long_run(Run::new(&reseeded(&scenario, number), ours.simd)))
        .collect();
    let row = |index: usize| {
        let ((name, decimals), (theirs, deviation)) = (MEASURES[index], recorded[index]);
        let mean = Mean::from_iter(samples.iter().map(|sample| sample[index])).value();
        Row {
            what: format!("{}: {name}", behaviour.word()),
            theirs: format!("{theirs} ± {deviation}"),
            ours: format!("{mean:.decimals$}"),
            difference: mean - theirs,
            tolerance: deviation * DEVIATIONS,
        }
    };
    (0..MEASURES.len()).map(row).collect()
}

fn long_run(mut run: Run) -> impl Iterator<Item = [f64; 3]> {
    (FIRST_SAMPLE_TICK..=LAST_TICK).step_by(EVERY).map(move |tick| {
        run.run_to(tick);
        let measures = run.scene().measures();
        std::array::from_fn(|index| measures[index].as_f64())
    })
}
