//! Pictures as files.

use std::io::{self, Write};

use glam::UVec2;

use super::camera::CameraController;
use super::compose;
use super::figure::Style;
use super::ui;
use crate::gl::render::{Composition, Picture};
use crate::lab::sim::Report;

/// A picture that is not a window's, through this camera.
pub fn compose_still<'a>(
    report: &'a Report,
    size: UVec2,
    style: Style,
    camera: &mut CameraController,
) -> Composition<'a> {
    let screen = ui::still(report, size, style);
    screen.aim(camera, report, 0.0);
    compose::compose(&report.frame, screen, &camera.camera, 0.0, None)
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
