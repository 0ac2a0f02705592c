//! How long the wait will be at each passage.
//!
//! A passage serves those that make for it in the order in which they could get there. So one at the
//! back of a crowd foresees a long wait, and leaves for another way, while one at the front stays.

use std::collections::BTreeMap;

use glam::Vec2;

use super::course::Course;
use super::journey::{Journey, Traveller};
use super::passages::Passage;
use crate::ai::right_of_way::Stance;

/// Arrivals are counted in this many bins of time. The nth begins at (n / 4)² seconds, since the
/// whole of a crowd that stands at a door is within a second or two of it.
const BINS: usize = 24;
const BINS_PER_ROOT_SECOND: f32 = 4.0;
/// A body that files through takes up this many of its radii, along and across.
const FILE_LENGTH: f32 = 4.0;
const FILE_WIDTH: f32 = 2.6;
/// A crowd keeps near the corner that it goes round, so it makes no more files than this.
const MAX_FILES: f32 = 4.0;
/// One file that is wanted both ways is this much slower. Several lose less.
const BOTH_WAYS: f32 = 1.0;
/// An agent counts twice once it has been stalled for this long. So a jam of any cause is seen.
const STALLED_SECONDS: f32 = 2.0;
/// A shorter wait counts as none.
const LEAST_SECONDS: f32 = 0.5;

/// The passages that have a queue, in the order of their keys.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Congestion(Vec<Queue>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Queue {
    pub passage: Passage,
    /// The wait of one that comes as each bin begins.
    waits: [f32; BINS + 1],
}

/// The seconds that a passage needs for those that come in each bin.
#[derive(Default)]
struct Load {
    seconds: [f32; BINS],
    /// Their sums, for each way through.
    by_way: [f32; 2],
    files: f32,
}

impl Congestion {
    pub fn survey<'a>(all: impl Iterator<Item = (&'a Journey, &'a Traveller, &'a Stance)>) -> Self {
        let mut loads = BTreeMap::new();
        for (journey, &Traveller { radius, max_speed, .. }, stance) in all {
            let Some(course) = &journey.course else { continue };
            let mut weight = 1.0 + stance.patience.stalled / STALLED_SECONDS;
            for (crossing, distance) in course.crossings_ahead(journey.left) {
                let (passage, bin) = (crossing.passage, bin_of(distance / max_speed) as usize);
                if bin >= BINS {
                    break;
                }
                let (_, load) = loads.entry(passage.key()).or_insert((passage, Load::default()));
                let files = (passage.width() / (radius * FILE_WIDTH)).clamp(1.0, MAX_FILES);
                let seconds = weight * radius * FILE_LENGTH / (max_speed * files);
                load.seconds[bin] += seconds;
                load.by_way[usize::from(crossing.is_leftward)] += seconds;
                (load.files, weight) = (load.files.max(files), 1.0);
            }
        }
        let queues =
            loads.into_values().map(|(passage, load)| Queue { passage, waits: load.waits() });
        Self(queues.filter(|it| it.waits.iter().any(|&it| it > LEAST_SECONDS)).collect())
    }

    pub fn queues(&self) -> &[Queue] {
        &self.0
    }

    /// The longest wait of a body with `left` to go. The others pass while it waits there.
    pub fn wait_on(&self, course: &Course, left: f32, speed: f32) -> f32 {
        let waits = course.crossings_ahead(left).filter_map(|(crossing, distance)| {
            let index = self.0.binary_search_by_key(&crossing.passage.key(), |it| it.passage.key());
            Some(self.0[index.ok()?].wait(distance / speed))
        });
        waits.fold(0.0, f32::max)
    }
}

impl Queue {
    /// The wait here of a body that begins a leg in `seconds`. It is 0 if the leg passes by.
    #[inline]
    pub fn wait_on_leg(&self, [from, to]: [Vec2; 2], seconds: f32, speed: f32) -> f32 {
        let share = self.passage.0.crossing(from, to);
        share.map_or(0.0, |it| self.wait(seconds + it * from.distance(to) / speed))
    }

    fn wait(&self, seconds: f32) -> f32 {
        let bin = bin_of(seconds);
        match self.waits.get(bin as usize..) {
            Some([early, late, ..]) => early + (late - early) * bin.fract(),
            _ => (self.waits[BINS] - (seconds - start_of(BINS))).max(0.0),
        }
    }
}

impl Load {
    fn waits(&self) -> [f32; BINS + 1] {
        let [one, other] = self.by_way;
        let slowing = 1.0 + BOTH_WAYS * (2.0 * one.min(other) / (one + other)) / self.files;
        let mut waits = [0.0; _];
        for (bin, seconds) in self.seconds.into_iter().enumerate() {
            let passing = start_of(bin + 1) - start_of(bin);
            waits[bin + 1] = (waits[bin] + seconds * slowing - passing).max(0.0);
        }
        waits
    }
}

fn bin_of(seconds: f32) -> f32 {
    seconds.sqrt() * BINS_PER_ROOT_SECOND
}

fn start_of(bin: usize) -> f32 {
    (bin as f32 / BINS_PER_ROOT_SECOND).powi(2)
}
