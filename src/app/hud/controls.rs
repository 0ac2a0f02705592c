//! The controls that every scene has.

use crate::scenes::{MenuEntry, SCENES};
use crate::sim::Status;

/// Each is its keys and what they do, and whether it needs the lab, which a comparison lacks.
/// The most needed come first.
const SHARED: &[((&str, &str), bool)] = &[
    (("H", "help, all keys"), false),
    (("Click", "inspect an agent"), true),
    (("P", "side panel"), true),
    (("Space", "pause"), false),
    (("R, N", "restart, new seed"), false),
    (("− and =", "slower, faster"), false),
    (("Full stop", "one tick on"), false),
    (("Comma", "one tick back"), true),
    (("Shift , or .", "5 s back, or on"), true),
    (("F", "follow the agent"), true),
    (("V", "overlays"), false),
    (("Wheel", "zoom"), false),
    (("Middle drag", "pan"), false),
    (("Home", "reset the view"), false),
    (("Ctrl S", "save the run"), true),
    (("F12", "save a picture"), false),
    (("F11", "full screen"), false),
    (("Esc", "quit"), false),
];

pub fn shared(
    status: &Status,
) -> impl Iterator<Item = &'static (&'static str, &'static str)> + use<> {
    let has_lab = status.has_lab;
    SHARED.iter().filter(move |(_, needs_lab)| has_lab || !needs_lab).map(|(control, _)| control)
}

/// The number keys of every scene but the first.
pub fn games_menu() -> impl Iterator<Item = &'static MenuEntry> {
    SCENES[1..].iter().flat_map(|scene| scene.menu)
}
