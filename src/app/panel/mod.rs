//! The side panel. This file joins egui to the window, and the others say what is on the panel.

mod contents;
mod context;
mod decisions;
mod field;
mod inspector;
mod mix;
mod parameter;
mod parameters;
mod plan;
mod plots;
mod rules;
mod scale;
mod setup;
mod style;
mod timeline;

use std::mem::take;
use std::time::Instant;

use egui::{Context, Event, RawInput, ViewportId};
use glam::{UVec2, Vec2};
use winit::event::WindowEvent;
use winit::window::Window;

use contents::Contents;
pub use context::ViewState;

use super::action::Action;
use super::hud::{self, STRIP_HEIGHT};
use crate::gl::render::{GlWindow, PanelPicture, RenderError};

/// In points.
const WIDTH: f32 = 330.0;
/// egui cannot draw smaller.
const MIN_POINT: f32 = 0.125;

pub struct Panel {
    egui: egui_winit::State,
    began: Instant,
    /// `None` until it is first toggled or drawn.
    is_wanted: Option<bool>,
    contents: Contents,
    /// As last drawn.
    picture: Option<PanelPicture>,
    stale_at: Option<Instant>,
}

impl Panel {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        style::apply(&context);
        Self {
            egui: egui_winit::State::new(context, ViewportId::ROOT, window, None, None, None),
            began: Instant::now(),
            is_wanted: None,
            contents: Contents::default(),
            picture: None,
            stale_at: None,
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.is_wanted == Some(true)
    }

    /// It does nothing during a drag, since a hidden panel would miss the release.
    pub fn toggle(&mut self) {
        self.is_wanted = Some(self.is_wanted() ^ !self.egui.egui_ctx().is_using_pointer());
    }

    pub fn picture(&self) -> Option<&PanelPicture> {
        self.picture.as_ref()
    }

    /// When egui wants to be drawn again without any input, as for a tooltip.
    pub fn stale_at(&self) -> Option<Instant> {
        self.stale_at
    }

    /// Passes an event to egui, and says whether it was meant for the panel. `mouse` is where the
    /// mouse was, from the top left.
    ///
    /// egui would keep every key once anything had been clicked. So it is given none, unless a
    /// field has been opened for typing.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent, mouse: Vec2) -> bool {
        let Some(picture) = &self.picture else {
            // Focus and modifiers are lasting state, so egui needs them even while the panel is
            // hidden.
            if matches!(event, WindowEvent::Focused(_) | WindowEvent::ModifiersChanged(_)) {
                let _ = self.egui.on_window_event(window, event);
                self.egui.egui_input_mut().events.clear();
            }
            return false;
        };
        let is_key = matches!(event, WindowEvent::KeyboardInput { .. });
        if is_key && !self.contents.is_typing() {
            return false;
        }
        let _ = self.egui.on_window_event(window, event);
        let is_over =
            |at: Vec2| at.x >= picture.left as f32 && at.y >= STRIP_HEIGHT * picture.point;
        let enters = matches!(event, WindowEvent::CursorMoved { position, .. } if is_over(Vec2::new(position.x as f32, position.y as f32)));
        is_key || enters || is_over(mouse) || self.egui.egui_ctx().is_using_pointer()
    }

    /// Lays it out for a window of `size` pixels, and returns what has been asked for on it.
    pub fn update(
        &mut self,
        window: &GlWindow,
        size: UVec2,
        view_state: ViewState,
    ) -> Result<Vec<Action>, RenderError> {
        // Tracks open with it, since it has their timeline.
        let lab = view_state.report.lab.as_ref();
        let Some(lab) = lab.filter(|lab| *self.is_wanted.get_or_insert(lab.kind.is_tracks()))
        else {
            (self.picture, self.stale_at) = (None, None);
            return Ok(Vec::new());
        };
        let scale_factor = window.window().scale_factor() as f32;
        let point = hud::point(size, scale_factor).max(MIN_POINT);
        let left = size.x.saturating_sub((WIDTH * point).round() as u32);

        // By hand, since egui-winit would ask the X server for the size on every frame.
        let mut input = self.egui.egui_input_mut().take();
        let events = take(&mut input.events);
        let points = size.as_vec2() / point;
        input.screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
        input.time = Some(self.began.elapsed().as_secs_f64());
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(scale_factor);

        let context = self.egui.egui_ctx().clone();
        context.options_mut(|options| options.zoom_factor = point / scale_factor);
        let mut actions = Vec::new();
        let mut pass = |events: &[Event]| {
            let input = RawInput { events: events.to_vec(), ..input.clone() };
            let mut output = context
                .run(input, |context| self.contents.show(context, lab, view_state, &mut actions));
            self.egui.handle_platform_output(window.window(), take(&mut output.platform_output));
            window.renderer().upload_panel(take(&mut output.textures_delta)).map(|()| output)
        };
        // A slider misses a tap that begins and ends in one pass, as any does when frames are slow.
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let mut batches = events.split_inclusive(is_button);
        let last = batches.next_back().unwrap_or_default();
        batches.try_for_each(|batch| pass(batch).map(drop))?;
        let output = pass(last)?;

        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        self.stale_at = delay.and_then(|delay| Instant::now().checked_add(delay));
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        self.picture = Some(PanelPicture { primitives, point: output.pixels_per_point, left });
        Ok(actions)
    }
}
