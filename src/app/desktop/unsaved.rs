//! Drawings that were not saved when a window closed. They are kept in the user's state
//! folder, and the next window offers them.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::app::files::state_folder;
use crate::app::host::save_numbered;
use crate::app::messages;
use crate::lab::scenario::{Detail, Scenario};
use crate::lab::sim::Message;

/// This file is there while the newest drawing has yet to be offered.
const NOT_OFFERED: &str = "not-offered";

pub fn keep(scene: &Scenario) {
    let save = |folder: PathBuf| {
        let text = scene.to_file(Detail::Bare)?;
        fs::create_dir_all(&folder)?;
        let name = save_numbered(&folder, "toml", |out| out.write_all(text.as_bytes()))?;
        io::Result::Ok(folder.join(name))
    };
    let kept = state_folder()
        .and_then(save)
        .and_then(|path| fs::write(path.with_file_name(NOT_OFFERED), "").map(|()| path));
    // The current folder is the last resort.
    match kept.or_else(|_| save(".".into())) {
        Ok(path) => {
            _ = writeln!(io::stderr(), "note: your unsaved drawing is kept in {}", path.display())
        }
        Err(error) => messages::log(&Message::warning(format!(
            "Your unsaved drawing could not be kept: {error}"
        ))),
    }
}

/// What to say as a window opens, if a drawing has been kept since the last one did.
pub fn offer() -> Option<Message> {
    fs::remove_file(state_folder().ok()?.join(NOT_OFFERED)).ok()?;
    Some(Message::note(
        "The last window closed on an unsaved drawing. It is in Examples, under Open a file".into(),
    ))
}
