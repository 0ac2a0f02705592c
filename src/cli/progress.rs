//! Signs of life during long work.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that counts `unit`s. It shows only on a terminal, and clears itself when dropped.
pub fn bar(unit: &'static str, total: u64) -> ProgressBar {
    let template = "{bar:40} {prefix} {human_pos} of {human_len}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_prefix(unit)
}

/// The same for work of no known length. Its message follows `doing`.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix} {msg}");
    let spinner = ProgressBar::new_spinner().with_prefix(doing);
    spinner.set_style(style.expect("the template is well formed"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
