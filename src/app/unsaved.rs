//! Drawings that were not saved when a window closed. They are kept in the user's state
//! folder, and the next window offers them.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use super::files::{save_numbered, state_folder};
use super::messages;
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

/// The newest first.
pub fn kept_files() -> Vec<PathBuf> {
    let entries = state_folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
    paths.sort_by_cached_key(|path| {
        let changed =
            path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        Reverse((changed, path.as_os_str().len(), path.clone()))
    });
    paths
}
