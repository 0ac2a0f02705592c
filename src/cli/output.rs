//! What a command prints.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::failure::Failure;
use super::output_file::Named;

pub fn print(text: impl Display) -> Result<(), Failure> {
    write_text(io::stdout().lock(), text)
}

/// Prints a report, but to standard error if one of `outputs` has taken standard output.
pub fn report(text: impl Display, outputs: &[Named]) -> Result<(), Failure> {
    let mut paths = outputs.iter().filter_map(|&(_, path)| path);
    if paths.any(|path| ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)) {
        write_text(io::stderr().lock(), text)
    } else {
        print(text)
    }
}

fn write_text(mut out: impl Write, text: impl Display) -> Result<(), Failure> {
    write!(out, "{text}")
        .and_then(|()| out.flush())
        .map_err(|error| Failure::writing("the output", error))
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
pub fn tell(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
