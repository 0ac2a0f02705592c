//! Our vehicles running through the rings of a trace.

use super::rings::Rings;
use super::scoreboard;
use crate::lab::compare::replay::{DeviationStats, Replay, ReplayMode, TraceCase};
use crate::lab::compare::steering::FREE_TICKS;
use crate::lab::compare::table::short;
use crate::lab::sim::{Command, Input, InputEffect, PanelData, Playable, Status, fresh_seed};
use crate::model::frame::palette::{MUTED_TEXT, TEXT};
use crate::model::frame::{Caption, Frame, Gauge, Overlays, ScoreItem};
use crate::text::names;
use crate::text::numbers::grouped;

/// A longer name is cut, to fit beside the picture.
const MAX_NAME_CHARS: usize = 22;

#[derive(Clone)]
pub enum Source {
    Original,
    /// With its name.
    File(String),
}

pub struct PathComparison {
    case: TraceCase,
    source: Source,
    /// The replay that the verdict comes from.
    resynced: Replay,
    /// The replay that is shown for the original's recordings, which are short enough to follow
    /// without resyncing. A user's trace may not be.
    free: Option<Replay>,
    /// Whether the free replay left the tolerance within its first `FREE_TICKS`.
    drifted: bool,
    rings: Rings,
}

impl PathComparison {
    pub fn new(case: TraceCase, source: Source) -> Self {
        let replay = |mode| Replay::new(&case, mode, || ());
        Self {
            resynced: replay(ReplayMode::Resynced),
            free: matches!(source, Source::Original).then(|| replay(ReplayMode::Free)),
            drifted: false,
            rings: Rings::new(&case.trace),
            case,
            source,
        }
    }

    fn shown(&self) -> &Replay {
        self.free.as_ref().unwrap_or(&self.resynced)
    }

    /// Of the vehicle that was furthest off on the last recorded tick.
    fn present_error(&self) -> f64 {
        self.shown().deviations().iter().map(|deviation| deviation.in_position).fold(0.0, f64::max)
    }

    fn scoreboard(&self) -> Vec<ScoreItem> {
        let DeviationStats { compared, beyond, worst_position, .. } = *self.resynced.stats();
        let since = match self.source {
            Source::Original => "now, running free",
            Source::File(_) => "now, over one step",
        };
        let rows = match beyond {
            0 if self.drifted => "running free".into(),
            0 => format!("in {} rows", grouped(compared)),
            _ => format!("in {} of {} rows", grouped(beyond), grouped(compared)),
        };
        let worst = worst_position.map_or(0.0, |deviation| deviation.in_position);
        vec![
            ScoreItem::new("Error", short(self.present_error()), TEXT)
                .with(Gauge::Note(since.into())),
            scoreboard::error("Worst", "in a step", worst, self.case.tolerance.position()),
            match compared {
                0 => ScoreItem::new("Verdict", "none yet", MUTED_TEXT),
                _ => scoreboard::verdict(beyond == 0 && !self.drifted, rows),
            },
        ]
    }

    fn tip(&self) -> &'static str {
        let strayed = self.present_error() > self.case.tolerance.drift();
        if strayed && self.resynced.stats().beyond == 0 {
            "Running free, rounding grows. So the verdict goes step by step."
        } else if self.is_finished() {
            "That is the end. R plays it again, and − slows it down."
        } else {
            "A ring turns green if our step from the ring before ends in it."
        }
    }

    fn caption(&self, ours: Caption) -> Caption {
        let Caption { title, chosen, mut figures, .. } = ours;
        let about = match &self.source {
            Source::Original => {
                "The rings and the wide trails were recorded from the C++ program. The darts are ours, run now."
            }
            Source::File(name) => {
                figures.insert(0, ("Trace", names::cut(name, MAX_NAME_CHARS)));
                "The rings and the wide trails are the trace. The darts go by our rules from each of its ticks."
            }
        };
        figures.extend(self.rings.only().map(|some| ("With rings", some.to_string())));
        let first = self.resynced.stats().first_beyond.map(|deviation| {
            let misplaced = deviation.in_position > self.case.tolerance.position();
            format!(
                "First {} that is off: {}",
                if misplaced { "position" } else { "velocity" },
                deviation.place()
            )
        });
        Caption {
            title,
            about: about.into(),
            chosen,
            figures,
            scoreboard: self.scoreboard(),
            tip: Some(self.tip()),
            warning: first,
            ..Caption::default()
        }
    }
}

impl Playable for PathComparison {
    fn step(&mut self) {
        let recorded = self.resynced.step();
        if let Some(free) = &mut self.free {
            free.step();
        }
        let shown = self.free.as_mut().unwrap_or(&mut self.resynced);
        self.rings.advance(shown.vehicles().placements());
        if recorded {
            self.rings.judge(self.resynced.deviations(), self.case.tolerance);
        }
        self.drifted |= self.free.is_some()
            && self.rings.tick() <= FREE_TICKS
            && self.present_error() > self.case.tolerance.drift();
    }

    fn is_finished(&self) -> bool {
        self.resynced.is_over()
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        match input {
            Input::Command(Command::Restart) => {}
            Input::Command(Command::NewSeed) => self.case.scenario.seed = Some(fresh_seed()),
            Input::Tune(key, value) if self.case.scenario.set(&key, &value).is_ok() => {}
            _ => return InputEffect::None,
        }
        *self = Self::new(self.case.clone(), self.source.clone());
        InputEffect::Restarted
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        // The scene's own overlays have rings and trails too.
        self.shown().run().scene().draw(frame, Overlays::Hidden);
        self.rings.draw(frame, overlays, self.resynced.stats().first_beyond);
        frame.caption = self.caption(std::mem::take(&mut frame.caption));
    }

    fn lab(&self) -> Option<PanelData> {
        Some(PanelData::of_comparison(&self.case.scenario))
    }

    fn status(&self) -> Status {
        let has_menu = matches!(self.source, Source::Original);
        Status { has_menu, ..scoreboard::status(&self.case.scenario, self.rings.tick()) }
    }
}
