//! `--gif`

use std::io::BufWriter;
use std::path::Path;

use glam::UVec2;

use super::failure::Failure;
use super::output_file::OutputFile;
use super::picture::Studio;
use crate::app::{Animation, Photographer, frame_stride};
use crate::scenes::SceneInfo;
use crate::sim::Report;

pub struct Film<'a> {
    path: &'a Path,
    animation: Animation<BufWriter<OutputFile>>,
    photographer: &'a Photographer,
    tick_seconds: f64,
    /// The ticks from one frame to the next.
    pub stride: u64,
}

impl<'a> Film<'a> {
    /// Call it before the long work, so that whatever can fail does so at once.
    pub fn prepare(
        path: &'a Path,
        size: UVec2,
        every: u64,
        scene: &SceneInfo,
        studio: &'a Studio,
    ) -> Result<Self, Failure> {
        let animation =
            OutputFile::create(path).and_then(|file| Animation::new(BufWriter::new(file), size));
        Ok(Self {
            path,
            animation: animation.map_err(Failure::writing_to(path))?,
            photographer: studio.photographer(size)?,
            tick_seconds: scene.tick_seconds,
            stride: frame_stride(every, scene.tick_seconds),
        })
    }

    /// Shows `report` for so many ticks, but never too briefly for a GIF.
    pub fn add(&mut self, report: &Report, ticks: u64) -> Result<(), Failure> {
        let seconds = ticks.max(frame_stride(1, self.tick_seconds)) as f64 * self.tick_seconds;
        self.animation
            .add(&self.photographer.take(report)?, seconds)
            .map_err(Failure::writing_to(self.path))
    }

    /// Returns the file, written but not yet in its place.
    pub fn finish(self) -> Result<OutputFile, Failure> {
        let finish = || Ok(self.animation.finish()?.into_inner()?);
        finish().map_err(Failure::writing_to(self.path))
    }
}
