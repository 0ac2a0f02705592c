//! The files that can be read in a page: those that the user has picked or dropped together.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

thread_local! {
    /// By name alone, since a browser does not tell their folders.
    static FILES: RefCell<HashMap<OsString, Rc<[u8]>>> = RefCell::default();
}

pub fn add(name: &str, bytes: &[u8]) {
    FILES.with_borrow_mut(|files| files.insert(name.into(), bytes.into()));
}

pub fn is_file(path: &Path) -> bool {
    open(path).is_ok()
}

/// With its length in bytes.
pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    let bytes = FILES.with_borrow(|files| files.get(path.file_name()?).cloned());
    let bytes = bytes.ok_or_else(|| io::Error::other("pick or drop it together with the map"))?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}
