//! What a key, the mouse or a button can ask of the window.

use std::path::PathBuf;

use super::figure::FigureChoices;
use crate::lab::sim::{Command, Input};
use crate::scenes::{Gesture, ToolSettings};

pub enum Action {
    Send(Input),
    /// By this many notches of the wheel.
    Zoom(f32),
    ResetView,
    ToggleFollowing,
    TogglePanel,
    ToggleHelp,
    ToggleExamples,
    /// Opens that menu on its page of files.
    ShowFiles,
    Open(PathBuf),
    ChooseFigure(FigureChoices),
    ToggleFullScreen,
    ToggleEditor,
    ToggleDevice,
    ChooseTool(ToolSettings),
    /// Drops the corners of a polygon that is not yet closed.
    CancelPolygon,
    NextTool,
    /// What is under the mouse, if the editor is open.
    Erase,
    SavePicture,
    /// Marks the start of a GIF, or saves it.
    MarkGif,
    CancelGif,
    SaveRun,
    /// Only how the run is now set up, with none of its events.
    SaveSetup,
    Warn(&'static str),
    /// Closes what is open, or else quits.
    Escape,
    Quit,
}

impl Action {
    pub fn number_key(digit: u8, has_shift: bool) -> Self {
        Self::Send(Input::Gesture(if has_shift {
            Gesture::Toggle(digit)
        } else {
            Gesture::Choose(digit)
        }))
    }

    pub fn command(command: Command) -> Self {
        Self::Send(Input::Command(command))
    }
}
