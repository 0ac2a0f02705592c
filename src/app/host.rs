//! What a desktop gives a window: a folder to save in, and threads. A page has `page/host.rs` in
//! its place.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// A page offers no GPU, no folders and none of the browser's own keys.
pub const IS_PAGE: bool = false;

/// Where [`save`] puts a file.
pub const SAVES_IN: &str = "in the current folder";

/// Returns the name that it was given.
pub fn save(
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    save_numbered(Path::new("."), extension, write)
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

/// For background work that needs an answer from the simulation. Here it can wait for that.
pub fn poll<T>(answer: &Receiver<T>) -> Result<T, TryRecvError> {
    Ok(answer.recv()?)
}

/// Makes items while the window goes on drawing.
pub struct Background<T>(Receiver<T>);

impl<T: Send + 'static> Background<T> {
    /// Each step should be short, and gives an item or `None`.
    pub fn start(
        name: &str,
        steps: impl Iterator<Item = Option<T>> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, items) = mpsc::sync_channel(2);
        let work = move || steps.flatten().try_for_each(|item| sender.send(item).ok());
        thread::Builder::new().name(name.into()).spawn(work).map(|_| Self(items))
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        self.0.try_recv()
    }

    /// Waits for the next. `None` after the last.
    pub fn recv(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
