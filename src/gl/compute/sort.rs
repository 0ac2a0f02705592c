//! The stable sort by cell: a counting sort with atomics, and then a merge sort within each cell.

use std::ops::ControlFlow;

use steerlab::Space;
use steerlab::flock::SearchPlan;

use super::kernels::{Kernels, Work};
use super::records::{AgentRecord, Motion};
use super::uniforms::Uniforms;
use super::{GpuError, Unfinished};
use crate::gl::render::Buffer;

/// How many counts one invocation adds up. Sixteen are half a cache line.
const SCAN_BLOCK: u32 = 16;
/// How many sorted runs a pass merges. Few cells of a flock hold more agents than this.
const FAN_IN: u32 = 256;

pub struct Sorted {
    pub motions: Buffer,
    /// By slot, where the agent is in the flock's own buffer.
    pub old_slots: Buffer,
    /// The first slot of each cell, and then the number of agents.
    pub starts: Buffer,
    /// A cell that has more agents than this has them in the wrong order.
    pub max_cell: u32,
}

/// Those of grid.glsl.
pub fn set_grid(
    uniforms: &mut Uniforms,
    SearchPlan { columns, rows, .. }: &SearchPlan,
    space: &Space,
) {
    let (low, size) = (space.area().min, space.size());
    uniforms
        .set("columns.cells", columns.cells as u32)
        .set("columns.reach", columns.reach as u32)
        .set("columns.low", low.x)
        .set("columns.size", size.x)
        .set("columns.cells_per_unit", columns.cells_per_unit)
        .set("rows.cells", rows.cells as u32)
        .set("rows.reach", rows.reach as u32)
        .set("rows.low", low.y)
        .set("rows.size", size.y)
        .set("rows.cells_per_unit", rows.cells_per_unit);
}

/// `uniforms` must have the grid of `plan`. `agents` is left as it is. It makes enough passes for a
/// cell of `fullest_cell`.
pub fn sort(
    kernels: &Kernels,
    agents: &Buffer,
    plan: &SearchPlan,
    uniforms: &Uniforms,
    summary: &Buffer,
    fullest_cell: u32,
) -> Result<Sorted, Unfinished> {
    let (storage, count) = (kernels.storage(), agents.bytes() / size_of::<AgentRecord>());
    let entries = plan.columns.cells * plan.rows.cells + 1;
    let (starts, tickets) = (kernels.zeros(entries * 4)?, storage.buffer(count * 8)?);
    let mut members = storage.buffer(count * 4)?;
    let motions = storage.buffer(count * size_of::<Motion>())?;
    let fixed = [
        ("Agents", Some(agents)),
        ("Starts", Some(&starts)),
        ("Tickets", Some(&tickets)),
        ("Sorted", Some(&motions)),
        ("Summary", Some(summary)),
    ];
    let items = count as u32;
    kernels.run(&kernels.count, items, &fixed, uniforms);
    counts_to_starts(kernels, &starts)?;
    let buffers = [&fixed[..], &[("Members", Some(&members))]].concat();
    kernels.run(&kernels.scatter, items, &buffers, uniforms);

    let mut width = 1;
    // The last pass moves the motions, so there is one even if no cell has two.
    let fullest_cell = fullest_cell.min(items).max(2);
    while width < fullest_cell {
        let (merged, mut pass) = (storage.buffer(members.bytes())?, uniforms.clone());
        pass.set("width", width).set("fan_in", FAN_IN);
        pass.set("is_last", width * FAN_IN >= fullest_cell);
        let buffers =
            [&fixed[..], &[("Members", Some(&members)), ("Merged", Some(&merged))]].concat();
        // A step of a binary search costs about a quarter of a pair.
        let work = Work { items, expected_pairs: 0, max_pairs: FAN_IN * (1 + width.ilog2()) / 4 };
        kernels.run_long(&kernels.merge, work, &buffers, &pass, &|_| ControlFlow::Continue(()))?;
        (members, width) = (merged, width * FAN_IN);
    }
    Ok(Sorted { motions, old_slots: members, starts, max_cell: width })
}

/// Replaces each count by the sum of those before it.
fn counts_to_starts(kernels: &Kernels, values: &Buffer) -> Result<(), GpuError> {
    let count = (values.bytes() / 4) as u32;
    let blocks = count.div_ceil(SCAN_BLOCK);
    let totals = if blocks == 1 {
        kernels.zeros(4)?
    } else {
        kernels.storage().buffer(blocks as usize * 4)?
    };
    let scan = |is_going_up: bool| {
        let mut uniforms = Uniforms::default();
        uniforms
            .set("is_going_up", is_going_up)
            .set("block_size", SCAN_BLOCK)
            .set("value_count", count);
        kernels.run(
            &kernels.scan,
            blocks,
            &[("Values", Some(values)), ("Totals", Some(&totals))],
            &uniforms,
        );
    };
    if blocks > 1 {
        scan(true);
        counts_to_starts(kernels, &totals)?;
    }
    scan(false);
    Ok(())
}
