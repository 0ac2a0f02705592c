//! Reads a user's text file, however their editor or spreadsheet encoded it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;

/// The file's text, with every line ending in `\n`, and without the no-break spaces that come
/// with text pasted from a page.
pub fn read(path: &Path, most_bytes: u64) -> Result<String, InputError> {
    let fail = |problem: String| InputError::at(path.display(), problem);
    let unreadable = |error| fail(format!("cannot read it: {error}"));
    let too_large = || fail(format!("it is larger than the {} MiB allowed", most_bytes >> 20));

    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > most_bytes) {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most_bytes {
        return Err(too_large());
    }

    let mut text = encoding(&bytes).decode(&bytes).0;
    if text.contains('\0') {
        return Err(fail("it is not a text file".into()));
    }
    for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
        // Replacing copies the whole text, and a trace can be very large.
        if text.contains(odd) {
            text = text.replace(odd, plain).into();
        }
    }
    Ok(text.into_owned())
}

/// A byte-order mark, if there is one, overrides this guess.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // Everything that has a meaning to us is ASCII, so a wrong guess spoils only comments.
        _ => WINDOWS_1252,
    }
}
