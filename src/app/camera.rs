//! Which part of the world is in view, and how the mouse or a followed agent changes that.

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta};

use super::action::Action;
use crate::frame::{Inspection, Rect};
use crate::scenes::Gesture;
use crate::sim::{Command, Input};

const MIN_ZOOM: f32 = 0.25;
const MAX_ZOOM: f32 = 256.0;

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
    pub fn zoom_to_fit(&mut self, side: f32, fit: &Fit) {
        self.zoom = (fit.stage.size().min_element() / side).clamp(self.zoom, MAX_ZOOM);
    }

    /// Moves the world along with the mouse, but never right out of view.
    pub fn drag(&mut self, pixels: Vec2, fit: &Fit) {
        let pan = self.pan - pixels / (fit.stage.size() * self.scale(fit));
        self.pan = pan.clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
    }

    /// Zooms so that what is under `pixel` stays there.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32, fit: &Fit) {
        let before = self.zoom;
        self.zoom = (before * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.drag((pixel - fit.pixels.centre()) * (1.0 - self.zoom / before), fit);
    }
}

const ZOOM_PER_NOTCH: f32 = 1.2;
/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// How far a click may miss an agent by, as a share of the picture's stage.
const CLICK_REACH: f32 = 0.035;

#[derive(Default)]
pub struct CameraController {
    pub camera: Camera,
    /// In pixels from the bottom left.
    pub mouse: Vec2,
    dragging: Option<MouseButton>,
    /// How the last picture was laid out, which is what the mouse is pointing at.
    fit: Option<Fit>,
    following: Option<Following>,
}

struct Following {
    /// Restored when following ends.
    camera_before: Camera,
    has_zoomed: bool,
}

impl CameraController {
    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    pub fn toggle_following(&mut self) {
        match self.following.take() {
            Some(following) => self.camera = following.camera_before,
            None => {
                self.following = Some(Following { camera_before: self.camera, has_zoomed: false })
            }
        }
    }

    pub fn reset(&mut self) {
        (self.camera, self.following) = (Camera::default(), None);
    }

    /// Call it before each picture. `seconds_left` is how far short of its tick that is drawn.
    pub fn aim(&mut self, fit: Fit, selected: Option<&Inspection>, seconds_left: f32) {
        if self.fit.replace(fit).is_some_and(|before| before.stage != fit.stage) {
            self.reset();
        }
        if let Some(following) = &mut self.following
            && let Some(&Inspection { place: Some(place), surroundings, .. }) = selected
        {
            if !std::mem::replace(&mut following.has_zoomed, true) {
                self.camera.zoom_to_fit(surroundings, &fit);
            }
            self.camera.centre_on(place.position - place.velocity * seconds_left, &fit);
        }
    }

    pub fn press(&mut self, button: MouseButton) -> Option<Action> {
        self.dragging = Some(button);
        let fit = self.fit.as_ref()?;
        if button != MouseButton::Left {
            return self.move_to(self.mouse);
        }
        let reach = CLICK_REACH * fit.pixels.size().min_element() / self.camera.scale(fit);
        Some(Action::command(Command::Pick { at: self.camera.world_at(self.mouse, fit), reach }))
    }

    pub fn release(&mut self) {
        self.dragging = None;
    }

    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    pub fn move_to(&mut self, to: Vec2) -> Option<Action> {
        let from = std::mem::replace(&mut self.mouse, to);
        let fit = self.fit.as_ref()?;
        if self.dragging == Some(MouseButton::Middle) && to != from {
            self.following = None;
            self.camera.drag(to - from, fit);
        }
        let point = Gesture::Point(self.camera.world_at(to, fit));
        (self.dragging == Some(MouseButton::Right)).then_some(Action::Send(Input::Gesture(point)))
    }

    pub fn scroll(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
        if let Some(fit) = &self.fit {
            self.camera.zoom_at(self.mouse, ZOOM_PER_NOTCH.powf(notches), fit);
        }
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
