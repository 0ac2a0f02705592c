//! Turns the window's events into actions, and carries those out.

use std::path::PathBuf;

use glam::Vec2;
use winit::event::{MouseButton, WindowEvent};
use winit::window::Fullscreen;

use super::{Viewer, pixels};
use crate::app::action::Action;
use crate::app::files::{self, Saved};
use crate::app::ui::Dialog;
use crate::gl::render::RenderError;
use crate::lab::sim::{Command, Input, Message};
use crate::scenes::Gesture;

pub enum Next {
    Continue,
    Quit,
}

impl Viewer {
    pub fn handle(&mut self, event: WindowEvent) -> Result<Next, RenderError> {
        self.visibility.observe(&event);
        // Windows sends this during a resize too, while the rest of the loop stands still.
        if event == WindowEvent::RedrawRequested {
            self.redraw()?;
            return Ok(Next::Continue);
        }
        let mouse = self.camera_controller.mouse;
        let from_top = mouse.with_y(self.size.y as f32 - mouse.y);
        let is_dragging = self.camera_controller.is_dragging() || self.editor.is_dragging();
        let is_for_ui = self.ui.takes(self.window.window(), &event, from_top) && !is_dragging;
        let follows_mouse = is_dragging || self.editor.settings().is_some();
        let is_idle_move = matches!(event, WindowEvent::CursorMoved { .. }) && !follows_mouse;
        if is_for_ui || !is_idle_move {
            self.invalidate();
        }
        let action = self.interpret(event, is_for_ui);
        Ok(action.map_or(Next::Continue, |action| self.perform(action)))
    }

    /// Of the events meant for egui, only releases are handled here, so that no key or button
    /// sticks.
    fn interpret(&mut self, event: WindowEvent, is_for_ui: bool) -> Option<Action> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Action::Quit),
            WindowEvent::Resized(size) => {
                self.size = pixels(size);
                self.window.window().request_redraw();
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => self.follow_monitor(),
            WindowEvent::Focused(false) => {
                self.camera_controller.release(false);
                self.editor.cancel();
                return self.keyboard.release_all();
            }
            WindowEvent::DroppedFile(path) => return Some(Action::Open(path)),
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                return self.keyboard.handle(&event, is_synthetic || is_for_ui);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let from_top = Vec2::new(position.x as f32, position.y as f32);
                let mouse = from_top.with_y(self.size.y as f32 - from_top.y);
                let action = self.camera_controller.move_to(mouse);
                self.editor.move_to(self.camera_controller.pointer()?);
                return action;
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() && !is_for_ui => {
                return self.press(button);
            }
            WindowEvent::MouseInput { .. } => {
                let has_shift = self.keyboard.modifiers.shift_key();
                return self.camera_controller.release(has_shift).or_else(|| self.editor.release());
            }
            WindowEvent::PinchGesture { delta, .. } => self.camera_controller.pinch(delta as f32),
            WindowEvent::MouseWheel { delta, .. } if !is_for_ui => {
                self.camera_controller.scroll(delta, self.keyboard.has_command())
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, button: MouseButton) -> Option<Action> {
        if button == MouseButton::Left && self.editor.settings().is_some() {
            self.editor.press(self.camera_controller.pointer()?);
            return None;
        }
        self.camera_controller.press(button)
    }

    pub fn perform(&mut self, action: Action) -> Next {
        match action {
            Action::Send(input) => {
                // A key that opens a scene must not do so unseen.
                if matches!(input, Input::Gesture(Gesture::Choose(_)))
                    && self.ui.dialog() == Some(Dialog::Examples)
                {
                    self.ui.open(None);
                }
                self.has_edited |= matches!(input, Input::Edit(_));
                self.simulation.send(input);
            }
            Action::Zoom(notches) => self.camera_controller.zoom(notches),
            Action::ResetView => self.camera_controller.reset(),
            Action::ToggleFollowing => self.toggle_following(),
            Action::TogglePanel => {
                self.ui.toggle_panel();
                self.simulation.send(Input::Command(Command::Plot(self.ui.has_panel())));
            }
            Action::ToggleHelp => self.toggle(Dialog::Help),
            Action::ToggleExamples => self.toggle(Dialog::Examples),
            Action::ShowFiles => self.ui.open_files(),
            Action::Open(path) => self.open(path),
            Action::ChooseFigure(figure) => self.figure = figure,
            Action::ToggleFullScreen => {
                let window = self.window.window();
                window.set_fullscreen(
                    window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                );
            }
            Action::ToggleEditor => self.editor.toggle(),
            Action::ToggleDevice => {
                if self.simulation.latest().is_some_and(|report| report.status.has_lab) {
                    self.toggle_device();
                }
            }
            Action::ChooseTool(tool) => self.editor.choose(Some(tool)),
            Action::CancelPolygon => self.editor.cancel(),
            Action::NextTool => self.editor.next_tool(),
            Action::Erase => {
                let edit = self.camera_controller.pointer().and_then(|it| self.editor.erase(it));
                return edit.map_or(Next::Continue, |input| self.perform(Action::Send(input)));
            }
            Action::SaveSetup => self.saves.add(Saved::Setup, self.simulation.record()),
            Action::SavePicture => {
                let outcome = files::save_picture(self.picture());
                self.messages.show(outcome);
            }
            Action::MarkGif => {
                let message =
                    self.gif.mark(&mut self.simulation, &self.camera_controller, self.figure);
                message.into_iter().for_each(|message| self.messages.show(message));
            }
            Action::CancelGif => self.gif.start = None,
            Action::SaveRun => self.saves.add(Saved::Run, self.simulation.record()),
            Action::Warn(text) => self.messages.show(Message::warning(text.into())),
            Action::Escape => return self.perform(self.escape()),
            Action::Quit => return Next::Quit,
        }
        self.invalidate();
        Next::Continue
    }

    /// What Esc stands for.
    fn escape(&self) -> Action {
        if self.ui.dialog() == Some(Dialog::Help) {
            Action::ToggleHelp
        } else if self.ui.dialog().is_some() {
            Action::ToggleExamples
        } else if self.editor.has_corners() {
            Action::CancelPolygon
        } else if self.editor.settings().is_some() {
            Action::ToggleEditor
        } else if self.ui.has_panel() {
            Action::TogglePanel
        } else {
            Action::Quit
        }
    }

    fn toggle(&mut self, dialog: Dialog) {
        self.ui.open((self.ui.dialog() != Some(dialog)).then_some(dialog));
    }

    /// With no agent selected, it follows agent 0.
    fn toggle_following(&mut self) {
        self.camera_controller.toggle_following();
        let has_no_selection =
            self.simulation.latest().is_none_or(|it| it.frame.inspection.is_none());
        if self.camera_controller.is_following() && has_no_selection {
            self.simulation.send(Input::Command(Command::Select(Some(0))));
        }
    }

    fn open(&mut self, path: PathBuf) {
        let opened = match self.simulation.latest() {
            Some(report) if !report.status.has_lab => {
                Err("this window cannot open a scenario".to_owned())
            }
            _ => files::open(path).map_err(|error| error.to_string()),
        };
        match opened {
            Ok((scenario, watch)) => {
                watch.iter().for_each(|it| files::note_recent(it.path()));
                self.watch = watch;
                self.simulation.send(Input::Open(scenario.into()));
            }
            Err(problem) => self.messages.show(Message::warning(format!("Not opened: {problem}"))),
        }
    }
}
