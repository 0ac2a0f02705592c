//! The files that a window saves and opens. It saves under a number, whole or not at all, and
//! never over another file.

use std::cmp::Reverse;
use std::error::Error;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::SystemTime;

use super::file_watch::{FileWatch, check_is_file};
use super::picture::write_png;
use super::{host, messages};
use crate::gl::render::Picture;
use crate::lab::scenario::{Detail, Request, Scenario};
use crate::lab::sim::{Drawings, Message};
use crate::text::input::InputError;

const MAX_RECENT: usize = 8;
const RECENT_FILE: &str = "recent.json";

/// The runs to save that the simulation thread has not yet sent.
pub struct PendingSaves {
    runs: Vec<(Saved, Receiver<Scenario>)>,
    drawings: Drawings,
}

#[derive(Clone, Copy)]
pub enum Saved {
    /// All that has happened, to be played again.
    Run,
    /// The parameters as they now are, to start from.
    Setup,
}

impl PendingSaves {
    /// It tells `drawings` of what has been saved.
    pub fn new(drawings: Drawings) -> Self {
        Self { runs: Vec::new(), drawings }
    }

    pub fn add(&mut self, what: Saved, run: Receiver<Scenario>) {
        self.runs.push((what, run));
    }

    /// Saves the runs that have arrived, and returns the message about the last.
    pub fn poll(&mut self) -> Option<Message> {
        let mut outcome = None;
        self.runs.retain(|(what, run)| match run.try_recv() {
            Err(TryRecvError::Empty) => true,
            answer => {
                outcome = Some(save_run(*what, answer.ok(), &self.drawings));
                false
            }
        });
        outcome
    }

    /// Waits for the rest and saves them, after the window has closed.
    pub fn finish(self) {
        for (what, run) in self.runs {
            messages::log(&save_run(what, run.recv().ok(), &self.drawings));
        }
    }
}

fn save_run(what: Saved, run: Option<Scenario>, drawings: &Drawings) -> Message {
    let save = || {
        let run = run.ok_or("a comparison cannot be saved")?;
        let scene = run.clone().with_events_applied();
        let text = match what {
            Saved::Run => run.to_file(Detail::WithHelp)?,
            Saved::Setup => scene.to_file(Detail::Bare)?,
        };
        let name = host::save("toml", |out| out.write_all(text.as_bytes()))?;
        drawings.note_saved(&*scene.params);
        note_recent(name.as_ref());
        Ok(name)
    };
    outcome("run", save())
}

pub fn save_picture(picture: Result<Picture, Box<dyn Error>>) -> Message {
    let save = |picture| Ok(host::save("png", |out| write_png(&picture, out))?);
    outcome("picture", picture.and_then(save))
}

pub fn save_gif(bytes: Result<Vec<u8>, Box<dyn Error>>) -> Message {
    let save = |bytes: Vec<u8>| Ok(host::save("gif", |out| out.write_all(&bytes))?);
    outcome("GIF", bytes.and_then(save))
}

fn outcome(what: &str, saved: Result<String, Box<dyn Error>>) -> Message {
    match saved {
        Ok(name) => Message::note(format!("Saved {name}")),
        Err(error) => Message::warning(format!("The {what} was not saved: {error}")),
    }
}

pub fn open(path: PathBuf) -> Result<(Scenario, Option<FileWatch>), InputError> {
    check_is_file(&path)?;
    let request = Request { what: path, ..Request::default() };
    let scenario = Scenario::load(&request)?;
    let watch = FileWatch::new(request, &scenario);
    Ok((scenario, watch))
}

/// Where a window keeps what the next one should know. Only Linux has a folder for state.
pub fn state_folder() -> io::Result<PathBuf> {
    let base = dirs::state_dir().or_else(dirs::data_local_dir);
    Ok(base.ok_or_else(|| io::Error::other("there is no home folder"))?.join("steerlab"))
}

/// The files that windows have lately opened or saved, and that are still there, the latest first.
pub fn recent() -> Vec<PathBuf> {
    let read =
        || io::Result::Ok(serde_json::from_slice(&fs::read(state_folder()?.join(RECENT_FILE))?)?);
    let paths: Vec<PathBuf> = read().unwrap_or_default();
    paths.into_iter().take(MAX_RECENT).filter(|it| it.is_file()).collect()
}

/// The list is only a convenience, so nothing is said if it cannot be written.
pub fn note_recent(path: &Path) {
    let write = || {
        let (folder, path) = (state_folder()?, std::path::absolute(path)?);
        let older = recent().into_iter().filter(|it| *it != path);
        let list = serde_json::to_vec(&Vec::from_iter([path.clone()].into_iter().chain(older)))?;
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(RECENT_FILE), list)
    };
    _ = write();
}

/// The drawings that windows have closed on, the newest first.
pub fn unsaved_drawings() -> Vec<PathBuf> {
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
