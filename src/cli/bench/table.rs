//! The results for a person to read, within 80 columns.

use std::fmt::{self, Display, Formatter};

use super::devices::{self, DeviceResults, SETTLING_TICKS};
use super::drawing::{DrawingResults, SIZE};
use super::largest::TICKS_PER_SECOND;
use super::work::{CROWD_SIDE, TICKS, Workload};
use super::{BenchResults, COUNTS, Column, REFERENCE_COUNT, other_work};
use crate::gl::render::is_software;
use crate::text::numbers::{counted, grouped};

impl Display for BenchResults {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rounds = counted(self.rounds as u64, "round");
        writeln!(f, "The first {TICKS} ticks of the swarm preset, as the median of {rounds}")?;
        writeln!(f, "Instruction set: {}", self.simd.name())?;
        self.columns.iter().try_for_each(|column| flocks(f, column))?;

        let threads = counted(self.all_threads().threads as u64, "thread");
        if let Some(speed_up) = self.speed_up() {
            let count = grouped(REFERENCE_COUNT as u64);
            writeln!(f, "\nSpeed-up on {threads} with {count} agents: {speed_up}")?;
        }
        others(f, &self.columns)?;
        self.side_by_side(f, &threads)?;
        match &self.drawing {
            Ok(found) => drawing(f, found),
            Err(error) => paragraph(f, &format!("\nDrawing was not measured: {error}")),
        }
    }
}

impl BenchResults {
    fn side_by_side(&self, f: &mut Formatter, threads: &str) -> fmt::Result {
        let mut row = |name: &str, cells: &dyn Fn(&DeviceResults) -> [String; 2]| {
            write!(f, "\n{name:>22}")?;
            self.devices().flat_map(cells).try_for_each(|cell| write!(f, "{cell:>14}"))
        };
        row("ms a tick", &|it| {
            let device = if it.renderer.is_some() { "GPU" } else { "CPU" };
            [format!("{device}, first"), format!("{device}, settled")]
        })?;
        let rows = self.devices().map(|it| it.seconds.len()).max().unwrap_or(0);
        for (index, count) in devices::COUNTS.into_iter().enumerate().take(rows) {
            let not_run = || ["not run"; 2].map(String::from);
            row(&grouped(count as u64), &|it| {
                it.seconds.get(index).map_or_else(not_run, |it| it.map(milliseconds))
            })?;
        }
        let largest = format!("largest at {TICKS_PER_SECOND} ticks/s");
        row(&largest, &|it| it.largest.map(|count| grouped(count as u64)))?;

        let settling = grouped(SETTLING_TICKS);
        writeln!(f, "\nThe CPU has {threads}. A settled flock is {settling} ticks old")?;
        let gpu = self.gpu.as_ref().map(|it| it.renderer.as_deref().unwrap_or_default());
        paragraph(
            f,
            &match gpu {
                Ok(name) if is_software(name) => format!(
                    "The GPU is {name}. That is software on this same CPU, and says nothing of a real GPU"
                ),
                Ok(name) => format!("The GPU is {name}"),
                Err(error) => format!("The GPU was not measured: {error}"),
            },
        )
    }
}

fn paragraph(f: &mut Formatter, text: &str) -> fmt::Result {
    writeln!(f, "{}", textwrap::fill(text, 80))
}

fn flocks(f: &mut Formatter, column: &Column) -> fmt::Result {
    let threads = counted(column.threads as u64, "thread");
    writeln!(
        f,
        "\n{threads:<11}{:>12}{:>23}{:>23}",
        "ms a tick", "agent-steps a second", "all pairs, ms a tick"
    )?;
    for count in COUNTS {
        let seconds = column.seconds(Workload::flock(count));
        let steps = seconds.map(|seconds| format!("{:.1} million", count as f64 / seconds / 1e6));
        let all_pairs = column.seconds(Workload::all_pairs(count)).map(milliseconds);
        let [tick, steps, all_pairs] = [seconds.map(milliseconds), steps, all_pairs]
            .map(|cell| cell.unwrap_or("too slow".into()));
        writeln!(f, "{:>11}{tick:>12}{steps:>23}{all_pairs:>23}", grouped(count as u64))?;
    }
    Ok(())
}

fn others(f: &mut Formatter, columns: &[Column]) -> fmt::Result {
    writeln!(
        f,
        "\nOther work at {}, as a multiple of the flock's tick",
        grouped(REFERENCE_COUNT as u64)
    )?;
    write!(f, "{:<17}", "")?;
    columns
        .iter()
        .try_for_each(|column| write!(f, "{:>16}", counted(column.threads as u64, "thread")))?;
    for work in other_work() {
        write!(f, "\n  {:<15}", work.kind.name())?;
        let mut ratios = columns.iter().filter_map(|column| column.relative(work));
        ratios.try_for_each(|ratio| write!(f, "{ratio:>16}"))?;
    }
    write!(f, "\n{:<17}", "orca, ms a tick")?;
    let mut ticks = columns.iter().filter_map(Column::orca_seconds).map(milliseconds);
    ticks.try_for_each(|tick| write!(f, "{tick:>16}"))?;
    writeln!(f, "\nThe crowd is all of them, flocking in a square of {CROWD_SIDE} × {CROWD_SIDE}")?;
    writeln!(f, "A range in place of a ratio means that the machine was too busy to tell")
}

fn drawing(f: &mut Formatter, DrawingResults { renderer, frames }: &DrawingResults) -> fmt::Result {
    writeln!(f, "\nDrawing {} × {} on {renderer}", SIZE.x, SIZE.y)?;
    writeln!(f, "{:>23}{:>14}{:>14}", "ms to fill", "to upload", "to draw")?;
    for frame in frames {
        let [fill, upload, draw] = [frame.fill, frame.upload, frame.draw].map(milliseconds);
        writeln!(f, "{:>11}{fill:>12}{upload:>14}{draw:>14}", grouped(frame.count as u64))?;
    }
    Ok(())
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.3}", seconds * 1e3)
}
