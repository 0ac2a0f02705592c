//! The lists that every layout shows: the shared controls, and the figures of the run.

use super::WindowState;
use crate::numbers::grouped;
use crate::scenes::{MenuEntry, SCENES};
use crate::sim::{Report, Status};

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

/// Each is a name and a value.
pub fn run_figures(
    Report { frame, status, .. }: &Report,
    live: Option<&WindowState>,
) -> Vec<(&'static str, String)> {
    let mut figures = frame.caption.figures.clone();
    figures.extend([("Seed", status.seed.to_string()), ("Tick", grouped(status.tick))]);
    if let Some(live) = live {
        let ticks = if status.play_state.is_running() { live.ticks_per_second } else { Some(0.0) };
        figures.push(("Frames a second", rate(live.frames_per_second)));
        figures.push(("Ticks a second", rate(ticks)));
    }
    figures
}

fn rate(per_second: Option<f64>) -> String {
    match per_second {
        None => "–".into(),
        Some(slow) if slow > 0.0 && slow < 9.95 => format!("{slow:.1}"),
        Some(rate) => grouped(rate.round() as u64),
    }
}
