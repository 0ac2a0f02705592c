//! The measures of a run over time. They are taken as often as is cheap, and not on every tick.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::run::Run;
use crate::scenes::{Measure, SceneInfo};

/// At most this often, in real time,
const INTERVAL: Duration = Duration::from_millis(40);
/// and with this many times as long between two as one takes.
const REST_PER_SAMPLE: u32 = 20;
/// Samples that take longer than this are left out while nobody looks.
const UNNOTICED: Duration = Duration::from_millis(2);
const MOST_KEPT: usize = 20_000;
/// How many a plot shows, and how many of those may be after the present.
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
    /// When the next may be taken, and how long the last took.
    due: Option<Instant>,
    cost: Duration,
}

impl Plots {
    pub fn sample_if_due(&mut self, scene: &SceneInfo, run: &Run, is_watched: bool) {
        if self.due.is_none_or(|due| Instant::now() >= due) {
            self.sample(scene, run, is_watched);
        }
    }

    /// Says whether there was one to take.
    pub fn sample(&mut self, scene: &SceneInfo, run: &Run, is_watched: bool) -> bool {
        if self.samples.contains_key(&run.tick()) || (!is_watched && self.cost > UNNOTICED) {
            return false;
        }
        let began = Instant::now();
        let measures = scene.measures.iter().copied().zip(run.scene().measures());
        let gauges = run.scene().interactive().into_iter().flat_map(|it| it.gauges());
        let (names, values) = measures.chain(gauges).unzip();
        self.names = names;
        self.samples.insert(run.tick(), values);
        self.cost = began.elapsed();
        self.due = Some(began + INTERVAL.max(self.cost * REST_PER_SAMPLE));
        if self.samples.len() > MOST_KEPT {
            let mut keeps = [true, false].into_iter().cycle();
            self.samples.retain(|_, _| keeps.next() == Some(true));
        }
        true
    }

    /// Drops those on `tick` and after it.
    pub fn forget_from(&mut self, tick: u64) {
        self.samples.split_off(&tick);
    }

    pub fn around(&self, present: u64) -> Vec<Plot> {
        let ahead =
            Vec::from_iter(self.samples.range(present.saturating_add(1)..).take(SHOWN_AHEAD));
        let behind = Vec::from_iter(self.samples.range(..=present).rev().take(SHOWN - ahead.len()));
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
