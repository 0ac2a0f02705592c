//! `--png` and `--size`

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::failure::Failure;
use super::output_file::OutputFile;
use crate::app::{Photographer, write_png};
use crate::sim::Report;

const LEAST_SIDE: u32 = 16;
const MOST_SIDE: u32 = 8192;

#[derive(Args)]
pub struct Picture {
    /// Save a picture of the last tick
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = size)]
    pub size: UVec2,
}

/// The one OpenGL context that a command may have, made when it is first wanted.
#[derive(Default)]
pub struct Studio(OnceCell<Photographer>);

impl Studio {
    pub fn photographer(&self, size: UVec2) -> Result<&Photographer, Failure> {
        if let Some(photographer) = self.0.get() {
            return Ok(photographer);
        }
        let photographer = Photographer::new(size)?;
        Ok(self.0.get_or_init(|| photographer))
    }
}

/// A picture that has its file and its OpenGL, and lacks only something to show.
pub struct Sitting<'a> {
    path: &'a Path,
    file: OutputFile,
    photographer: &'a Photographer,
}

impl Picture {
    /// Call it before the long work, so that whatever can fail does so at once.
    pub fn prepare<'a>(&'a self, studio: &'a Studio) -> Result<Option<Sitting<'a>>, Failure> {
        let Some(path) = &self.png else { return Ok(None) };
        let file = OutputFile::create(path).map_err(Failure::writing_to(path))?;
        Ok(Some(Sitting { path, file, photographer: studio.photographer(self.size)? }))
    }
}

impl Sitting<'_> {
    /// Returns the file, written but not yet in its place.
    pub fn take(mut self, report: &Report) -> Result<OutputFile, Failure> {
        let written = write_png(&self.photographer.take(report)?, &mut self.file);
        written.map(|()| self.file).map_err(Failure::writing_to(self.path))
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|side| (LEAST_SIDE..=MOST_SIDE).contains(side))
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| {
            format!("it must be like 1280x800, with each side from {LEAST_SIDE} to {MOST_SIDE}")
        })
}
