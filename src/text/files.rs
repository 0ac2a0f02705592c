//! The files that can be read on a desktop. A page has `page_files.rs` in its place.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// With its length in bytes, which is 0 for a pipe or a device.
pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    let file = File::open(path)?;
    let length = file.metadata().map_or(0, |it| it.len());
    Ok((file, length))
}
