//! Joins egui to a window, and keeps what is open in it.

use std::mem::take;
use std::path::PathBuf;

use egui::{Context, Event, FullOutput, RawInput, ViewportId, pos2};
use glam::{UVec2, Vec2};
use web_time::Instant;
use winit::event::WindowEvent;
use winit::window::Window;

use super::menu::Menu;
use super::panel::Panel;
use super::stage::Stages;
use super::state::WindowState;
use super::style::{CORAL, GOLD, TEXT};
use super::{MIN_POINT, bands, bar, caption, card, help, stage, texts};
use crate::app::action::Action;
use crate::app::compose::Screen;
use crate::app::editor::editable;
use crate::gl::render::GlWindow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Examples,
}

/// All that is in a window, without the window.
#[derive(Default)]
pub struct Contents {
    pub dialog: Option<Dialog>,
    /// `None` until it is first toggled or drawn.
    wants_panel: Option<bool>,
    panel: Panel,
    menu: Menu,
}

impl Contents {
    pub(super) fn show(
        &mut self,
        context: &Context,
        state: WindowState,
        actions: &mut Vec<Action>,
    ) -> Stages {
        let (report, frame) = (state.report, &state.report.frame);
        // Tracks open with the panel, since it has their timeline.
        let lab =
            report.lab.as_ref().filter(|lab| *self.wants_panel.get_or_insert(lab.kind.is_tracks()));
        bar::show(context, state, lab.is_some(), actions);
        lab.into_iter().for_each(|lab| self.panel.show(context, lab, state, actions));
        self.panel.end_frame();
        caption::show(context, report, Some(state));
        bar::show_tools(context, state, actions);
        bands::show(context, frame);
        let needs_room = lab.is_some() || editable(report).and(state.tool).is_some();
        card::show(context, frame, if needs_room { card::Part::Scores } else { card::Part::All });
        let stages = stage::show(context, frame);

        let message =
            state.message.map(|it| (&it.text[..], if it.is_warning { CORAL } else { TEXT }));
        let standing =
            [frame.caption.warning.as_deref().zip(Some(CORAL)), state.slow_work.zip(Some(GOLD))];
        caption::show_messages(
            context,
            stages.room,
            standing.into_iter().chain([message]).flatten(),
        );
        let stays_open = match self.dialog {
            Some(Dialog::Help) => help::show(context, report),
            Some(Dialog::Examples) => {
                report.status.has_lab && self.menu.show(context, state, actions)
            }
            None => true,
        };
        if !stays_open {
            self.dialog = None;
            context.request_repaint();
        }
        stages
    }
}

pub struct WindowUi {
    egui: egui_winit::State,
    began: Instant,
    contents: Contents,
    /// The stage's room in pixels from the top left, as last drawn.
    room: egui::Rect,
    stale_at: Option<Instant>,
    texts_file: Option<PathBuf>,
}

impl WindowUi {
    pub fn new(window: &Window) -> Self {
        Self {
            egui: egui_winit::State::new(
                super::context(),
                ViewportId::ROOT,
                window,
                None,
                None,
                None,
            ),
            began: Instant::now(),
            contents: Contents::default(),
            room: egui::Rect::EVERYTHING,
            stale_at: None,
            texts_file: std::env::var_os(texts::VARIABLE).map(PathBuf::from),
        }
    }

    /// For a new OpenGL context. egui sends a texture only once, so it begins afresh.
    pub fn renew_textures(&mut self, window: &Window) {
        let contents = Contents { menu: Menu::default(), ..take(&mut self.contents) };
        *self = Self { contents, ..Self::new(window) };
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.contents.dialog
    }

    /// `None` closes whichever is open.
    pub fn open(&mut self, dialog: Option<Dialog>) {
        self.contents.dialog = dialog;
        self.contents.menu.reset();
    }

    pub fn open_files(&mut self) {
        self.open(Some(Dialog::Examples));
        self.contents.menu.show_files();
    }

    pub fn has_panel(&self) -> bool {
        self.contents.wants_panel == Some(true)
    }

    /// It does nothing during a drag, since a hidden panel would miss the release.
    pub fn toggle_panel(&mut self) {
        self.contents.wants_panel =
            Some(self.has_panel() ^ self.egui.egui_ctx().dragged_id().is_none());
    }

    /// When it wants to be drawn again without any input, as for a tooltip.
    pub fn stale_at(&self) -> Option<Instant> {
        self.stale_at
    }

    /// Passes an event to egui, and says whether it was meant for that and not for the stage. `mouse`
    /// is where the mouse was, from the top left.
    ///
    /// egui would keep every key once anything had been clicked. So it is given none, unless a
    /// field has been opened for typing.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent, mouse: Vec2) -> bool {
        let is_key = matches!(event, WindowEvent::KeyboardInput { .. });
        if is_key && !self.contents.panel.is_typing() {
            return false;
        }
        let _ = self.egui.on_window_event(window, event);
        let is_over = |x: f32, y: f32| self.dialog().is_some() || !self.room.contains(pos2(x, y));
        let enters = matches!(event, WindowEvent::CursorMoved { position, .. } if is_over(position.x as f32, position.y as f32));
        is_key || enters || is_over(mouse.x, mouse.y) || self.egui.egui_ctx().is_using_pointer()
    }

    /// Lays it out for a window of `size` pixels, and returns what has been asked for in it.
    pub fn update(
        &mut self,
        window: &GlWindow,
        size: UVec2,
        state: WindowState,
    ) -> (Screen, Vec<Action>) {
        let scale_factor = window.window().scale_factor() as f32;
        let (point, context) = (super::point(size, scale_factor), self.egui.egui_ctx().clone());
        context.options_mut(|options| options.zoom_factor = point.max(MIN_POINT) / scale_factor);
        if self.dialog() == Some(Dialog::Examples) {
            self.contents.menu.draw_next_picture(&context, window.renderer());
        }

        // By hand, since egui-winit would ask the X server for the size on every frame.
        let mut input = self.egui.egui_input_mut().take();
        super::set_size(&mut input, size, point, scale_factor);
        input.time = Some(self.began.elapsed().as_secs_f64());
        let events = take(&mut input.events);

        // A slider misses a tap that begins and ends in one pass, as any does when frames are slow.
        let batches = events.split_inclusive(|event| matches!(event, Event::PointerButton { .. }));
        let (mut output, mut actions, mut stages) =
            (FullOutput::default(), Vec::new(), Stages::default());
        for batch in batches.chain(events.is_empty().then_some(&[][..])) {
            let input = RawInput { events: batch.to_vec(), ..input.clone() };
            output.append(
                context.run(input, |context| {
                    stages = self.contents.show(context, state, &mut actions)
                }),
            );
        }
        self.egui.handle_platform_output(window.window(), take(&mut output.platform_output));

        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        self.stale_at = delay.and_then(|delay| Instant::now().checked_add(delay));
        self.room = stages.room * point;
        self.texts_file.iter().for_each(|path| _ = texts::write(path, &output.shapes, point));
        (
            super::screen(
                &context,
                output,
                &state.report.frame,
                stages,
                (size, point),
                state.figure.style.theme,
            ),
            actions,
        )
    }
}
