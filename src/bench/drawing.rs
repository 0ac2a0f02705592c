//! Times the path to the screen: filling a frame, uploading its boids, and drawing the picture.

use std::time::Instant;

use glam::UVec2;
use rayon::ThreadPool;
use steerlab::SimdLevel;

use super::median;
use super::work::{TICKS, Work};
use crate::app::Photographer;
use crate::frame::Overlays;
use crate::render::{RenderError, Timing};
use crate::sim::{Report, Run};

pub const SIZE: UVec2 = UVec2::new(1280, 800);
const MOST_FRAMES: usize = 61;
/// Software drawing is slow, so it gets only this many frames, and half a second.
const LEAST_FRAMES: usize = 3;
const SECONDS: f64 = 0.5;

pub struct Drawing {
    pub renderer: String,
    pub frames: Vec<FrameCost>,
}

/// In seconds.
pub struct FrameCost {
    pub count: usize,
    pub fill: f64,
    pub upload: f64,
    pub draw: f64,
}

impl Drawing {
    pub fn measure(
        counts: &[usize],
        pool: &ThreadPool,
        simd: SimdLevel,
    ) -> Result<Self, RenderError> {
        let photographer = Photographer::new(SIZE)?;
        let frames = counts.iter().map(|&count| frame_cost(count, &photographer, pool, simd));
        Ok(Self {
            frames: frames.collect::<Result<_, _>>()?,
            renderer: photographer.renderer_name(),
        })
    }
}

fn frame_cost(
    count: usize,
    photographer: &Photographer,
    pool: &ThreadPool,
    simd: SimdLevel,
) -> Result<FrameCost, RenderError> {
    let scenario = Work::flock(count).scenario();
    let (run, mut report) = pool.install(|| {
        let mut run = Run::new(&scenario, simd);
        run.run_to(TICKS.into());
        let report = Report::of(&scenario, &run);
        (run, report)
    });
    // A driver compiles shaders and finds memory on the first frame.
    photographer.time(&report)?;

    let (began, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < LEAST_FRAMES
        || (samples.len() < MOST_FRAMES && began.elapsed().as_secs_f64() < SECONDS)
    {
        let fill = pool.install(|| {
            let began = Instant::now();
            report.frame.clear();
            run.scene().draw(&mut report.frame, Overlays::Shown);
            began.elapsed()
        });
        let Timing { upload, draw } = photographer.time(&report)?;
        samples.push([fill, upload, draw].map(|time| time.as_secs_f64()));
    }
    let [fill, upload, draw] = [0, 1, 2]
        .map(|part| median(&samples.iter().map(|sample| sample[part]).collect::<Vec<_>>()));
    Ok(FrameCost { count, fill, upload, draw })
}
