//! The files that a window saves and opens. It saves under a number, whole or not at all, and
//! never over another file.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use super::file_watch::{FileWatch, check_is_file};
use super::messages;
use super::picture::write_png;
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
        let name = save_numbered(Path::new("."), "toml", |out| out.write_all(text.as_bytes()))?;
        drawings.note_saved(&*scene.params);
        note_recent(name.as_ref());
        Ok(name)
    };
    outcome("run", save())
}

pub fn save_picture(picture: Result<Picture, Box<dyn Error>>) -> Message {
    let save = |picture| Ok(save_numbered(Path::new("."), "png", |out| write_png(&picture, out))?);
    outcome("picture", picture.and_then(save))
}

pub fn save_gif(bytes: Result<Vec<u8>, Box<dyn Error>>) -> Message {
    let save =
        |bytes: Vec<u8>| Ok(save_numbered(Path::new("."), "gif", |out| out.write_all(&bytes))?);
    outcome("GIF", bytes.and_then(save))
}

fn outcome(what: &str, saved: Result<String, Box<dyn Error>>) -> Message {
    match saved {
        Ok(name) => Message::note(format!("Saved {name}")),
        Err(error) => Message::warning(format!("The {what} was not saved: {error}")),
    }
}

/// Returns the name: the first of steerlab-1, steerlab-2 and so on that `folder` lacks.
pub fn save_numbered(
    folder: &Path,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    // Made by hand, since a temporary file would be readable by its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut out = BufWriter::new(draft.as_file_mut());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    let mut number = 1_u64;
    loop {
        let name = format!("steerlab-{number}.{extension}");
        match draft.persist_noclobber(folder.join(&name)) {
            Ok(_) => return Ok(name),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failed) => return Err(failed.error),
        }
        number += 1;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_takes_a_free_number_and_one_that_fails_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("steerlab-1.toml"), "somebody's").unwrap();
        let save = |outcome: io::Result<()>| {
            save_numbered(folder.path(), "toml", |out| out.write_all(&[b'x'; 50_000]).and(outcome))
        };
        assert!(save(Err(io::ErrorKind::StorageFull.into())).is_err());
        assert_eq!(save(Ok(())).unwrap(), "steerlab-2.toml");
        let files = fs::read_dir(folder.path()).unwrap();
        let mut sizes = Vec::from_iter(files.map(|file| file.unwrap().metadata().unwrap().len()));
        sizes.sort();
        assert_eq!(sizes, [10, 50_000]);
    }
}
