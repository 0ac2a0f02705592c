//! The measures of a file over time, in a bounded memory: a long file's frames are pooled.

use super::MeasuredFrame;
use crate::lab::tracks::Tracks;
use crate::scenes::Measure;

/// About one for each pixel of a plot.
const MAX_BINS: usize = 600;

pub struct Series {
    /// Of its file.
    pub name: String,
    pub knows_time: bool,
    pub bins: Vec<Bin>,
    /// The frames in a full bin.
    pub stride: u64,
}

/// Some frames that follow each other.
pub struct Bin {
    frames: u64,
    /// Of the first of them.
    pub tick: u64,
    pub seconds: f64,
    /// For each measure: its sum, its least and its greatest. They are NaN if it is blank.
    totals: Vec<[f64; 3]>,
}

impl Series {
    pub fn new(tracks: &Tracks) -> Self {
        Self {
            name: tracks.source().name.clone(),
            knows_time: tracks.knows_time(),
            bins: Vec::new(),
            stride: 1,
        }
    }

    pub fn add(&mut self, MeasuredFrame { frame, measures }: &MeasuredFrame) {
        let totals = measures.iter().map(|it| [it.map_or(f64::NAN, Measure::as_f64); 3]).collect();
        let new = Bin { frames: 1, tick: frame.tick, seconds: frame.seconds, totals };
        self.push(new);
        if self.bins.len() > MAX_BINS {
            self.stride *= 2;
            std::mem::take(&mut self.bins).into_iter().for_each(|bin| self.push(bin));
        }
    }

    /// Whether that measure was taken.
    pub fn has(&self, measure: usize) -> bool {
        self.bins.first().is_some_and(|it| !it.mean(measure).is_nan())
    }

    fn push(&mut self, new: Bin) {
        let Some(last) = self.bins.last_mut().filter(|last| last.frames < self.stride) else {
            return self.bins.push(new);
        };
        last.frames += new.frames;
        for ([sum, least, greatest], new) in last.totals.iter_mut().zip(new.totals) {
            (*sum, *least, *greatest) = (*sum + new[0], least.min(new[1]), greatest.max(new[2]));
        }
    }
}

impl Bin {
    pub fn mean(&self, measure: usize) -> f64 {
        self.totals[measure][0] / self.frames as f64
    }

    /// `None` for a single frame.
    pub fn range(&self, measure: usize) -> Option<[f64; 2]> {
        let [_, least, greatest] = self.totals[measure];
        (self.frames > 1).then_some([least, greatest])
    }
}
