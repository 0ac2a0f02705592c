//! The text round the scene: what is on, the keys, and the figures of the run.

mod bands;
mod banners;
mod column;
mod forces;
mod game;
mod help;
mod layout;
mod lists;
mod plan;
mod surroundings;

use std::time::Instant;

use glam::{UVec2, Vec2};

use layout::{Layout, SceneArea};

use super::camera::{Camera, Fit};
use crate::frame::Frame;
use crate::render::{Composition, PanelPicture, View};
use crate::sim::{Message, Report};

/// What a window shows that a saved picture does not.
pub struct WindowState<'a> {
    pub now: Instant,
    pub frames_per_second: Option<f64>,
    pub ticks_per_second: Option<f64>,
    pub message: Option<&'a Message>,
    pub shows_help: bool,
}

/// The whole picture, and the panel at its right if there is one.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub size: UVec2,
    pub panel: Option<&'a PanelPicture>,
}

impl Screen<'_> {
    fn room(&self) -> SceneArea {
        let width = self.panel.map_or(self.size.x, |panel| panel.left.max(1));
        SceneArea {
            pixels: self.size.with_x(width),
            panel_point: self.panel.map(|panel| panel.point),
        }
    }
}

/// Where `scene` goes on this screen.
pub fn fit(scene: &Frame, screen: Screen) -> Fit {
    Layout::new(screen.room(), scene).fit(scene)
}

pub fn compose<'a>(
    report: &'a Report,
    screen: Screen<'a>,
    camera: &Camera,
    live: Option<&WindowState>,
) -> Composition<'a> {
    let Report { frame, status, .. } = report;
    let layout = Layout::new(screen.room(), frame);
    let (fit, point) = (layout.fit(frame), layout.point);
    let seconds_left = live.map_or(0.0, |live| status.seconds_left(live.now));
    let scene_view =
        View { origin: camera.origin(&fit), scale: camera.scale(&fit), point, seconds_left };

    let mut hud = Frame::default();
    surroundings::draw(&mut hud, &layout, report, live);
    if let Some(inspection) = &frame.inspection {
        forces::draw(&mut hud, &layout, inspection, &scene_view);
    }
    if let Some(announcement) = &frame.caption.announcement {
        game::announcement(&mut hud, &layout, announcement);
    }
    // Moved to the lower layer, so that the shapes drawn next cover the text drawn so far.
    std::mem::swap(&mut hud.floor, &mut hud.top);
    if live.is_some_and(|live| live.shows_help) {
        help::draw(&mut hud, &layout, report);
    } else {
        banners::draw(&mut hud, &layout, report, live);
    }
    Composition {
        size: screen.size,
        scene: frame,
        scene_view,
        viewport: layout.in_pixels(layout.viewport),
        hud,
        hud_view: View { origin: Vec2::ZERO, scale: point, point, seconds_left: 0.0 },
        panel: screen.panel,
    }
}

#[cfg(test)]
mod tests;
