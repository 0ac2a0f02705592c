//! `--png`, `--gif`, `--size` and `--theme`

use std::cell::OnceCell;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;
use rayon::ThreadPool;

use super::failure::Failure;
use super::options::whole;
use super::output_file::OutputFile;
use crate::app::{GifWriter, OffscreenRenderer, frame_stride, write_png};
use crate::gl::render::RenderError;
use crate::lab::sim::{Playable, Report};
use crate::model::frame::Theme;
use crate::scenes::SceneInfo;
use crate::text::input::InputError;

const MIN_SIDE: u32 = 16;
const MAX_SIDE: u32 = 8192;
/// A name with one of these endings asks for that format.
const FORMATS: [&str; 15] = [
    "png", "gif", "svg", "pdf", "eps", "jpg", "jpeg", "webp", "avif", "bmp", "tif", "tiff", "mp4",
    "webm", "mov",
];

#[derive(Args)]
pub struct PictureArgs {
    /// Save a picture of the last tick
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = size)]
    pub size: UVec2,
    #[command(flatten)]
    pub theme: ThemeArgs,
}

#[derive(Args)]
pub struct ThemeArgs {
    /// Draw on a dark ground, or on a light one for a slide or a page
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub theme: Theme,
}

/// For a command whose picture takes the place of its window.
#[derive(Args)]
pub struct StillArgs {
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Take the picture at this tick [default: the last]
    #[arg(long, value_name = "N", requires = "png", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub ticks: Option<u64>,
}

/// The one OpenGL context that a command may have, made when it is first wanted.
#[derive(Default)]
pub struct SharedRenderer(OnceCell<OffscreenRenderer>);

impl SharedRenderer {
    pub fn offscreen_renderer(
        &self,
        picture: &PictureArgs,
    ) -> Result<&OffscreenRenderer, RenderError> {
        if let Some(offscreen_renderer) = self.0.get() {
            return Ok(offscreen_renderer);
        }
        let offscreen_renderer = OffscreenRenderer::new(picture.size, picture.theme.theme)?;
        Ok(self.0.get_or_init(|| offscreen_renderer))
    }
}

/// A `--png` whose file and OpenGL context are ready.
pub struct PngOutput<'a> {
    path: &'a Path,
    file: OutputFile,
    offscreen_renderer: &'a OffscreenRenderer,
}

impl PictureArgs {
    /// Call it before the long work, so that whatever can fail does so at once.
    pub fn prepare<'a>(
        &'a self,
        renderer: &'a SharedRenderer,
    ) -> Result<Option<PngOutput<'a>>, Failure> {
        let Some(path) = &self.png else { return Ok(None) };
        check_ending(path, "png")?;
        let file = OutputFile::create(path).map_err(Failure::writing_to(path))?;
        Ok(Some(PngOutput { path, file, offscreen_renderer: renderer.offscreen_renderer(self)? }))
    }
}

impl PngOutput<'_> {
    /// Returns the file, written but not yet renamed into place.
    pub fn take(mut self, report: &Report) -> Result<OutputFile, Failure> {
        let written = write_png(&self.offscreen_renderer.take(report)?, &mut self.file);
        written.map(|()| self.file).map_err(Failure::writing_to(self.path))
    }
}

/// If a picture was asked for, takes it at tick `last`, or when there is nothing more to see.
pub fn take_picture<S: Playable>(
    png_output: Option<PngOutput>,
    build: impl FnOnce() -> S + Send,
    last: u64,
    pool: &ThreadPool,
) -> Result<Option<OutputFile>, Failure> {
    let Some(png_output) = png_output else { return Ok(None) };
    let report = pool.install(|| {
        let mut playable = build();
        playable.run_to(last);
        playable.still()
    });
    png_output.take(&report).map(Some)
}

/// Refuses a name that would pass the file off as another format.
fn check_ending(path: &Path, format: &str) -> Result<(), InputError> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if ending != format && FORMATS.contains(&&ending[..]) {
        let problem = format!(
            "it writes {}, so the name must end in .{format}, not .{ending}",
            format.to_uppercase()
        );
        return Err(InputError::at(format!("--{format}"), problem));
    }
    Ok(())
}

fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| {
            format!("it must be like 1280x800, with each side from {MIN_SIDE} to {MAX_SIDE}")
        })
}

pub struct GifOutput<'a> {
    path: &'a Path,
    gif_writer: GifWriter<BufWriter<OutputFile>>,
    offscreen_renderer: &'a OffscreenRenderer,
    tick_seconds: f64,
    /// The ticks from one frame to the next.
    pub stride: u64,
}

impl<'a> GifOutput<'a> {
    /// Call it before the long work, so that whatever can fail does so at once.
    pub fn prepare(
        path: &'a Path,
        picture: &PictureArgs,
        every: u64,
        scene: &SceneInfo,
        renderer: &'a SharedRenderer,
    ) -> Result<Self, Failure> {
        check_ending(path, "gif")?;
        let gif_writer = OutputFile::create(path)
            .and_then(|file| GifWriter::new(BufWriter::new(file), picture.size));
        Ok(Self {
            path,
            gif_writer: gif_writer.map_err(Failure::writing_to(path))?,
            offscreen_renderer: renderer.offscreen_renderer(picture)?,
            tick_seconds: scene.tick_seconds,
            stride: frame_stride(every, scene.tick_seconds),
        })
    }

    /// Shows `report` for so many ticks, but never too briefly for a GIF.
    pub fn add(&mut self, report: &Report, ticks: u64) -> Result<(), Failure> {
        let seconds = ticks.max(frame_stride(1, self.tick_seconds)) as f64 * self.tick_seconds;
        self.gif_writer
            .add(&self.offscreen_renderer.take(report)?, seconds)
            .map_err(Failure::writing_to(self.path))
    }

    /// Returns the file, written but not yet renamed into place.
    pub fn finish(self) -> Result<OutputFile, Failure> {
        let finish = || Ok(self.gif_writer.finish()?.into_inner()?);
        finish().map_err(Failure::writing_to(self.path))
    }
}
