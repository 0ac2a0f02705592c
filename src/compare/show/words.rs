//! What all the pictures of comparisons say in the same way.

use crate::compare::table::{Row, short};
use crate::frame::palette::{CORAL, GOLD, INK, MINT};
use crate::frame::{Colour, Gauge, Reading};
use crate::scenario::Scenario;
use crate::sim::{Choice, Status};

/// Whatever stands for the original is drawn in this.
pub const THEIRS: Colour = GOLD;

/// Held keys and the mouse would change our side only, so no scene's controls work here.
pub fn status(scenario: &Scenario, tick: u64) -> Status {
    let status = Status::of(scenario, tick);
    let choice = Choice { next: None, ..status.choice };
    Status { topic: "Comparison", has_lab: false, controls: &[], choice, ..status }
}

pub fn colour(matches: bool) -> Colour {
    if matches { MINT } else { CORAL }
}

/// An error, over what `kind` it is and what is allowed.
pub fn error(name: &'static str, kind: &str, error: f64, tolerance: f64) -> Reading {
    let note = format!("{kind}; limit {}", short(tolerance));
    Reading::new(name, short(error), colour(error <= tolerance)).with(Gauge::Note(note))
}

/// Our value, over the original's. It has no colour until it is final.
pub fn value(name: &'static str, row: &Row, is_final: bool) -> Reading {
    let colour = if is_final { colour(row.matches()) } else { INK };
    Reading::new(name, &row.ours, colour).with(Gauge::Note(format!("original: {}", row.theirs)))
}

pub fn verdict(matches: bool, note: String) -> Reading {
    let word = if matches { "matches" } else { "differs" };
    Reading::new("Verdict", word, colour(matches)).with(Gauge::Note(note))
}
