//! Our vehicles running through the rings of a trace.

use super::rings::Rings;
use super::words;
use crate::compare::replay::{Case, Findings, Footing, Replay};
use crate::compare::steering::FREE_TICKS;
use crate::compare::table::short;
use crate::frame::palette::INK;
use crate::frame::{Caption, Frame, Gauge, Overlays, Reading};
use crate::names;
use crate::numbers::grouped;
use crate::sim::{Command, Input, Reaction, Status, Subject, fresh_seed};

/// A longer name is cut, to fit beside the picture.
const LONGEST_NAME: usize = 22;

#[derive(Clone)]
pub enum Source {
    Original,
    /// With its name.
    File(String),
}

pub struct Paths {
    case: Case,
    source: Source,
    /// The verdict comes from this one.
    put_back: Replay,
    /// The original's recordings are short enough to be run through without ever being put back,
    /// which is the better thing to watch. Anybody's trace may not be.
    free: Option<Replay>,
    /// Whether that one strayed in the ticks in which it may not.
    drifted: bool,
    rings: Rings,
}

impl Paths {
    pub fn new(case: Case, source: Source) -> Self {
        let replay = |footing| Replay::new(&case, footing, || ());
        Self {
            put_back: replay(Footing::PutBack),
            free: matches!(source, Source::Original).then(|| replay(Footing::Free)),
            drifted: false,
            rings: Rings::new(&case.trace),
            case,
            source,
        }
    }

    fn shown(&self) -> &Replay {
        self.free.as_ref().unwrap_or(&self.put_back)
    }

    /// Of the vehicle that was furthest off on the last recorded tick.
    fn present_error(&self) -> f64 {
        self.shown().gaps().iter().map(|gap| gap.in_position).fold(0.0, f64::max)
    }

    fn scoreboard(&self) -> Vec<Reading> {
        let Findings { compared, beyond, worst_position, .. } = *self.put_back.findings();
        let since = match self.source {
            Source::Original => "now, running free",
            Source::File(_) => "now, over one step",
        };
        let rows = match beyond {
            0 if self.drifted => "running free".into(),
            0 => format!("in {} rows", grouped(compared)),
            _ => format!("in {} of {} rows", grouped(beyond), grouped(compared)),
        };
        let worst = worst_position.map_or(0.0, |gap| gap.in_position);
        vec![
            Reading::new("Error", short(self.present_error()), INK).with(Gauge::Note(since.into())),
            words::error("Worst", "in a step", worst, self.case.tolerance.position()),
            words::verdict(beyond == 0 && !self.drifted, rows),
        ]
    }

    fn tip(&self) -> &'static str {
        let strayed = self.present_error() > self.case.tolerance.drift();
        if strayed && self.put_back.findings().beyond == 0 {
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
                figures.insert(0, ("Trace", names::cut(name, LONGEST_NAME)));
                "The rings and the wide trails are the trace. The darts go by our rules from each of its ticks."
            }
        };
        figures.extend(self.rings.only().map(|some| ("With rings", some.to_string())));
        let first = self.put_back.findings().first_beyond.map(|gap| {
            let misplaced = gap.in_position > self.case.tolerance.position();
            format!(
                "First {} that is off: {}",
                if misplaced { "position" } else { "velocity" },
                gap.place()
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

impl Subject for Paths {
    fn step(&mut self) {
        let recorded = self.put_back.step();
        if let Some(free) = &mut self.free {
            free.step();
        }
        let shown = self.free.as_mut().unwrap_or(&mut self.put_back);
        self.rings.advance(shown.vehicles().placements());
        if recorded {
            self.rings.judge(self.put_back.gaps(), self.case.tolerance);
        }
        self.drifted |= self.free.is_some()
            && self.rings.tick() <= FREE_TICKS
            && self.present_error() > self.case.tolerance.drift();
    }

    fn is_finished(&self) -> bool {
        self.put_back.is_over()
    }

    fn handle(&mut self, input: Input) -> Reaction {
        match input {
            Input::Command(Command::Restart) => {}
            Input::Command(Command::NewSeed) => self.case.scenario.seed = Some(fresh_seed()),
            _ => return Reaction::CarriedOn,
        }
        *self = Self::new(self.case.clone(), self.source.clone());
        Reaction::Restarted
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        // The scene's own overlays have rings and trails too.
        self.shown().run().scene().draw(frame, Overlays::Hidden);
        self.rings.draw(frame, overlays, self.put_back.findings().first_beyond);
        frame.caption = self.caption(std::mem::take(&mut frame.caption));
    }

    fn status(&self) -> Status {
        let has_menu = matches!(self.source, Source::Original);
        Status { has_menu, ..words::status(&self.case.scenario, self.rings.tick()) }
    }
}
