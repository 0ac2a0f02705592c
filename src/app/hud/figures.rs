//! The figures of the run that every picture shows.

use super::Live;
use crate::numbers::grouped;
use crate::sim::Report;

/// Each is a name and a value.
pub fn run_figures(
    Report { frame, status, .. }: &Report,
    live: Option<&Live>,
) -> Vec<(&'static str, String)> {
    let mut figures = frame.caption.figures.clone();
    figures.extend([("Seed", status.seed.to_string()), ("Tick", grouped(status.tick))]);
    if let Some(live) = live {
        let ticks = if status.pace.is_running() { live.ticks_per_second } else { Some(0.0) };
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
