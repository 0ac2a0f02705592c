//! Our runs against recordings of the originals, and a user's trace against our rules.
//!
//! The table, the window and the tests all work from the same replays. docs/compare.md says how
//! the recordings were made, and where the tolerances come from.

mod against;
mod hunt;
mod hunt_trace;
mod pacman;
mod replay;
mod setup;
mod show;
mod steering;
mod table;

pub use against::TraceCheck;
pub use hunt_trace::check_hunt;
pub use setup::CompareSetup;
pub use setup::NO_FROGGER;
pub use show::{Comparison, ComparisonViewer, Rewindable};
pub use table::Table;
pub use table::Tolerance;

use setup::{ORIGINALS, Original};

use crate::text::input::InputError;

/// Runs every comparison that was asked for. `begins` is told each scene's name.
pub fn table(
    ours: &CompareSetup,
    tolerance: Tolerance,
    begins: impl Fn(&'static str),
) -> Result<Table, InputError> {
    let mut table = Table::new(["Original", "Ours"]);
    let comparisons: [_; ORIGINALS.len()] = [steering::sections, hunt::sections, pacman::sections];
    for (Original { scene, name, .. }, sections) in ORIGINALS.iter().zip(comparisons) {
        if ours.is_about(scene) {
            begins(scene.name);
            let title = format!("{}, with {}, against {name}", scene.name, ours.describe(scene));
            table.add(title, sections(ours, tolerance)?);
        }
    }
    Ok(table)
}
