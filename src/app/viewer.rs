//! An open window: input goes to the simulation or the camera, and reports go to the screen.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use winit::dpi::PhysicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ControlFlow;
use winit::window::Fullscreen;

use super::camera::{Camera, Fit};
use super::hud::{self, Live};
use super::keys::{Action, Keyboard};
use super::pacing::{Pacer, RateMeter};
use super::picture::save_numbered;
use crate::render::{GlWindow, RenderError};
use crate::scenes::Gesture;
use crate::sim::{Input, Simulation};

const ZOOM_PER_NOTCH: f32 = 1.2;
/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f32 = 40.0;
const MESSAGE_TIME: Duration = Duration::from_secs(3);

pub enum Next {
    CarryOn,
    Quit,
}

pub struct Viewer {
    window: GlWindow,
    simulation: Simulation,
    keyboard: Keyboard,
    camera: Camera,
    /// As last reported. Asking is a round trip to an X server, and winit panics if that has died.
    size: UVec2,
    /// In pixels from the bottom left.
    mouse: Vec2,
    dragging: Option<MouseButton>,
    /// How the last picture was laid out, which is what the mouse is pointing at.
    fit: Option<Fit>,
    title: String,
    message: Option<(String, Instant)>,
    pacer: Pacer,
    frames: u64,
    frame_rate: RateMeter,
    tick_rate: RateMeter,
    /// Whether the picture on the screen is out of date.
    stale: bool,
    occluded: bool,
}

impl Viewer {
    pub fn new(window: GlWindow, simulation: Simulation) -> Self {
        let mut viewer = Self {
            size: pixels(window.window().inner_size()),
            window,
            simulation,
            keyboard: Keyboard::default(),
            camera: Camera::default(),
            mouse: Vec2::ZERO,
            dragging: None,
            fit: None,
            title: String::new(),
            message: None,
            pacer: Pacer::new(Instant::now()),
            frames: 0,
            frame_rate: RateMeter::default(),
            tick_rate: RateMeter::default(),
            stale: true,
            occluded: false,
        };
        viewer.follow_monitor();
        viewer
    }

    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    /// Asks for a frame if one is due, and says how long to sleep. A still picture costs nothing.
    pub fn schedule(&mut self) -> ControlFlow {
        if !self.stale || self.occluded {
            return ControlFlow::Wait;
        }
        if Instant::now() < self.pacer.next() {
            return ControlFlow::WaitUntil(self.pacer.next());
        }
        self.window.window().request_redraw();
        ControlFlow::Wait
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<Next, RenderError> {
        let mut action = None;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => action = Some(Action::Quit),
            // Windows sends this during a resize too, while the rest of the loop stands still.
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::Resized(size) => {
                self.size = pixels(size);
                self.window.window().request_redraw();
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => self.follow_monitor(),
            WindowEvent::Occluded(occluded) => (self.occluded, self.stale) = (occluded, true),
            WindowEvent::Focused(false) => {
                self.dragging = None;
                action = self.keyboard.release_all();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                action = self.keyboard.handle(&event, is_synthetic);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.move_mouse(Vec2::new(
                    position.x as f32,
                    self.size.y as f32 - position.y as f32,
                ));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = state.is_pressed().then_some(button);
                self.move_mouse(self.mouse);
            }
            WindowEvent::MouseWheel { delta, .. } => self.zoom(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            _ => {}
        }
        Ok(action.map_or(Next::CarryOn, |action| self.perform(action)))
    }

    fn perform(&mut self, action: Action) -> Next {
        match action {
            Action::Send(input) => self.simulation.send(input),
            Action::ResetView => self.camera = Camera::default(),
            Action::ToggleFullScreen => {
                let window = self.window.window();
                window.set_fullscreen(
                    window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                );
            }
            Action::SavePicture => {
                let outcome = self
                    .save_picture()
                    .unwrap_or_else(|error| format!("The picture was not saved: {error}"));
                self.message = Some((outcome, Instant::now() + MESSAGE_TIME));
            }
            Action::Quit => return Next::Quit,
        }
        self.invalidate();
        Next::CarryOn
    }

    fn move_mouse(&mut self, to: Vec2) {
        let from = std::mem::replace(&mut self.mouse, to);
        match (self.dragging, &self.fit) {
            (Some(MouseButton::Middle), Some(fit)) => {
                self.camera.drag(to - from, fit);
                self.invalidate();
            }
            (Some(MouseButton::Right), Some(fit)) => {
                self.simulation.send(Input::Gesture(Gesture::Point(self.camera.world_at(to, fit))));
            }
            _ => {}
        }
    }

    fn zoom(&mut self, notches: f32) {
        if let Some(fit) = &self.fit {
            self.camera.zoom_at(self.mouse, ZOOM_PER_NOTCH.powf(notches), fit);
            self.invalidate();
        }
    }

    fn redraw(&mut self) -> Result<(), RenderError> {
        let (now, size) = (Instant::now(), self.size);
        self.pacer.frame_begins(now);
        self.message.take_if(|(_, until)| now > *until);
        self.stale = false;
        // Minimised, on Windows, the size is 0 × 0.
        let Some(report) = self.simulation.latest().filter(|_| size.min_element() > 0) else {
            return Ok(());
        };

        let running = report.status.pace.is_running();
        self.stale = running || self.message.is_some();
        self.frames += 1;
        for (meter, count) in
            [(&mut self.frame_rate, self.frames), (&mut self.tick_rate, report.status.tick)]
        {
            if running { meter.observe(count, now) } else { meter.suspend() }
        }

        let title = format!("steerlab: {}", report.frame.caption.title);
        if title != self.title {
            self.window.window().set_title(&title);
            self.title = title;
        }
        let fit = hud::fit(&report.frame, size);
        if self.fit.replace(fit).is_some_and(|before| before.stage != fit.stage) {
            self.camera = Camera::default();
        }
        let live = Live {
            now,
            frames_per_second: self.frame_rate.per_second(),
            ticks_per_second: self.tick_rate.per_second(),
            message: self.message.as_ref().map(|(text, _)| text.as_str()),
        };
        self.window.present(&hud::compose(report, size, &self.camera, Some(&live)))
    }

    fn save_picture(&mut self) -> Result<String, Box<dyn std::error::Error>> {
        let report = self.simulation.latest().ok_or("there is nothing to show yet")?;
        let picture =
            self.window.renderer().picture(&hud::compose(report, self.size, &self.camera, None))?;
        Ok(format!("Saved {}", save_numbered(&picture)?.display()))
    }

    fn follow_monitor(&mut self) {
        let monitor = self.window.window().current_monitor();
        self.pacer.set_refresh_rate(monitor.and_then(|monitor| monitor.refresh_rate_millihertz()));
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
