//! The mouse over the scene, and the camera that it moves or that follows an agent.

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta};

use super::action::Action;
use super::camera::{Camera, Fit};
use crate::frame::Inspection;
use crate::scenes::Gesture;
use crate::sim::{Command, Input};

const ZOOM_PER_NOTCH: f32 = 1.2;
/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// How far a click may miss an agent by, as a share of the picture's stage.
const CLICK_REACH: f32 = 0.035;

#[derive(Default)]
pub struct Lookout {
    pub camera: Camera,
    /// In pixels from the bottom left.
    pub mouse: Vec2,
    dragging: Option<MouseButton>,
    /// How the last picture was laid out, which is what the mouse is pointing at.
    fit: Option<Fit>,
    following: Option<Following>,
}

struct Following {
    /// To go back to.
    camera_before: Camera,
    has_closed_in: bool,
}

impl Lookout {
    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    pub fn toggle_following(&mut self) {
        match self.following.take() {
            Some(following) => self.camera = following.camera_before,
            None => {
                self.following =
                    Some(Following { camera_before: self.camera, has_closed_in: false })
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
            if !std::mem::replace(&mut following.has_closed_in, true) {
                self.camera.close_in(surroundings, &fit);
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
