//! Somebody's own trace against our rules, from each of its ticks to the next.

use std::fmt;
use std::path::Path;

use glam::Vec2;
use steerlab::SimdLevel;

use super::replay::{Case, Findings, Footing, Gap, Quantity, Replay};
use super::show::{Paths, Source};
use super::table::Section;
use super::{Table, Tolerance};
use crate::input::InputError;
use crate::numbers::grouped;
use crate::scenario::{Scenario, Trace};

/// A wrong rule puts many rows off. Rounding does so only where a vehicle is at the very edge of a
/// radius or right on its target, which is far rarer than one row in this many.
const RARE: u64 = 100;
const ROUNDING: &str = "So few may be stray rows, or rounding at the edge of a radius or on the \
                        target: print nine significant digits.";

pub struct Against {
    file: String,
    case: Case,
}

/// How it came out.
pub struct Verdict {
    table: Table,
    findings: Findings,
    /// What else may explain a difference.
    hints: Vec<String>,
}

impl Against {
    pub fn load(
        path: &Path,
        scenario: Scenario,
        simd: SimdLevel,
        tolerance: Tolerance,
    ) -> Result<Self, InputError> {
        if !scenario.scene.takes_start {
            let problem = format!("only steering can be checked, not {}", scenario.scene.name);
            return Err(InputError::at("--against", problem));
        }
        let trace = Trace::read(path)?;
        let mut events = scenario.events.iter();
        if let Some(timed) = events.find(|t| t.event.restarts() && t.tick < trace.last_tick()) {
            return Err(InputError::new(format!(
                "the event at tick {} sets the scene up afresh, and a trace cannot be followed through that",
                timed.tick
            )));
        }
        let case = Case::new(trace, scenario, simd, tolerance)
            .map_err(|problem| InputError::at(path.display(), problem))?;
        Ok(Self { file: path.file_name().unwrap_or_default().to_string_lossy().into(), case })
    }

    pub fn last_tick(&self) -> u64 {
        self.case.trace.last_tick()
    }

    pub fn check(&self, ticked: impl Fn()) -> Verdict {
        let mut replay = Replay::new(&self.case, Footing::PutBack, &ticked);
        let findings = replay.run_to(u64::MAX, &ticked);
        let mut table = Table::new(["Found", "Expected"]);
        table.add(self.title(), vec![self.section(&findings)]);
        let mut hints = replay.vehicles().untraced();
        hints.extend((findings.beyond * RARE < findings.compared).then(|| ROUNDING.into()));
        Verdict { table, findings, hints }
    }

    pub fn show(self) -> Paths {
        Paths::new(self.case, Source::File(self.file))
    }

    fn title(&self) -> String {
        let Case { trace, scenario, .. } = &self.case;
        let setting = |key| scenario.params.setting(key).map(|change| change.to_string());
        format!(
            "{}, ticks {} to {}, against preset {}, {}",
            self.file,
            trace.first_tick(),
            trace.last_tick(),
            scenario.preset.name,
            Vec::from_iter(["count", "behaviour", "target"].into_iter().filter_map(setting))
                .join(", "),
        )
    }

    fn section(&self, findings: &Findings) -> Section {
        let tolerance = self.case.tolerance;
        let (method, [position, velocity]) = match findings.first_beyond {
            Some(first) => ("The first beyond the tolerance", [Some(first); 2]),
            None => (
                "The furthest off, from each tick of the trace to the next",
                [findings.worst_position, findings.worst_velocity],
            ),
        };
        // In full, so that a number can be looked up in the file.
        let exact = |Vec2 { x, y }| format!("{x}, {y}");
        let row = |name: &str, quantity, tolerance, gap: Option<Gap>| {
            gap.map(|gap| gap.row(format!("{}: {name}", gap.place()), quantity, tolerance, exact))
        };
        let rows = [
            row("position", Quantity::Position, tolerance.position(), position),
            row("velocity", Quantity::Velocity, tolerance.velocity(), velocity),
        ];
        Section::new(method, rows.into_iter().flatten())
    }
}

impl Verdict {
    pub fn first_beyond(&self) -> Option<Gap> {
        self.findings.first_beyond
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Findings { compared, beyond, .. } = self.findings;
        let (table, compared) = (&self.table, grouped(compared));
        if beyond == 0 {
            return writeln!(
                f,
                "{table}\nEvery row after the first tick matches: {compared} in all."
            );
        }
        writeln!(f, "{table}\nRows beyond the tolerance: {} of {compared}.", grouped(beyond))?;
        self.hints.iter().try_for_each(|hint| writeln!(f, "{hint}"))
    }
}
