//! A picture of each example, a few seconds in. A thread runs them, and the window draws one in each
//! frame, so they are never out of date and a new preset needs no picture of its own.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::UVec2;
use steerlab::SimdLevel;

use crate::app::camera::Camera;
use crate::app::compose::{self, Screen};
use crate::gl::render::Renderer;
use crate::lab::scenario::{Example, Presentation, Scenario};
use crate::lab::sim::{Report, Run};
use crate::scenes::COUNT;

pub const SIZE: UVec2 = UVec2::new(400, 240);
const SECONDS: f64 = 4.0;
/// How soon to look again for the next.
const POLL: Duration = Duration::from_millis(30);

pub struct Pictures {
    /// Each with the index of its example.
    reports: Receiver<(usize, Report)>,
    drawn: HashMap<usize, TextureHandle>,
}

impl Pictures {
    pub fn begin(examples: &[Example]) -> Self {
        let (examples, (sender, reports)) = (examples.to_vec(), mpsc::sync_channel(2));
        // Without the thread, the menu only lacks its pictures.
        _ = thread::Builder::new().name("examples".into()).spawn(move || {
            let mut all =
                Vec::from_iter(examples.iter().map(|it| it.scenario(Some(1))).enumerate());
            // The slow ones last.
            all.sort_by_key(|(_, it)| it.params.quantity(COUNT) > Some(10_000.0));
            all.into_iter()
                .try_for_each(|(index, scenario)| sender.send((index, run(scenario))).ok())
        });
        Self { reports, drawn: HashMap::new() }
    }

    pub fn draw_next(&mut self, context: &Context, renderer: &Renderer) {
        match self.reports.try_recv() {
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {}
            Ok((index, report)) => {
                let screen = Screen::of_stage(&report.frame, SIZE);
                let picture = renderer.picture(&compose::compose(
                    &report.frame,
                    screen,
                    &Camera::default(),
                    0.0,
                    None,
                ));
                let image = picture.map(|it| {
                    ColorImage::from_rgb(SIZE.to_array().map(|side| side as usize), &it.rgb)
                });
                self.drawn.extend(image.map(|it| {
                    (index, context.load_texture("example", it, TextureOptions::LINEAR))
                }));
            }
        }
        context.request_repaint_after(POLL);
    }

    pub fn get(&self, index: usize) -> Option<&TextureHandle> {
        self.drawn.get(&index)
    }
}

fn run(scenario: Scenario) -> Report {
    let mut run = Run::new(&scenario, SimdLevel::default());
    run.run_to((SECONDS / scenario.scene.tick_seconds) as u64);
    let mut report =
        Report::of(&Scenario { presentation: Presentation::default(), ..scenario }, &run);
    // They would be too small to read.
    report.frame.top.texts.clear();
    report.frame.caption.announcement = None;
    report
}
