//! Pictures as files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use glam::UVec2;

use super::camera::Camera;
use super::hud;
use crate::render::{Offscreen, Picture, RenderError, Timing};
use crate::sim::Report;

/// Takes pictures of a run that has no window.
pub struct Photographer {
    offscreen: Offscreen,
    size: UVec2,
}

impl Photographer {
    pub fn new(size: UVec2) -> Result<Self, RenderError> {
        Ok(Self { offscreen: Offscreen::new()?, size })
    }

    /// What the window would show, but for the rates, so that the same run gives the same picture.
    pub fn take(&self, report: &Report) -> Result<Picture, RenderError> {
        let composition = hud::compose(report, self.size, &Camera::default(), None);
        self.offscreen.renderer().picture(&composition)
    }

    /// How long that picture takes to draw.
    pub fn time(&self, report: &Report) -> Result<Timing, RenderError> {
        self.offscreen.renderer().time(&hud::compose(report, self.size, &Camera::default(), None))
    }

    pub fn renderer_name(&self) -> String {
        self.offscreen.renderer().name()
    }
}

pub fn write_png(picture: &Picture, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgb);
    let write = || {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&picture.rgb)?;
        writer.finish()
    };
    write().map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

/// Saves to the first of steerlab-1.png, steerlab-2.png and so on that the current folder lacks.
pub fn save_numbered(picture: &Picture) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("steerlab-{number}.png"));
        match File::create_new(&path) {
            Ok(file) => {
                let written = write_png(picture, BufWriter::new(file));
                if written.is_err() {
                    fs::remove_file(&path)?;
                }
                return written.map(|()| path);
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}
