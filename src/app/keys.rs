//! What the keys do. They go by position, so WASD is a cluster on every keyboard layout.

use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use super::action::Action;
use crate::lab::sim::{Command, Direction, Input, SearchMove, SeekTarget};
use crate::model::event::Key;

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// W and the up arrow mean the same, and letting go of one must not cancel the other.
    held: Vec<KeyCode>,
}

impl Keyboard {
    /// `is_ignored` is set for a press that went into a field, or that winit synthesised on a
    /// change of focus.
    pub fn handle(&mut self, event: &KeyEvent, is_ignored: bool) -> Option<Action> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            let index = self.held.iter().position(|&held| held == code)?;
            self.held.remove(index);
            return Some(self.holding());
        }
        if self.has_command() && !is_ignored && !event.repeat {
            return match code {
                KeyCode::KeyS if self.modifiers.shift_key() => Some(Action::SaveSetup),
                KeyCode::KeyS => Some(Action::SaveRun),
                KeyCode::KeyO => Some(Action::ShowFiles),
                KeyCode::KeyZ => Some(Action::command(Command::Undo)),
                _ => None,
            };
        }
        // With these, any other key is a shortcut of the desktop's.
        let shortcut = ModifiersState::CONTROL | ModifiersState::ALT | ModifiersState::SUPER;
        if is_ignored || self.modifiers.intersects(shortcut) {
            return None;
        }
        if direction(code).is_some() && !self.held.contains(&code) {
            self.held.push(code);
            return Some(self.holding());
        }
        // Holding a toggle must not make it flicker.
        let action = self.action(code)?;
        use Command::{Faster, GoToDecision, Seek, Slower, Step, StepSearch};
        let repeats = matches!(
            action,
            Action::Send(Input::Command(
                Step | StepSearch(_) | Seek(_) | GoToDecision(_) | Slower | Faster
            )) | Action::Zoom(_)
        );
        (repeats || !event.repeat).then_some(action)
    }

    /// Whether Ctrl or Cmd is down.
    pub fn has_command(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }

    /// Call it when the focus is lost, since no key release is then reported.
    pub fn release_all(&mut self) -> Option<Action> {
        (!std::mem::take(&mut self.held).is_empty()).then(|| self.holding())
    }

    fn holding(&self) -> Action {
        Action::Send(Input::Hold(self.held.iter().copied().filter_map(direction).collect()))
    }

    fn action(&self, code: KeyCode) -> Option<Action> {
        if let Some(digit) = digit(code) {
            return Some(Action::number_key(digit, self.modifiers.shift_key()));
        }
        let command = Action::command;
        let leap =
            |way: f64| command(Command::Seek(SeekTarget::Seconds(way * SeekTarget::SKIP_SECONDS)));
        Some(match code {
            KeyCode::Space => command(Command::TogglePause),
            KeyCode::Comma if self.modifiers.shift_key() => leap(-1.0),
            KeyCode::Period if self.modifiers.shift_key() => leap(1.0),
            KeyCode::Comma => command(Command::Seek(SeekTarget::Ticks(-1))),
            KeyCode::Period => command(Command::Step),
            KeyCode::Minus | KeyCode::NumpadSubtract => command(Command::Slower),
            KeyCode::Equal | KeyCode::NumpadAdd => command(Command::Faster),
            KeyCode::KeyJ | KeyCode::PageUp => command(Command::GoToDecision(Direction::Back)),
            KeyCode::KeyK | KeyCode::PageDown => command(Command::GoToDecision(Direction::On)),
            KeyCode::KeyI => command(Command::TogglePauseOnDecisions),
            KeyCode::KeyQ if self.modifiers.shift_key() => {
                command(Command::StepSearch(SearchMove::By(-1)))
            }
            KeyCode::KeyQ => command(Command::StepSearch(SearchMove::By(1))),
            KeyCode::KeyB => command(Command::ShowFuture),
            KeyCode::KeyY => command(Command::ToggleOriginal),
            KeyCode::KeyL => command(Command::NextLesson),
            KeyCode::KeyR => command(Command::Restart),
            KeyCode::KeyN => command(Command::NewSeed),
            KeyCode::KeyO => command(Command::NextPreset),
            KeyCode::KeyV => command(Command::ToggleOverlays),
            KeyCode::KeyP => Action::TogglePanel,
            KeyCode::KeyH => Action::ToggleHelp,
            KeyCode::Tab => Action::ToggleExamples,
            KeyCode::KeyG => command(Command::NextExample),
            KeyCode::KeyE => Action::ToggleEditor,
            KeyCode::KeyU => Action::ToggleDevice,
            KeyCode::KeyT => Action::NextTool,
            KeyCode::KeyX | KeyCode::Delete => Action::Erase,
            KeyCode::KeyF => Action::ToggleFollowing,
            KeyCode::Backspace => command(Command::Undo),
            KeyCode::BracketLeft => Action::Zoom(-1.0),
            KeyCode::BracketRight => Action::Zoom(1.0),
            // Laptops lack the second of each pair, or the desktop takes it.
            KeyCode::KeyZ | KeyCode::Home => Action::ResetView,
            KeyCode::KeyM | KeyCode::F11 => Action::ToggleFullScreen,
            KeyCode::KeyC if self.modifiers.shift_key() => Action::MarkGif,
            KeyCode::KeyC | KeyCode::F12 => Action::SavePicture,
            KeyCode::Escape => Action::Escape,
            _ => return None,
        })
    }
}

fn direction(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::KeyW | KeyCode::ArrowUp => Some(Key::Up),
        KeyCode::KeyA | KeyCode::ArrowLeft => Some(Key::Left),
        KeyCode::KeyS | KeyCode::ArrowDown => Some(Key::Down),
        KeyCode::KeyD | KeyCode::ArrowRight => Some(Key::Right),
        _ => None,
    }
}

fn digit(code: KeyCode) -> Option<u8> {
    use KeyCode::*;
    let row = [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let pad =
        [Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    (0..)
        .zip(row.into_iter().zip(pad))
        .find(|&(_, (row, pad))| code == row || code == pad)
        .map(|(digit, _)| digit)
}
