//! The text over the scene: the strip of keys, the caption, a game's scoreboard, and messages.

mod banners;
mod buttons;
mod caption;
mod forces;
mod game;
mod help;
mod layout;
mod plan;
mod toolbar;

use std::time::Instant;

use glam::{UVec2, Vec2};

pub use buttons::Key;
use layout::{Arrangement, Layout};
pub use layout::{STRIP_HEIGHT, point};

use super::camera::{Camera, Fit};
use crate::frame::{Frame, Layer};
use crate::render::{Composition, PanelPicture, View};
use crate::scenes::Tool;
use crate::sim::{Message, Report};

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
}

impl Screen<'_> {
    fn layout(&self, scene: &Frame) -> Layout {
        let panel_left = self.panel.map(|panel| panel.left);
        Layout::new(self.size, point(self.size, self.scale_factor), panel_left, scene)
    }
}

/// Where `scene` goes on this screen.
pub fn fit(scene: &Frame, screen: Screen) -> Fit {
    screen.layout(scene).fit(scene)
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
    let (fit, point) = (layout.fit(frame), layout.point);
    let seconds_left = live.map_or(0.0, |live| status.seconds_left(live.now));
    let scene_view =
        View { origin: camera.origin(&fit), scale: camera.scale(&fit), point, seconds_left };

    let mut marks = Frame::default();
    if let Some(inspection) = &frame.inspection {
        forces::draw(&mut marks, &layout, inspection, &scene_view);
    }
    let [mut announcement, mut help, mut banners] = [(); 3].map(|()| Layer::default());
    let floor = banners::draw(&mut banners, &layout, report, live);
    if live.is_some_and(|live| live.shows_help) {
        help::draw(&mut help, &layout, floor, report);
    } else if let Some(it) = &frame.caption.announcement {
        game::announcement(&mut announcement, &layout, it);
    }
    Composition {
        size: screen.size,
        scene: frame,
        scene_view,
        edit_marks: live.and_then(|live| live.edit_marks),
        viewport: layout.in_pixels(layout.viewport),
        hud: vec![standing_text(&layout, report, live), marks.top, announcement, help, banners],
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
    let plan = caption.outline.as_ref().filter(|_| !layout.has_panel);
    game::scoreboard(&mut hud, layout, &caption.scoreboard, plan.is_some());
    if let Some(outline) = plan {
        plan::draw(&mut hud, layout, outline);
    }
    hud
}

#[cfg(test)]
mod tests;
