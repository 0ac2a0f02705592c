//! The measures of a run over time. They are taken as often as is cheap, and not on every tick.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::run::Run;
use crate::scenes::{Measure, SceneInfo};

/// The shortest real time between two samples.
const INTERVAL: Duration = Duration::from_millis(40);
/// The time between two samples is also at least this many times what one costs.
const GAP_PER_SAMPLE_TIME: u32 = 20;
/// Samples that take longer than this are skipped while the plots are hidden.
const MAX_HIDDEN_COST: Duration = Duration::from_millis(2);
const MAX_KEPT: usize = 20_000;
/// How many samples a plot shows, and how many of them may be after the current tick.
const SHOWN: usize = 400;
const SHOWN_AHEAD: usize = 150;

#[derive(Clone)]
pub struct Plot {
    pub name: &'static str,
    /// Each is a tick and a value.
    pub points: Vec<[f64; 2]>,
    /// The last sample up to the present.
    pub latest: Option<Measure>,
}

#[derive(Default)]
pub struct Plots {
    names: Vec<&'static str>,
    samples: BTreeMap<u64, Vec<Measure>>,
    /// When the next sample may be taken, and how long the last one took.
    due: Option<Instant>,
    cost: Duration,
}

impl Plots {
    pub fn sample_if_due(&mut self, scene: &SceneInfo, run: &Run, is_visible: bool) {
        if self.due.is_none_or(|due| Instant::now() >= due) {
            self.sample(scene, run, is_visible);
        }
    }

    /// Samples this tick unless it has been, and says whether it did.
    pub fn sample(&mut self, scene: &SceneInfo, run: &Run, is_visible: bool) -> bool {
        if self.samples.contains_key(&run.tick()) || (!is_visible && self.cost > MAX_HIDDEN_COST) {
            return false;
        }
        let began = Instant::now();
        let measures = scene.measures.iter().copied().zip(run.scene().measures());
        let gauges = run.scene().interactive().into_iter().flat_map(|it| it.gauges());
        let (names, values) = measures.chain(gauges).unzip();
        self.names = names;
        self.samples.insert(run.tick(), values);
        self.cost = began.elapsed();
        self.due = Some(began + INTERVAL.max(self.cost * GAP_PER_SAMPLE_TIME));
        if self.samples.len() > MAX_KEPT {
            let mut keeps = [true, false].into_iter().cycle();
            self.samples.retain(|_, _| keeps.next() == Some(true));
        }
        true
    }

    /// Drops everything from `tick` on.
    pub fn discard_from(&mut self, tick: u64) {
        self.samples.split_off(&tick);
    }

    pub fn around(&self, current: u64) -> Vec<Plot> {
        let ahead =
            Vec::from_iter(self.samples.range(current.saturating_add(1)..).take(SHOWN_AHEAD));
        let behind = Vec::from_iter(self.samples.range(..=current).rev().take(SHOWN - ahead.len()));
        let plot = |(index, &name): (usize, &&'static str)| Plot {
            name,
            points: (behind.iter().rev().chain(&ahead))
                .map(|&(&tick, values)| [tick as f64, values[index].as_f64()])
                .collect(),
            latest: behind.first().map(|(_, values)| values[index]),
        };
        self.names.iter().enumerate().map(plot).collect()
    }
}
