//! The words and the scoreboard round the road.

use super::frog_rules::FrogRules;
use super::level::{Level, Outcome};
use super::params::seconds;
use super::road::{GOAL_ROW, SECTION_ROWS, y_of};
use super::{DIGIT, Frogger, outline, scenery};
use crate::model::frame::palette::{CORAL, GOLD, MINT, SKY};
use crate::model::frame::{Announcement, Caption, Gauge, Overlays, ScoreItem};
use crate::text::numbers::grouped;

const HELP: &str = "A hierarchical task network breaks crossing the highway into sections, those into lanes, and each \
    lane into simple tasks, by the first method whose conditions all hold. The frog senses on every tick, and plans \
    again as soon as an earlier method applies. A move counts as safe only if the frog can see a safe route from it.";

pub fn caption(scene: &Frogger, overlays: Overlays) -> Caption {
    let Frogger { level, params, .. } = scene;
    let time = seconds(level.ticks);
    let timer = ScoreItem::new("Time", format!("{time:.1} s"), SKY);
    let belly = Gauge::Tokens { held: level.frog.flies, room: params.belly };
    Caption {
        title: "Frogger".into(),
        about: if params.rules.methods == FrogRules::default().methods {
            "The frog plans its crossing, and plans again when a fly or a car comes near. \
             Each fly eaten is good for one leap."
        } else {
            "This frog has a task network of its own. The panel has it, under Rules."
        }
        .into(),
        help: HELP,
        chosen: vec![DIGIT],
        figures: vec![("Cars", level.traffic.cars().count().to_string())],
        scoreboard: vec![
            timer.with(Gauge::Bar((1.0 - time / params.time_limit).max(0.0))),
            ScoreItem::new("Flies held", "", GOLD).with(belly),
        ],
        announcement: level.outcome.map(|outcome| ending(outcome, level)),
        outline: Some(outline::outline(scene)),
        tip: Some(match overlays {
            _ if !params.leaps => "The frog may not leap. Shift 0 lets it again.",
            _ if overlays.are_shown() => "Blue is its safe route. Green is its tongue’s reach.",
            _ => "Shift 0 shows how the frog gets on without its leap.",
        }),
        ..Caption::default()
    }
}

fn ending(outcome: Outcome, level: &Level) -> Announcement {
    let time = seconds(level.ticks);
    let (text, colour) = match outcome {
        Outcome::Win => (format!("Across in {time:.1} s"), MINT),
        Outcome::Hit => (format!("Hit after {time:.1} s"), CORAL),
        Outcome::Timeout => ("Out of time".into(), GOLD),
    };
    // On a sidewalk, and not the one that the frog is on or beside.
    let row = if level.frog.cell.row.abs_diff(SECTION_ROWS) > 1 { SECTION_ROWS } else { GOAL_ROW };
    let stage = scenery::stage();
    Announcement::Strip { text, colour, height: (y_of(row) - stage.min.y) / stage.size().y }
}

pub fn tally(counts: &[u64]) -> ScoreItem {
    let [wins, hits, timeouts] =
        [Outcome::Win, Outcome::Hit, Outcome::Timeout].map(|end| grouped(counts[end as usize]));
    let levels = grouped(counts.iter().sum::<u64>());
    ScoreItem::new("Wins", format!("{wins} of {levels}"), MINT)
        .with(Gauge::Note(format!("{hits} hit  ·  {timeouts} out of time")))
}
