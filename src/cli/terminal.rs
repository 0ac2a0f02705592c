//! The terminal: what a command prints, its progress bars, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::Failure;
use super::output_file::NamedPath;
use crate::text::input::Remark;

pub fn print(text: impl Display) -> Result<(), Failure> {
    write_text(io::stdout().lock(), text)
}

/// Prints a report, but to standard error if one of `outputs` has taken standard output.
pub fn report(text: impl Display, outputs: &[NamedPath]) -> Result<(), Failure> {
    if is_taken(outputs) { write_text(io::stderr().lock(), text) } else { print(text) }
}

/// The same, for a comparison. A closed pipe must not turn a difference into a success.
pub fn report_comparison(text: impl Display, outputs: &[NamedPath]) -> Result<(), Failure> {
    match report(text, outputs) {
        Err(Failure::BrokenPipe) => Ok(()),
        printed => printed,
    }
}

/// Whether one of `outputs` is standard output.
pub fn is_taken(outputs: &[NamedPath]) -> bool {
    let mut paths = outputs.iter().filter_map(|&(_, path)| path);
    paths.any(|path| ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path))
}

fn write_text(mut out: impl Write, text: impl Display) -> Result<(), Failure> {
    write!(out, "{text}")
        .and_then(|()| out.flush())
        .map_err(|error| Failure::writing("the output", error))
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn print_diagnostic(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub fn print_remarks(remarks: &[Remark]) {
    for remark in remarks {
        match remark {
            Remark::Note(text) => print_diagnostic("note", text),
            Remark::Warning(text) => print_diagnostic("warning", text),
        }
    }
}

/// A bar that counts `unit`s. It shows only on a terminal, and clears itself when dropped.
pub fn bar(unit: &'static str, total: u64) -> ProgressBar {
    let template = "{bar:40} {prefix} {human_pos} of {human_len}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_prefix(unit)
}

/// A spinner, for work of unknown length. Its message follows `doing`.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix} {msg}");
    let spinner = ProgressBar::new_spinner().with_prefix(doing);
    spinner.set_style(style.expect("the template is well formed"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// A flag that Ctrl-C, a request to end, or the closing of the terminal sets in place of ending the program.
pub fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    for signal in signals {
        signal_hook::flag::register(signal, flag.clone())
            .map_err(|error| io::Error::other(format!("cannot listen for Ctrl-C: {error}")))?;
    }
    Ok(flag)
}
