//! Which part of the world is in view.

use glam::Vec2;

use crate::frame::Rect;

const LEAST_ZOOM: f32 = 0.25;
const MOST_ZOOM: f32 = 256.0;

/// At rest it shows the whole stage, as large as fits. Both axes share one scale, so the world
/// keeps its shape in any window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    zoom: f32,
    /// From the middle of the stage to the middle of the view, as a share of the stage's size.
    pan: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO }
    }
}

/// What the camera has to fit: a part of the world, into some pixels.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub stage: Rect,
    pub pixels: Rect,
}

impl Camera {
    /// Pixels to a unit.
    pub fn scale(&self, fit: &Fit) -> f32 {
        (fit.pixels.size() / fit.stage.size()).min_element() * self.zoom
    }

    /// The pixel where the world's origin is.
    pub fn origin(&self, fit: &Fit) -> Vec2 {
        fit.pixels.centre() - (fit.stage.centre() + self.pan * fit.stage.size()) * self.scale(fit)
    }

    pub fn world_at(&self, pixel: Vec2, fit: &Fit) -> Vec2 {
        (pixel - self.origin(fit)) / self.scale(fit)
    }

    pub fn centre_on(&mut self, point: Vec2, fit: &Fit) {
        self.pan = (point - fit.stage.centre()) / fit.stage.size();
    }

    /// Zooms in, if need be, until a square of this side fills the view.
    pub fn close_in(&mut self, side: f32, fit: &Fit) {
        self.zoom = (fit.stage.size().min_element() / side).clamp(self.zoom, MOST_ZOOM);
    }

    /// Moves the world along with the mouse, but never right out of view.
    pub fn drag(&mut self, pixels: Vec2, fit: &Fit) {
        let pan = self.pan - pixels / (fit.stage.size() * self.scale(fit));
        self.pan = pan.clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
    }

    /// Zooms so that what is under `pixel` stays there.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32, fit: &Fit) {
        let before = self.zoom;
        self.zoom = (before * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.drag((pixel - fit.pixels.centre()) * (1.0 - self.zoom / before), fit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIT: Fit = Fit {
        stage: Rect { min: Vec2::splat(-100.0), max: Vec2::splat(300.0) },
        pixels: Rect { min: Vec2::new(200.0, 0.0), max: Vec2::new(1200.0, 800.0) },
    };

    fn under(camera: &Camera, pixel: Vec2) -> Vec2 {
        camera.world_at(pixel, &FIT)
    }

    #[test]
    fn at_rest_the_stage_is_centred_and_whole() {
        assert_eq!(under(&Camera::default(), Vec2::new(300.0, 0.0)), FIT.stage.min);
        assert_eq!(under(&Camera::default(), Vec2::new(1100.0, 800.0)), FIT.stage.max);
    }

    #[test]
    fn zooming_and_dragging_keep_hold_of_the_point_under_the_mouse() {
        let (mut camera, mouse, drag) =
            (Camera::default(), Vec2::new(900.0, 250.0), Vec2::new(40.0, -70.0));
        let held = under(&camera, mouse);
        for factor in [3.0, 0.5, 1e6] {
            camera.zoom_at(mouse, factor, &FIT);
            assert!(under(&camera, mouse).abs_diff_eq(held, 1e-2));
        }
        camera.drag(drag, &FIT);
        assert!(under(&camera, mouse + drag).abs_diff_eq(held, 1e-2));
    }
}
