//! What a key, the mouse or the panel can ask of the window.

use crate::lab::sim::{Command, Input};
use crate::scenes::{Gesture, Tool};

/// A key that is shown, or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Digit(u8),
    NextPreset,
    Help,
    Panel,
    Gallery,
    Edit,
    Lesson,
    Original,
    // The rest are only buttons, with no key of their own.
    Preset(usize),
    Tool(Tool),
    Switch(usize),
    Undo,
    SaveScene,
}

pub enum Action {
    Send(Input),
    /// By this many notches of the wheel.
    Zoom(f32),
    ResetView,
    ToggleFollowing,
    TogglePanel,
    ToggleHelp,
    ToggleFullScreen,
    ToggleEditor,
    ToggleDevice,
    ChooseTool(Tool),
    NextTool,
    /// What is under the mouse, if the editor is open.
    Erase,
    SavePicture,
    /// Marks the start of a GIF, or saves it.
    MarkGif,
    CancelGif,
    SaveScene,
    SaveRun,
    Warn(&'static str),
    /// The next older of the drawings that earlier windows left unsaved.
    OpenUnsaved,
    /// Closes what is open, or else quits.
    Escape,
    Quit,
}

impl Action {
    /// What a key that is shown does, whether it is pressed or clicked.
    pub fn of(key: Key, has_shift: bool) -> Self {
        match key {
            Key::Digit(digit) if has_shift => Self::Send(Input::Gesture(Gesture::Toggle(digit))),
            Key::Digit(digit) => Self::Send(Input::Gesture(Gesture::Choose(digit))),
            Key::NextPreset => Self::command(Command::NextPreset),
            Key::Help => Self::ToggleHelp,
            Key::Panel => Self::TogglePanel,
            Key::Gallery => Self::command(Command::NextExample),
            Key::Lesson => Self::command(Command::NextLesson),
            Key::Original => Self::command(Command::ToggleOriginal),
            Key::Edit => Self::ToggleEditor,
            Key::Preset(index) => Self::command(Command::Preset(index)),
            Key::Tool(tool) => Self::ChooseTool(tool),
            Key::Switch(index) => Self::Send(Input::Gesture(Gesture::Switch(index))),
            Key::Undo => Self::command(Command::Undo),
            Key::SaveScene => Self::SaveScene,
        }
    }

    pub fn command(command: Command) -> Self {
        Self::Send(Input::Command(command))
    }
}
