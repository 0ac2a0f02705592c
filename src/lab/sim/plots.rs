//! The measures of a run over time. They are taken as often as is cheap, and not on every tick.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use web_time::{Duration, Instant};

use super::run::Run;
use crate::scenes::{Measure, SceneInfo};

/// The shortest real time between two samples.
const INTERVAL: Duration = Duration::from_millis(40);
/// The time between two samples is also at least this many times what one costs.
const GAP_PER_SAMPLE_TIME: u32 = 20;
/// A scene of more bytes than this is slow to measure, so it is sampled only while the plots show.
const MAX_HIDDEN_BYTES: usize = 256 << 10;
/// One of more than this is never sampled, since input would wait for seconds.
const MAX_BYTES: usize = 100 << 20;
/// A seek takes this many samples on its way, as if the plots were hidden.
const SEEK_SAMPLES: u64 = 200;
const MIN_SEEK_STRIDE: u64 = 3;
/// The fewest ticks across a plot, and the largest share of them that a line may bridge.
const MIN_SPAN: f64 = 240.0;
const MAX_JOINED_SHARE: f64 = 0.04;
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
    /// Whether all of its ticks are known, and no more will come.
    pub is_complete: bool,
}

impl Plot {
    pub fn varies(&self) -> bool {
        self.points.windows(2).any(|pair| pair[0][1] != pair[1][1])
    }

    /// The span of its axis.
    pub fn ticks(&self) -> RangeInclusive<f64> {
        let [first, last] =
            [self.points.first(), self.points.last()].map(|it| it.map_or(0.0, |it| it[0]));
        first..=last.max(first + if self.is_complete { 1.0 } else { MIN_SPAN })
    }

    /// The straight pieces to draw. A count goes in steps. Samples that are far apart are not
    /// joined, since what happened between them is not known; each is then a piece of no length.
    pub fn pieces(&self) -> Vec<[[f64; 2]; 2]> {
        let longest = (self.ticks().end() - self.ticks().start()) * MAX_JOINED_SHARE;
        let mut pieces = Vec::from_iter(self.points.first().map(|&first| [first; 2]));
        for &[from, to] in self.points.array_windows() {
            let corner = [to[0], from[1]];
            match self.latest {
                _ if to[0] - from[0] > longest && !self.is_complete => pieces.push([to; 2]),
                Some(Measure::Count(_)) => pieces.extend([[from, corner], [corner, to]]),
                _ => pieces.push([from, to]),
            }
        }
        pieces
    }
}

#[derive(Default)]
pub struct Plots {
    names: Vec<&'static str>,
    samples: BTreeMap<u64, Vec<Measure>>,
    /// When the next sample may be taken.
    due: Option<Instant>,
}

impl Plots {
    pub fn sample_if_due(&mut self, scene: &SceneInfo, run: &Run, is_visible: bool) {
        if self.due.is_none_or(|due| Instant::now() >= due) {
            self.sample(scene, run, is_visible);
        }
    }

    /// Call it on each tick of a seek that is `length` ticks long.
    pub fn sample_in_seek(&mut self, scene: &SceneInfo, run: &Run, length: u64) {
        if run.tick().is_multiple_of(length.div_ceil(SEEK_SAMPLES).max(MIN_SEEK_STRIDE)) {
            self.sample(scene, run, false);
        }
    }

    /// Samples this tick unless it has been, and says whether it did.
    pub fn sample(&mut self, scene: &SceneInfo, run: &Run, is_visible: bool) -> bool {
        let max_bytes = if is_visible { MAX_BYTES } else { MAX_HIDDEN_BYTES };
        if self.samples.contains_key(&run.tick()) || run.scene().heap_bytes() > max_bytes {
            return false;
        }
        let began = Instant::now();
        let measures = scene.measures.iter().copied().zip(run.scene().measures());
        let gauges = run.scene().interactive().into_iter().flat_map(|it| it.gauges());
        let (names, values) = measures.chain(gauges).unzip();
        self.names = names;
        self.samples.insert(run.tick(), values);
        self.due = Some(began + INTERVAL.max(began.elapsed() * GAP_PER_SAMPLE_TIME));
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
            is_complete: false,
        };
        self.names.iter().enumerate().map(plot).collect()
    }
}
