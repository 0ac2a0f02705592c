//! What a key, the mouse or the panel can ask of the window.

use crate::sim::{Command, Input};

pub enum Action {
    Send(Input),
    ResetView,
    ToggleFollowing,
    TogglePanel,
    ToggleHelp,
    ToggleFullScreen,
    SavePicture,
    SaveRun,
    Warn(&'static str),
    Quit,
}

impl Action {
    pub fn command(command: Command) -> Self {
        Self::Send(Input::Command(command))
    }
}
