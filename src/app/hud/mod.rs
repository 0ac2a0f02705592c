//! The text over the scene: the strip of keys, the caption, a game's scoreboard, and messages.

mod banners;
mod buttons;
mod caption;
mod card;
mod forces;
mod game;
mod help;
mod layout;
mod narration;
mod panes;
mod plan;
mod toolbar;

use std::time::Instant;

use glam::{UVec2, Vec2};

use layout::{Arrangement, Layout};
pub use layout::{STRIP_HEIGHT, point};

use super::action::Key;
use super::camera::{Camera, CameraController, Fit};
use crate::gl::render::{Composition, PanelPicture, View};
use crate::lab::sim::{Message, Report};
use crate::model::frame::{Frame, Layer, Rect};
use crate::scenes::Tool;

/// What a window shows that a saved picture does not.
pub struct WindowState<'a> {
    pub now: Instant,
    pub frames_per_second: Option<f64>,
    pub ticks_per_second: Option<f64>,
    pub message: Option<&'a Message>,
    /// What to say while the simulation is slow to answer.
    pub slow_work: Option<String>,
    pub shows_help: bool,
    /// While the editor is open, its tool and its marks.
    pub tool: Option<Tool>,
    pub edit_marks: Option<&'a Layer>,
}

/// The whole picture, and the panel at its right if that is open.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub size: UVec2,
    pub scale_factor: f32,
    pub panel: Option<&'a PanelPicture>,
    /// Whether it has only the stage, what is said of the selected agent, and a lesson's words.
    pub is_bare: bool,
}

impl Screen<'_> {
    pub fn of_picture(size: UVec2) -> Self {
        Self { size, scale_factor: 1.0, panel: None, is_bare: false }
    }

    fn layout(&self, scene: &Frame) -> Layout {
        let (panel_left, point) =
            (self.panel.map(|panel| panel.left), point(self.size, self.scale_factor));
        let layout = Layout::new(self.size, point, panel_left, scene);
        if self.is_bare { layout.bare(scene, card::is_wanted(scene)) } else { layout }
    }
}

/// Call it before each picture. `seconds_left` is how far short of its tick that is drawn.
pub fn aim(
    controller: &mut CameraController,
    Report { frame, status, .. }: &Report,
    screen: Screen,
    seconds_left: f32,
) {
    let (fit, beside) = screen.layout(frame).fits(frame);
    controller.beside = beside;
    controller.obey(status.camera, fit);
    controller.aim(fit, frame.inspection.as_ref(), seconds_left);
}

/// A picture that is not a window's.
pub fn compose_still<'a>(
    report: &'a Report,
    screen: Screen<'a>,
    controller: &mut CameraController,
) -> Composition<'a> {
    aim(controller, report, screen, 0.0);
    compose(report, screen, &controller.camera, None)
}

/// The key whose button is at this pixel of a window.
pub fn key_at(pixel: Vec2, report: &Report, screen: Screen, tool: Option<Tool>) -> Option<Key> {
    let layout = screen.layout(&report.frame);
    let buttons = buttons::all(&layout, report, Some(false)).into_iter();
    let mut buttons = buttons.chain(toolbar::buttons(&layout, report, tool));
    buttons.find(|it| it.area.grown(4.0).contains(pixel / layout.point)).map(|it| it.key)
}

pub fn compose<'a>(
    report: &'a Report,
    screen: Screen<'a>,
    camera: &Camera,
    live: Option<&WindowState<'a>>,
) -> Composition<'a> {
    let Report { frame, status, .. } = report;
    let layout = screen.layout(frame);
    let ((fit, other_fit), point) = (layout.fits(frame), layout.point);
    let seconds_left = live.map_or(0.0, |live| status.seconds_left(live.now));
    let view = |fit: &Fit| View {
        origin: camera.origin(fit),
        scale: camera.scale(fit),
        point,
        seconds_left,
    };
    let scene_view = view(&fit);
    let beside = frame
        .beside
        .as_ref()
        .zip(other_fit)
        .map(|(it, fit)| (&it.frame, view(&fit), fit.pixels.grown(point)));
    let viewport =
        if beside.is_some() { fit.pixels.grown(point) } else { layout.in_pixels(layout.viewport) };

    let mut marks = Frame::default();
    for (frame, view, pixels) in [(frame, scene_view, viewport)].into_iter().chain(beside) {
        let room = Rect { min: pixels.min / point, max: pixels.max / point };
        frame.inspection.iter().for_each(|it| forces::draw(&mut marks, room, it, &view));
    }
    let [mut announcement, mut help, mut banners] = [(); 3].map(|()| Layer::default());
    let standing = if screen.is_bare {
        let mut hud = Layer::default();
        narration::draw(&mut hud, &layout, &frame.caption);
        card::draw_bare(&mut hud, &layout, frame);
        hud
    } else {
        let floor = banners::draw(&mut banners, &layout, report, live);
        if live.is_some_and(|live| live.shows_help) {
            help::draw(&mut help, &layout, floor, report);
        } else if let Some(it) = frame.caption.announcement.as_ref().filter(|_| beside.is_none()) {
            game::announcement(&mut announcement, &layout, it);
        }
        standing_text(&layout, report, live)
    };
    Composition {
        size: screen.size,
        scene: frame,
        scene_view,
        edit_marks: live.and_then(|live| live.edit_marks),
        viewport,
        beside,
        hud: vec![standing, marks.top, announcement, help, banners],
        hud_view: View { origin: Vec2::ZERO, scale: point, point, seconds_left: 0.0 },
        panel: screen.panel,
    }
}

/// All the text that has a place of its own.
fn standing_text(layout: &Layout, report: &Report, live: Option<&WindowState>) -> Layer {
    let (mut hud, caption) = (Layer::default(), &report.frame.caption);
    let buttons = buttons::all(layout, report, live.map(|live| live.shows_help));
    buttons::draw(&mut hud, layout, &buttons);
    toolbar::draw(&mut hud, layout, report, live);
    let beside_title = buttons
        .iter()
        .filter(|_| layout.arrangement != Arrangement::Sides)
        .find(|it| it.key == Key::NextPreset);
    let right = beside_title.map_or(layout.caption.max.x, |it| it.area.min.x - 12.0);
    caption::draw(&mut hud, layout, right, report, live);
    narration::draw(&mut hud, layout, caption);
    if report.frame.beside.is_some() {
        // The editor's tools take their place.
        if live.is_none_or(|live| live.tool.is_none()) {
            panes::draw(&mut hud, layout, &report.frame);
        }
        return hud;
    }
    let has_card = !layout.has_panel && card::draw(&mut hud, layout, &report.frame);
    game::scoreboard(&mut hud, layout, &caption.scoreboard, has_card);
    hud
}

#[cfg(test)]
mod tests;
