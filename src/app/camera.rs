//! Which part of the world is in view, and how the mouse or a followed agent changes that.

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta};

use super::action::Action;
use super::editor::Pointer;
use crate::lab::scenario::CameraCue;
use crate::lab::sim::{Command, Input};
use crate::model::frame::{Inspection, Rect};
use crate::scenes::Gesture;

const MIN_ZOOM: f32 = CameraCue::MIN_ZOOM;
const MAX_ZOOM: f32 = CameraCue::MAX_ZOOM;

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

/// The same for an obstacle's rim, a wall or a point.
const EDIT_REACH: f32 = 0.014;

/// How far the mouse may move during a click, as a share of the stage.
const CLICK_SLIP: f32 = 0.008;

#[derive(Clone, Default)]
pub struct CameraController {
    pub camera: Camera,
    /// In pixels from the bottom left.
    pub mouse: Vec2,
    dragging: Option<MouseButton>,
    /// Where the left button went down, until the mouse has gone too far for that to be a click.
    click_at: Option<Vec2>,
    /// Whether a drag of the left button draws a box, in place of panning, and where in the world that began.
    pub draws_boxes: bool,
    box_from: Option<Vec2>,
    /// How the last picture was laid out, which is what the mouse is pointing at.
    fit: Option<Fit>,
    /// The same, for a second run that is beside the first. The camera is shared.
    pub beside: Option<Fit>,
    following: Option<Following>,
    /// The last that was obeyed, with its tick.
    cue: Option<(u64, CameraCue)>,
}

#[derive(Clone)]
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

    /// Obeys a scenario's cue once, after which the user may move the camera again.
    pub fn obey(&mut self, cue: Option<(u64, CameraCue)>, fit: Fit) {
        if std::mem::replace(&mut self.cue, cue) == cue {
            return;
        }
        self.reset();
        self.fit = Some(fit);
        match cue {
            Some((_, CameraCue::Follow)) => self.toggle_following(),
            Some((_, CameraCue::At { centre, zoom })) => {
                self.camera.zoom = zoom;
                self.camera.centre_on(centre, &fit);
            }
            Some((_, CameraCue::Fit)) | None => {}
        }
    }

    /// That of the run that the mouse is over.
    fn fit_at_mouse(&self) -> Option<Fit> {
        self.beside.filter(|fit| self.mouse.x >= fit.pixels.min.x).or(self.fit)
    }

    pub fn press(&mut self, button: MouseButton) -> Option<Action> {
        self.dragging = Some(button);
        self.click_at = (button == MouseButton::Left).then_some(self.mouse);
        self.move_to(self.mouse)
    }

    /// A click selects. It is known to be one, and not a drag, only once the button comes up.
    pub fn release(&mut self, has_shift: bool) -> Option<Action> {
        let area = self.drawn_box();
        (self.dragging, self.box_from) = (None, None);
        if let Some(area) = area {
            return Some(Action::command(Command::Enclose(area)));
        }
        let (at, fit) = (self.click_at.take()?, &self.fit_at_mouse()?);
        let reach = CLICK_REACH * fit.pixels.size().min_element() / self.camera.scale(fit);
        let at = self.camera.world_at(at, fit);
        Some(match has_shift && self.draws_boxes {
            true => Action::Send(Input::Gesture(Gesture::Build(at))),
            false => Action::command(Command::Pick { at, reach }),
        })
    }

    /// In the world, while it is being dragged.
    pub fn drawn_box(&self) -> Option<Rect> {
        let (from, to) = (self.box_from?, self.pointer()?.at);
        Some(Rect { min: from.min(to), max: from.max(to) })
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let fit = &self.fit_at_mouse()?;
        let reach = EDIT_REACH * fit.pixels.size().min_element() / self.camera.scale(fit);
        Some(Pointer { at: self.camera.world_at(self.mouse, fit), reach })
    }

    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    pub fn move_to(&mut self, to: Vec2) -> Option<Action> {
        let from = std::mem::replace(&mut self.mouse, to);
        let fit = self.fit_at_mouse()?;
        match self.dragging? {
            MouseButton::Right => {
                let point = Gesture::Point(self.camera.world_at(to, &fit));
                return Some(Action::Send(Input::Gesture(point)));
            }
            MouseButton::Left | MouseButton::Middle => {
                let slip = CLICK_SLIP * fit.pixels.size().min_element();
                let began = self.click_at.take_if(|at| at.distance(to) > slip);
                if let Some(began) = began.filter(|_| self.draws_boxes) {
                    self.box_from = Some(self.camera.world_at(began, &fit));
                } else if self.click_at.is_none() && self.box_from.is_none() {
                    self.pan(to - began.unwrap_or(from));
                }
            }
            _ => {}
        }
        None
    }

    /// A wheel zooms. Two fingers pan, unless `has_command`, which is also how some desktops
    /// report a pinch.
    pub fn scroll(&mut self, delta: MouseScrollDelta, has_command: bool) {
        match delta {
            MouseScrollDelta::LineDelta(sideways, notches) => {
                self.pan(Vec2::X * sideways * PIXELS_PER_NOTCH);
                self.zoom(notches);
            }
            MouseScrollDelta::PixelDelta(pixels) if has_command => {
                self.zoom(pixels.y as f32 / PIXELS_PER_NOTCH)
            }
            MouseScrollDelta::PixelDelta(pixels) => {
                self.pan(Vec2::new(pixels.x as f32, -pixels.y as f32))
            }
        }
    }

    /// `growth` is the share by which the fingers have spread.
    pub fn pinch(&mut self, growth: f32) {
        if growth.is_finite() {
            self.zoom(growth / ZOOM_PER_NOTCH.ln());
        }
    }

    /// About the mouse, or the middle of the stage if the mouse is not over it.
    pub fn zoom(&mut self, notches: f32) {
        if let Some(fit) = &self.fit_at_mouse() {
            let is_over = fit.pixels.grown(-1.0).contains(self.mouse);
            let pivot = if is_over { self.mouse } else { fit.pixels.centre() };
            self.camera.zoom_at(pivot, ZOOM_PER_NOTCH.powf(notches), fit);
        }
    }

    fn pan(&mut self, pixels: Vec2) {
        if let Some(fit) = self.fit.as_ref().filter(|_| pixels != Vec2::ZERO) {
            self.following = None;
            self.camera.drag(pixels, fit);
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

    #[test]
    fn a_trackpad_pans_and_zooms_and_a_drag_selects_nothing() {
        let (mut controller, mouse) = (CameraController::default(), Vec2::new(700.0, 400.0));
        controller.aim(FIT, None, 0.0);
        controller.move_to(mouse);
        let held = under(&controller.camera, mouse);
        let fingers = MouseScrollDelta::PixelDelta((30.0, 20.0).into());
        controller.scroll(fingers, false);
        assert!(under(&controller.camera, mouse + Vec2::new(30.0, -20.0)).abs_diff_eq(held, 1e-3));
        assert_eq!(controller.camera.zoom, 1.0);
        controller.pinch(2.0_f32.ln());
        assert!((controller.camera.zoom - 2.0).abs() < 1e-4);
        controller.scroll(fingers, true);
        assert!(controller.camera.zoom > 2.1);

        for (travel, is_click) in [(2.0, true), (60.0, false)] {
            controller.move_to(mouse);
            let before = controller.camera;
            controller.press(MouseButton::Left);
            controller.move_to(mouse + travel);
            assert_eq!(
                (controller.release(false).is_some(), controller.camera == before),
                (is_click, is_click)
            );
        }
    }
}
