//! The event loop of a page: it hands the viewer its events, and gives the simulation its turns.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use wasm_bindgen::{JsError, JsValue, UnwrapThrowExt};
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Function;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowId};

use super::touch::Fingers;
use crate::app::action::Action;
use crate::app::viewer::Viewer;
use crate::gl::render::GlWindow;
use crate::lab::sim::{Command, Drawings, Notification, SeekTarget, SimulationThread, Stepper};
use crate::model::frame::Theme;

/// A browser gives the turn of a wheel in CSS pixels.
const PIXELS_PER_NOTCH: f64 = 80.0;

/// What the event loop and the page's scripts both use.
pub struct Running {
    pub stepper: Stepper,
    pub drawings: Drawings,
    /// `None` until the canvas is ready.
    pub viewer: Option<Viewer>,
}

pub struct Page {
    pub running: Rc<RefCell<Running>>,
    /// Held until the viewer exists, with the function that is told of that or given an error.
    pub waiting: Option<(SimulationThread, Function)>,
    pub canvas: HtmlCanvasElement,
    pub fingers: Fingers,
}

impl Page {
    fn open_window(&self, event_loop: &ActiveEventLoop) -> Result<GlWindow, Box<dyn Error>> {
        // keys.js chooses which of the browser's own actions to prevent.
        let attributes = Window::default_attributes()
            .with_canvas(Some(self.canvas.clone()))
            .with_prevent_default(false);
        Ok(GlWindow::open(event_loop.create_window(attributes)?, self.canvas.clone())?)
    }

    /// The events that a desktop would have sent for this one.
    fn as_on_a_desktop(&mut self, mut event: WindowEvent) -> Vec<WindowEvent> {
        let scale_factor = web_sys::window().map_or(1.0, |it| it.device_pixel_ratio());
        let size = || -> PhysicalSize<u32> {
            let area = self.canvas.get_bounding_client_rect();
            LogicalSize::new(area.width(), area.height()).to_physical(scale_factor)
        };
        match &mut event {
            WindowEvent::Touch(touch) => return self.fingers.follow(*touch, scale_factor),
            WindowEvent::ScaleFactorChanged { .. } => {
                return vec![event, WindowEvent::Resized(size())];
            }
            // Where a browser emulates a screen, it reports the pixels of the real one.
            WindowEvent::Resized(reported) if reported.width.abs_diff(size().width) > 1 => {
                *reported = size()
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let MouseScrollDelta::PixelDelta(pixels) = *delta {
                    let [x, y] =
                        [pixels.x, pixels.y].map(|it| it / scale_factor / PIXELS_PER_NOTCH);
                    *delta = MouseScrollDelta::LineDelta(x as f32, y as f32);
                }
            }
            _ => {}
        }
        vec![event]
    }
}

impl ApplicationHandler<Notification> for Page {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((simulation, on_ready)) = self.waiting.take() else { return };
        let problem = match self.open_window(event_loop) {
            Ok(window) => {
                let Running { drawings, viewer, .. } = &mut *self.running.borrow_mut();
                *viewer =
                    Some(Viewer::new(window, simulation, None, drawings.clone(), Theme::Dark));
                JsValue::UNDEFINED
            }
            Err(error) => JsError::new(&error.to_string()).into(),
        };
        on_ready.call1(&JsValue::UNDEFINED, &problem).unwrap_throw();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Notification) {
        self.running.borrow_mut().viewer.iter_mut().for_each(Viewer::invalidate);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let events = self.as_on_a_desktop(event);
        let Some(viewer) = &mut self.running.borrow_mut().viewer else { return };
        // A page does not quit.
        if let Err(error) = events.into_iter().try_for_each(|it| viewer.handle(it).map(drop)) {
            wasm_bindgen::throw_str(&error.to_string());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Running { stepper, viewer: Some(viewer), .. } = &mut *self.running.borrow_mut() else {
            return;
        };
        // First, since it tells the simulation whether the tab can be seen.
        let next_frame = viewer.schedule();
        if let Some(tick) = stepper.take_turn() {
            viewer.perform(Action::command(Command::Seek(SeekTarget::To(tick))));
            viewer.perform(Action::Warn(
                "The run is paused, since a tick takes over a second here. The desktop program can go on with it",
            ));
        }
        let wake = next_frame.into_iter().chain(stepper.next_turn()).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
