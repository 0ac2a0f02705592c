//! Saves a stretch of a window's timeline as a GIF.
//!
//! The run is replayed in the background, and the window draws one of its frames at a time, so it stays usable.

use std::borrow::Cow;
use std::error::Error;
use std::iter;
use std::sync::mpsc::{Receiver, TryRecvError};

use glam::UVec2;
use steerlab::SimdLevel;

use super::camera::CameraController;
use super::figure::{FigureChoices, Style};
use super::files;
use super::gif_writer::{GifWriter, frame_stride};
use super::host::{self, Background};
use super::picture::compose_still;
use crate::gl::render::Renderer;
use crate::lab::scenario::Scenario;
use crate::lab::sim::{Message, Report, Run, SimulationThread, Stills};
use crate::text::numbers::grouped;

const SIZE: UVec2 = UVec2::new(960, 600);
/// At that size, since the file is made in memory.
const MAX_FRAMES: u64 = 3000;

#[derive(Default)]
pub struct GifExport {
    /// The tick that the next GIF begins on.
    pub start: Option<u64>,
    job: Option<Job>,
}

struct Job {
    /// It ends with the last.
    frames: Background<Report>,
    writer: GifWriter<Vec<u8>>,
    camera: CameraController,
    size: UVec2,
    style: Style,
    seconds_each: f64,
    done: u64,
    total: u64,
}

impl GifExport {
    /// Marks the present tick as the start, or else saves from the start up to it.
    pub fn mark(
        &mut self,
        simulation: &mut SimulationThread,
        camera: &CameraController,
        FigureChoices { style, size }: FigureChoices,
    ) -> Option<Message> {
        let status = simulation.latest()?.status;
        let (tick, stride) = (status.tick, frame_stride(1, status.tick_seconds));
        if !status.has_lab || self.job.is_some() {
            let cause = if status.has_lab {
                "A GIF is already being saved"
            } else {
                "This window cannot save a GIF"
            };
            return Some(Message::warning(cause.into()));
        }
        let Some(start) = self.start.take().filter(|&start| start < tick) else {
            self.start = Some(tick);
            let tick = grouped(tick);
            return Some(Message::note(format!(
                "A GIF begins at tick {tick}. Go on to its end, and press Shift C"
            )));
        };
        let total = (tick - start) / stride + 1;
        let size = size.unwrap_or(SIZE);
        let most =
            MAX_FRAMES * u64::from(SIZE.element_product()) / u64::from(size.element_product());
        if total > most {
            self.start = Some(start);
            let last = grouped(start + (most - 1) * stride);
            return Some(Message::warning(format!(
                "That is too long for a GIF. End it by tick {last}"
            )));
        }
        let steps = replay(simulation.record(), [start, tick], stride);
        let job = Background::start("gif", steps).and_then(|frames| {
            let (writer, seconds_each) =
                (GifWriter::new(Vec::new(), size)?, stride as f64 * status.tick_seconds);
            Ok(Job {
                frames,
                writer,
                camera: camera.clone(),
                size,
                style,
                seconds_each,
                done: 0,
                total,
            })
        });
        Some(match job {
            Ok(job) => {
                self.job = Some(job);
                Message::note(format!(
                    "The GIF runs from tick {} to {}",
                    grouped(start),
                    grouped(tick)
                ))
            }
            Err(error) => files::save_gif(Err(error.into())),
        })
    }

    /// Adds the next frame, if that is ready. Returns the message once the file is saved, or cannot be.
    pub fn advance(&mut self, renderer: &Renderer) -> Option<Message> {
        let job = self.job.as_mut()?;
        match job.frames.try_recv() {
            Err(TryRecvError::Empty) => None,
            Ok(report) => {
                let error = job.add(&report, renderer).err()?;
                self.job = None;
                Some(files::save_gif(Err(error)))
            }
            Err(TryRecvError::Disconnected) => {
                Some(files::save_gif(self.job.take()?.writer.finish().map_err(Into::into)))
            }
        }
    }

    /// Completes any that is being saved, and returns the message about it.
    pub fn finish(&mut self, renderer: &Renderer) -> Option<Message> {
        let mut job = self.job.take()?;
        let complete = || {
            while let Some(report) = job.frames.recv() {
                job.add(&report, renderer)?;
            }
            Ok(job.writer.finish()?)
        };
        Some(files::save_gif(complete()))
    }

    /// What to say while one is being saved.
    pub fn progress(&self) -> Option<String> {
        self.job.as_ref().map(|job| format!("Saving a GIF: frame {} of {}", job.done, job.total))
    }
}

impl Job {
    fn add(&mut self, report: &Report, renderer: &Renderer) -> Result<(), Box<dyn Error>> {
        let picture =
            renderer.picture(&compose_still(report, self.size, self.style, &mut self.camera))?;
        self.done += 1;
        Ok(self.writer.add(&picture, self.seconds_each)?)
    }
}

/// A step for each tick, which gives a frame if one is due. Until the run has come, it gives `None`.
fn replay(
    recording: Receiver<Scenario>,
    [start, end]: [u64; 2],
    stride: u64,
) -> impl Iterator<Item = Option<Report>> + Send {
    let mut replay = None;
    iter::from_fn(move || {
        let Some((run, stills)) = &mut replay else {
            match host::poll(&recording) {
                Ok(it) => {
                    replay = Some((Run::new(&it, SimdLevel::default()), Stills::of(Cow::Owned(it))))
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return None,
            }
            return Some(None);
        };
        let tick = Some(run.tick()).filter(|&tick| tick <= end)?;
        run.apply_due_events();
        stills.observe(run);
        let is_due = tick.checked_sub(start).is_some_and(|ticks| ticks.is_multiple_of(stride));
        let frame = is_due.then(|| stills.report(run));
        run.step();
        Some(frame)
    })
}
