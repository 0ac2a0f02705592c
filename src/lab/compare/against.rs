//! A user's own trace against our rules, from each of its ticks to the next.

use std::fmt;
use std::path::Path;

use glam::Vec2;
use steerlab::SimdLevel;

use super::replay::{Deviation, DeviationStats, Quantity, Replay, ReplayMode, TraceCase};
use super::show::{PathComparison, Source};
use super::table::{Section, WIDTH};
use super::{Table, Tolerance};
use crate::lab::scenario::{Scenario, Trace};
use crate::lab::tracks::TrackOptions;
use crate::scenes::steering::SteeringConfig;
use crate::text::input::{InputError, Remark};
use crate::text::numbers::grouped;
use crate::text::table::{MAX_BYTES, TableSource};

/// A wrong rule puts many rows off. Rounding does so only where a vehicle is at the very edge of a
/// radius or right on its target, which is far rarer than one row in this many.
const ROUNDING_ONE_IN: u64 = 100;
const ROUNDING: &str = "So few may be stray rows, or rounding at the edge of a radius or on the \
                        target: print nine significant digits.";

pub struct TraceCheck {
    file: String,
    case: TraceCase,
}

/// The result of the check.
pub struct Verdict {
    table: Table,
    stats: DeviationStats,
    /// What else may explain a difference.
    hints: Vec<String>,
}

impl TraceCheck {
    pub fn load(
        path: &Path,
        options: &TrackOptions,
        scenario: Scenario,
        simd: SimdLevel,
        tolerance: Tolerance,
    ) -> Result<Self, InputError> {
        let Some(config) = SteeringConfig::of(&*scenario.params) else {
            let problem =
                format!("only steering and the hunt can be checked, not {}", scenario.scene.name);
            return Err(InputError::at("--against", problem));
        };
        let trace = Trace::read(TableSource::open(path, MAX_BYTES)?, options, config)?;
        refuse_restarts(&scenario, trace.last_tick())?;
        let case = TraceCase::new(trace, scenario, simd, tolerance)
            .map_err(|problem| InputError::at(path.display(), problem))?;
        Ok(Self { file: path.file_name().unwrap_or_default().to_string_lossy().into(), case })
    }

    pub fn remarks(&self) -> &[Remark] {
        &self.case.trace.remarks
    }

    pub fn last_tick(&self) -> u64 {
        self.case.trace.last_tick()
    }

    pub fn check(&self, ticked: impl Fn()) -> Verdict {
        let mut replay = Replay::new(&self.case, ReplayMode::Resynced, &ticked);
        let stats = replay.run_to(u64::MAX, &ticked);
        let mut table = Table::new(["Found", "Expected"]);
        table.add(self.title(), vec![self.section(&stats)]);
        let mut hints = replay.vehicles().untraced();
        hints.extend((stats.beyond * ROUNDING_ONE_IN < stats.compared).then(|| ROUNDING.into()));
        Verdict { table, stats, hints }
    }

    pub fn show(self) -> PathComparison {
        PathComparison::new(self.case, Source::File(self.file))
    }

    fn title(&self) -> String {
        let TraceCase { trace, scenario, .. } = &self.case;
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

    fn section(&self, stats: &DeviationStats) -> Section {
        let tolerance = self.case.tolerance;
        let (method, [position, velocity]) = match stats.first_beyond {
            Some(first) => ("The first beyond the tolerance", [Some(first); 2]),
            None => (
                "The furthest off, from each tick of the trace to the next",
                [stats.worst_position, stats.worst_velocity],
            ),
        };
        // In full, so that a number can be looked up in the file.
        let exact = |Vec2 { x, y }| format!("{x}, {y}");
        let row = |name: &str, quantity, tolerance, deviation: Option<Deviation>| {
            deviation.map(|deviation| {
                deviation.row(format!("{}: {name}", deviation.place()), quantity, tolerance, exact)
            })
        };
        let rows = [
            row("position", Quantity::Position, tolerance.position(), position),
            row("velocity", Quantity::Velocity, tolerance.velocity(), velocity),
        ];
        Section::new(method, rows.into_iter().flatten())
    }
}

pub(super) fn refuse_restarts(scenario: &Scenario, last_tick: u64) -> Result<(), InputError> {
    match scenario.events.iter().find(|it| it.event.restarts() && it.tick < last_tick) {
        Some(timed) => Err(InputError::new(format!(
            "the event at tick {} sets the scene up afresh, and a trace cannot be followed through that",
            timed.tick
        ))),
        None => Ok(()),
    }
}

impl Verdict {
    pub fn first_beyond(&self) -> Option<Deviation> {
        self.stats.first_beyond
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let DeviationStats { compared, beyond, .. } = self.stats;
        let (table, compared) = (&self.table, grouped(compared));
        if beyond == 0 {
            return writeln!(
                f,
                "{table}\nEvery row after the first tick matches: {compared} in all."
            );
        }
        writeln!(f, "{table}\nRows beyond the tolerance: {} of {compared}.", grouped(beyond))?;
        self.hints.iter().try_for_each(|hint| writeln!(f, "{}", textwrap::fill(hint, WIDTH)))
    }
}
