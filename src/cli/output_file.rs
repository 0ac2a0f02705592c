//! A file that a command writes. It appears whole or not at all, so a failed run destroys nothing.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::failure::Failure;
use crate::text::input::InputError;

/// An output's flag, and its path if it was asked for.
pub type NamedPath<'a> = (&'a str, Option<&'a Path>);

/// Refuses an output that is also an input or another output.
pub fn check_distinct<'a>(
    inputs: impl Iterator<Item = &'a Path>,
    outputs: &[NamedPath],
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

/// Renames `files` into place, unless the command's report could not be printed. A reader that has
/// closed its pipe is no such failure.
pub fn finish_after(
    reported: Result<(), Failure>,
    files: impl IntoIterator<Item = OutputFile>,
) -> Result<(), Failure> {
    if matches!(reported, Ok(()) | Err(Failure::BrokenPipe)) {
        files.into_iter().try_for_each(OutputFile::finish)?;
    }
    reported
}

pub struct OutputFile {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Temporary(AtomicWriteFile),
    /// A pipe or a device, which must be written to rather than replaced.
    Stream(File),
}

impl OutputFile {
    /// Call it before the long work, so that a path that cannot be written fails at once.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Also for a file, since renaming over one would get round its being read-only.
        let open = || File::options().append(true).open(path);
        let sink = if is_stream(path) {
            Sink::Stream(open()?)
        } else {
            path.exists().then(open).transpose()?;
            Sink::Temporary(AtomicWriteFile::options().read(true).open(resolve(path))?)
        };
        Ok(Self { path: path.into(), sink })
    }

    /// Renames it into place.
    pub fn finish(self) -> Result<(), Failure> {
        let Sink::Temporary(temporary) = self.sink else { return Ok(()) };
        temporary.commit().map_err(Failure::writing_to(&self.path))
    }

    /// For an incomplete table, which must not replace an older file. Returns the path that it got.
    pub fn finish_without_replacing(mut self) -> Result<PathBuf, Failure> {
        let path = self.path.clone();
        if matches!(self.sink, Sink::Stream(_)) || !path.exists() {
            return self.finish().map(|()| path);
        }
        let name = |number: u64| path.with_extension(format!("partial-{number}.csv"));
        let beside = (1..).map(name).find(|name| !name.exists()).unwrap_or_default();
        let mut copy = || {
            let mut copy = Self::create(&beside)?;
            self.file().rewind()?;
            io::copy(self.file(), &mut copy).map(|_| copy)
        };
        copy().map_err(Failure::writing_to(&beside))?.finish()?;
        Ok(beside)
    }

    fn file(&mut self) -> &mut File {
        match &mut self.sink {
            Sink::Temporary(temporary) => temporary.as_file_mut(),
            Sink::Stream(file) => file,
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
