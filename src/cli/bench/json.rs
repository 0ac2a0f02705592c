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
        let scaling = self.scaling();
        json!({
            "simd": self.simd.name(),
            "threads": self.all_threads().threads,
            "ticks": TICKS,
            "rounds": self.rounds,
            "flocks": flocks.collect::<Vec<_>>(),
            "largest_at_60_ticks": self.cpu.largest[0],
            "speed_up": scaling.as_ref().map(|scaling| scaling.speed_up),
            "serial_share": scaling.as_ref().map(|scaling| scaling.serial_share),
            "other_work": self.columns.iter().map(others).collect::<Vec<_>>(),
            "devices": self.devices().map(device).collect::<Vec<_>>(),
            "gpu_error": self.gpu.as_ref().err().map(ToString::to_string),
            "drawing": self.drawing.as_ref().ok().map(drawing),
            "drawing_error": self.drawing.as_ref().err().map(ToString::to_string),
        })
    }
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
    let ratios = other_work().map(|work| (work.kind.name().into(), column.relative(work).into()));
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
