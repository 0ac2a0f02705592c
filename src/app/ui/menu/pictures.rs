//! A picture of each example, a few seconds in. They are run in the background, and the window draws one in
//! each frame, so they are never out of date and a new preset needs no picture of its own.

use std::collections::HashMap;
use std::iter;
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::UVec2;
use steerlab::SimdLevel;

use crate::app::camera::Camera;
use crate::app::compose::{self, Screen};
use crate::app::host::{Background, IS_PAGE};
use crate::gl::render::Renderer;
use crate::lab::scenario::{Example, Presentation, Scenario};
use crate::lab::sim::{Report, Run};
use crate::scenes::COUNT;

pub const SIZE: UVec2 = UVec2::new(400, 240);
const SECONDS: f64 = 4.0;
/// How soon to look again for the next. A page works on them only when it looks.
const POLL: Duration = Duration::from_millis(30);

pub struct Pictures {
    /// Each with the index of its example. Without these, the menu only lacks its pictures.
    reports: Option<Background<(usize, Report)>>,
    drawn: HashMap<usize, TextureHandle>,
}

impl Pictures {
    pub fn begin(examples: &[Example]) -> Self {
        let all = iter::once(examples.to_vec()).flat_map(|examples| {
            let mut all =
                Vec::from_iter(examples.iter().map(|it| it.scenario(Some(1))).enumerate());
            all.sort_by_key(|(_, it)| is_slow(it));
            all
        });
        let steps = all.flat_map(|(index, it)| steps(it).map(move |it| Some((index, it?))));
        Self { reports: Background::start("examples", steps).ok(), drawn: HashMap::new() }
    }

    pub fn draw_next(&mut self, context: &Context, renderer: &Renderer) {
        let Some(reports) = &mut self.reports else { return };
        match reports.try_recv() {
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
        context.request_repaint_after(if IS_PAGE { Duration::ZERO } else { POLL });
    }

    pub fn get(&self, index: usize) -> Option<&TextureHandle> {
        self.drawn.get(&index)
    }
}

fn is_slow(scenario: &Scenario) -> bool {
    scenario.params.quantity(COUNT) > Some(10_000.0)
}

/// One for each tick, and then one that gives the picture.
fn steps(scenario: Scenario) -> impl Iterator<Item = Option<Report>> {
    // Each of its ticks would hold up a page's menu.
    let seconds = if IS_PAGE && is_slow(&scenario) { 0.0 } else { SECONDS };
    let last = (seconds / scenario.scene.tick_seconds) as u64;
    let mut run = Some(Run::new(&scenario, SimdLevel::default()));
    let scenario = Scenario { presentation: Presentation::default(), ..scenario };
    iter::from_fn(move || match run.take_if(|it| it.is_over(last)) {
        Some(run) => Some(Some(picture(&scenario, &run))),
        None => run.as_mut().map(Run::step).map(|()| None),
    })
}

fn picture(scenario: &Scenario, run: &Run) -> Report {
    let mut report = Report::of(scenario, run);
    // They would be too small to read.
    report.frame.top.texts.clear();
    report.frame.caption.announcement = None;
    report
}
