//! A file that a command writes. It appears whole or not at all, so a failed run destroys nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::scenario::InputError;

/// An output's flag, and its path if it was asked for.
pub type Named<'a> = (&'a str, Option<&'a Path>);

/// Refuses an output that is also an input or another output.
pub fn check_distinct<'a>(
    inputs: impl Iterator<Item = &'a Path>,
    outputs: &[Named],
) -> Result<(), InputError> {
    let mut taken: Vec<PathBuf> = inputs.filter(|input| input.is_file()).map(resolve).collect();
    for (flag, path) in outputs.iter().filter_map(|&(flag, path)| Some((flag, path?))) {
        let resolved = resolve(path);
        if taken.contains(&resolved) && !is_stream(path) {
            let problem =
                format!("this run already reads or writes {}; choose another name", path.display());
            return Err(InputError::at(flag, problem));
        }
        taken.push(resolved);
    }
    Ok(())
}

pub enum OutputFile {
    Atomic(AtomicWriteFile),
    /// A pipe or a device, which must be written to rather than replaced.
    Stream(File),
}

impl OutputFile {
    /// Call it before the long work, so that a path that cannot be written fails at once.
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return File::options().append(true).open(path).map(Self::Stream);
        }
        if path.exists() {
            // Renaming over a file would get round its being read-only.
            File::options().append(true).open(path)?;
        }
        AtomicWriteFile::open(resolve(path)).map(Self::Atomic)
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Atomic(file) => file.commit(),
            Self::Stream(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Atomic(file) => file.as_file_mut(),
            Self::Stream(file) => file,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// /dev/stdout counts even when it leads to a file, which the shell has open.
fn is_stream(path: &Path) -> bool {
    let descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// With links followed, also for a file that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let in_its_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}
