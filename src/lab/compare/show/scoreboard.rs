//! The status and the scoreboard items that all the comparisons share.

use crate::lab::compare::table::{Row, short};
use crate::lab::scenario::Scenario;
use crate::lab::sim::Status;
use crate::model::frame::palette::{CORAL, GOLD, MINT, TEXT};
use crate::model::frame::{Colour, Gauge, ScoreItem};

/// The colour of everything that shows the original.
pub const THEIRS: Colour = GOLD;

/// Held keys and the mouse would change our side only, so no scene's controls work here.
pub fn status(scenario: &Scenario, tick: u64) -> Status {
    Status { has_lab: false, controls: &[], ..Status::of(scenario, tick) }
}

pub fn colour(matches: bool) -> Colour {
    if matches { MINT } else { CORAL }
}

/// An error, with a note of its `kind` and its limit.
pub fn error(name: &'static str, kind: &str, error: f64, tolerance: f64) -> ScoreItem {
    let note = format!("{kind}; limit {}", short(tolerance));
    ScoreItem::new(name, short(error), colour(error <= tolerance)).with(Gauge::Note(note))
}

/// Our value, with the original's as a note. It has no colour until it is final.
pub fn value(name: &'static str, row: &Row, is_final: bool) -> ScoreItem {
    let colour = if is_final { colour(row.matches()) } else { TEXT };
    ScoreItem::new(name, &row.ours, colour).with(Gauge::Note(format!("original: {}", row.theirs)))
}

pub fn verdict(matches: bool, note: String) -> ScoreItem {
    let word = if matches { "matches" } else { "differs" };
    ScoreItem::new("Verdict", word, colour(matches)).with(Gauge::Note(note))
}
