//! Times the path to the screen: filling a frame, uploading its boids, and drawing the picture.

use std::time::Instant;

use glam::UVec2;
use rayon::ThreadPool;
use steerlab::SimdLevel;

use super::median;
use super::work::{TICKS, Workload};
use crate::app::OffscreenRenderer;
use crate::gl::render::{RenderError, Timing};
use crate::lab::sim::{Report, Run};
use crate::model::frame::Overlays;

pub const SIZE: UVec2 = UVec2::new(1280, 800);
const MAX_FRAMES: usize = 61;
/// Software drawing is slow, so it gets only this many frames, and half a second.
const MIN_FRAMES: usize = 3;
const SECONDS: f64 = 0.5;

pub struct DrawingResults {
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

impl DrawingResults {
    pub fn measure(
        counts: &[usize],
        offscreen_renderer: &OffscreenRenderer,
        pool: &ThreadPool,
        simd: SimdLevel,
    ) -> Result<Self, RenderError> {
        let frames = counts.iter().map(|&count| frame_cost(count, offscreen_renderer, pool, simd));
        Ok(Self {
            frames: frames.collect::<Result<_, _>>()?,
            renderer: offscreen_renderer.renderer_name(),
        })
    }
}

fn frame_cost(
    count: usize,
    offscreen_renderer: &OffscreenRenderer,
    pool: &ThreadPool,
    simd: SimdLevel,
) -> Result<FrameCost, RenderError> {
    let scenario = Workload::flock(count).scenario();
    let (run, mut report) = pool.install(|| {
        let mut run = Run::new(&scenario, simd);
        run.run_to(TICKS.into());
        let report = Report::of(&scenario, &run);
        (run, report)
    });
    // A driver compiles shaders and finds memory on the first frame.
    offscreen_renderer.time(&report)?;

    let (began, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < MIN_FRAMES
        || (samples.len() < MAX_FRAMES && began.elapsed().as_secs_f64() < SECONDS)
    {
        let fill = pool.install(|| {
            let began = Instant::now();
            report.frame.clear();
            run.scene().draw(&mut report.frame, Overlays::Shown);
            began.elapsed()
        });
        let Timing { upload, draw } = offscreen_renderer.time(&report)?;
        samples.push([fill, upload, draw].map(|time| time.as_secs_f64()));
    }
    let [fill, upload, draw] = [0, 1, 2]
        .map(|part| median(&samples.iter().map(|sample| sample[part]).collect::<Vec<_>>()));
    Ok(FrameCost { count, fill, upload, draw })
}
