//! Puts one picture together: the stage through the camera, the marks over it, and what egui has
//! laid out round it.

mod announcement;
mod forces;

use glam::{UVec2, Vec2};

use super::camera::{Camera, CameraController, Fit};
use crate::gl::render::{Composition, UiPicture, View};
use crate::lab::sim::Report;
use crate::model::frame::{Frame, Layer, Rect, Theme};

/// A picture or a window that has been laid out. It is all in pixels from the bottom left.
pub struct Screen {
    pub size: UVec2,
    /// Pixels to a point.
    pub point: f32,
    pub theme: Theme,
    /// What a stage may fill as it is zoomed.
    pub room: Rect,
    pub fit: Fit,
    /// That of a second run.
    pub beside: Option<Fit>,
    pub ui: Option<UiPicture>,
}

impl Screen {
    /// With nothing round it.
    pub fn of_stage(frame: &Frame, size: UVec2) -> Self {
        let room = Rect { min: Vec2::ZERO, max: size.as_vec2() };
        let (fit, point) = (Fit { stage: frame.stage, pixels: room }, room.size().x / 800.0);
        Self { size, point, theme: Theme::Dark, room, fit, beside: None, ui: None }
    }

    /// Call it before each picture. `seconds_left` is how far short of its tick that is drawn.
    pub fn aim(&self, controller: &mut CameraController, report: &Report, seconds_left: f32) {
        controller.beside = self.beside;
        controller.obey(report.status.camera, self.fit);
        controller.aim(self.fit, report.frame.inspection.as_ref(), seconds_left);
    }
}

pub fn compose<'a>(
    frame: &'a Frame,
    screen: Screen,
    camera: &Camera,
    seconds_left: f32,
    edit_marks: Option<&'a Layer>,
) -> Composition<'a> {
    let Screen { size, point, theme, room, fit, beside, ui } = screen;
    let view = |fit: &Fit| View {
        origin: camera.origin(fit),
        scale: camera.scale(fit),
        point,
        seconds_left,
        theme,
    };
    let in_points = |pixels: Rect| Rect { min: pixels.min / point, max: pixels.max / point };
    let beside = frame
        .beside
        .as_ref()
        .zip(beside)
        .map(|(it, fit)| (&it.frame, view(&fit), fit.pixels.grown(point)));
    let (scene_view, viewport) =
        (view(&fit), if beside.is_some() { fit.pixels.grown(point) } else { room });

    let (mut arrows, mut announcement) = (Frame::default(), Layer::default());
    for (frame, view, pixels) in [(frame, scene_view, viewport)].into_iter().chain(beside) {
        frame
            .inspection
            .iter()
            .for_each(|it| forces::draw(&mut arrows, in_points(pixels), it, &view));
    }
    // The headings of two stages say how each has ended.
    if let Some(it) = frame.caption.announcement.as_ref().filter(|_| beside.is_none()) {
        announcement::draw(&mut announcement, in_points(fit.pixels), it);
    }
    let overlay_view = View { origin: Vec2::ZERO, scale: point, seconds_left: 0.0, ..scene_view };
    Composition {
        size,
        scene: frame,
        scene_view,
        edit_marks,
        viewport,
        beside,
        overlays: [arrows.top, announcement],
        overlay_view,
        ui,
    }
}
