//! Our runs against recordings of the originals, and anybody's trace against our rules.
//!
//! The table, the window and the tests all work from the same replays. docs/originals.md says how
//! the recordings were made, and docs/compare.md where the tolerances come from.

mod against;
mod hunt;
mod ours;
mod pacman;
mod replay;
mod show;
mod steering;
mod table;
mod tolerance;

pub use against::Against;
pub use ours::Ours;
pub use show::{Exhibit, Gallery};
pub use table::Table;
pub use tolerance::Tolerance;

use crate::scenario::InputError;
use crate::scenes::{self, SceneInfo};
use table::Section;

pub const NO_FROGGER: &str = "the original needs Unity and was not run, so there is no recording";

/// A program that there are recordings of.
struct Original {
    scene: &'static SceneInfo,
    name: &'static str,
    /// The one that follows it.
    preset: &'static str,
    sections: fn(&Ours, Tolerance) -> Result<Vec<Section>, InputError>,
}

static ORIGINALS: [Original; 3] = [
    Original {
        scene: &scenes::steering::INFO,
        name: "Steering-Behaviours (C++)",
        preset: "original",
        sections: steering::sections,
    },
    Original {
        scene: &scenes::hunt::INFO,
        name: "Caca-e-Cacador (C++)",
        preset: "default",
        sections: hunt::sections,
    },
    Original {
        scene: &scenes::pacman::INFO,
        name: "AI-Steering-Behaviours (Java)",
        preset: "default",
        sections: pacman::sections,
    },
];

/// Runs every comparison that was asked for. `begins` is told each scene's name.
pub fn table(
    ours: &Ours,
    tolerance: Tolerance,
    begins: impl Fn(&'static str),
) -> Result<Table, InputError> {
    let mut table = Table::new(["Original", "Ours"]);
    for Original { scene, name, sections, .. } in ours.originals() {
        begins(scene.name);
        let title = format!("{}, with {}, against {name}", scene.name, ours.describe(scene));
        table.add(title, sections(ours, tolerance)?);
    }
    Ok(table)
}
