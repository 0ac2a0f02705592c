//! The results for a program to read. docs/performance.md lists the fields.

use serde_json::{Map, Value, json};

use super::devices::{self, DeviceResults};
use super::drawing::{DrawingResults, SIZE};
use super::work::{TICKS, Workload};
use super::{BenchResults, COUNTS, Column, other_work};
use crate::gl::compute::device_name;
use crate::gl::render::is_software;

impl BenchResults {
    pub fn json(&self) -> Value {
        let flocks =
            self.columns.iter().flat_map(|column| COUNTS.map(|count| flock(column, count)));
        let (speed_up, threads) = (self.speed_up(), self.all_threads().threads);
        json!({
            "simd": self.simd.name(),
            "threads": threads,
            "ticks": TICKS,
            "rounds": self.rounds,
            "flocks": flocks.collect::<Vec<_>>(),
            "largest_at_60_ticks": self.cpu.largest[0],
            "speed_up": speed_up.map(|it| it.value),
            "speed_up_range": speed_up.map(|it| it.range),
            "serial_share": speed_up.map(|it| serial_share(it.value, threads)),
            "other_work": self.columns.iter().map(others).collect::<Vec<_>>(),
            "devices": self.devices().map(device).collect::<Vec<_>>(),
            "gpu_error": self.gpu.as_ref().err().map(ToString::to_string),
            "drawing": self.drawing.as_ref().ok().map(drawing),
            "drawing_error": self.drawing.as_ref().err().map(ToString::to_string),
        })
    }
}

/// The share that would have to be serial, by Amdahl's law, if nothing else held threads back.
fn serial_share(speed_up: f64, threads: usize) -> f64 {
    let threads = threads as f64;
    ((threads / speed_up - 1.0) / (threads - 1.0)).clamp(0.0, 1.0)
}

fn flock(column: &Column, count: usize) -> Value {
    let seconds = column.seconds(Workload::flock(count));
    json!({
        "agents": count,
        "threads": column.threads,
        "ms_per_tick": seconds.map(|seconds| seconds * 1e3),
        "agent_steps_per_second": seconds.map(|seconds| count as f64 / seconds),
        "all_pairs_ms_per_tick": column.seconds(Workload::all_pairs(count)).map(|seconds| seconds * 1e3),
    })
}

fn others(column: &Column) -> Value {
    let ratios = other_work()
        .map(|work| (work.kind.name().into(), column.relative(work).map(|it| it.value).into()));
    json!({ "threads": column.threads, "times_flock": ratios.collect::<Map<_, _>>(), "orca_ms_per_tick": column.orca_seconds().map(|seconds| seconds * 1e3) })
}

fn device(DeviceResults { renderer, seconds, largest }: &DeviceResults) -> Value {
    let flocks = devices::COUNTS.iter().zip(seconds).map(|(count, [first, settled])| {
        json!({ "agents": count, "ms_per_tick": first * 1e3, "settled_ms_per_tick": settled * 1e3 })
    });
    json!({
        "device": device_name(renderer.as_deref()),
        "is_software": renderer.as_deref().map(is_software),
        "flocks": flocks.collect::<Vec<_>>(),
        "largest_at_60_ticks": largest[0],
        "largest_settled_at_60_ticks": largest[1],
    })
}

fn drawing(DrawingResults { renderer, frames }: &DrawingResults) -> Value {
    let frames = frames.iter().map(|frame| {
        json!({
            "agents": frame.count,
            "fill_ms": frame.fill * 1e3,
            "upload_ms": frame.upload * 1e3,
            "draw_ms": frame.draw * 1e3,
        })
    });
    json!({ "renderer": renderer, "size": SIZE.to_array(), "frames": frames.collect::<Vec<_>>() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_serial_share_is_amdahls_law_backwards() {
        let speed_up = 1.0 / (0.05 + 0.95 / 16.0);
        assert!((serial_share(speed_up, 16) - 0.05).abs() < 1e-12);
        assert_eq!(serial_share(2.1, 2), 0.0);
    }
}
