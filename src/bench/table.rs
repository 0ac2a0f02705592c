//! The results for a person to read, within 80 columns.

use std::fmt::{self, Display, Formatter};

use super::drawing::{DrawingResults, SIZE};
use super::largest::TICKS_PER_SECOND;
use super::work::{CROWD_SIDE, TICKS, Workload};
use super::{BenchResults, COUNTS, Column, REFERENCE_COUNT, Scaling, other_work};
use crate::numbers::{counted, grouped};

impl Display for BenchResults {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rounds = counted(self.rounds as u64, "round");
        writeln!(f, "The first {TICKS} ticks of the swarm preset, as the median of {rounds}")?;
        writeln!(f, "Instruction set: {}", self.simd.name())?;
        self.columns.iter().try_for_each(|column| flocks(f, column))?;

        let threads = counted(self.all_threads().threads as u64, "thread");
        let largest = grouped(self.largest as u64);
        writeln!(
            f,
            "\nThe largest flock that holds {TICKS_PER_SECOND} ticks a second on {threads}: {largest}"
        )?;
        if let Some(Scaling { speed_up, serial_share }) = self.scaling() {
            let (count, percent) = (grouped(REFERENCE_COUNT as u64), serial_share * 100.0);
            writeln!(
                f,
                "Speed-up on {threads} with {count} agents: {speed_up:.2}, as if {percent:.1}% were serial"
            )?;
        }
        others(f, &self.columns)?;
        match &self.drawing {
            Ok(found) => drawing(f, found),
            Err(error) => writeln!(
                f,
                "\n{}",
                textwrap::fill(&format!("Drawing was not measured: {error}"), 80)
            ),
        }
    }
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
        .try_for_each(|column| write!(f, "{:>13}", counted(column.threads as u64, "thread")))?;
    for work in other_work() {
        write!(f, "\n  {:<15}", work.kind.name())?;
        let mut ratios = columns.iter().filter_map(|column| column.relative(work));
        ratios.try_for_each(|ratio| write!(f, "{ratio:>13.2}"))?;
    }
    write!(f, "\n{:<17}", "orca, ms a tick")?;
    let mut ticks = columns.iter().filter_map(Column::orca_seconds).map(milliseconds);
    ticks.try_for_each(|tick| write!(f, "{tick:>13}"))?;
    writeln!(f, "\nThe crowd is all of them, flocking in a square of {CROWD_SIDE} × {CROWD_SIDE}")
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
