//! The stable sort by cell: a counting sort with atomics, and then a merge sort within each cell.

use std::ops::ControlFlow;

use steerlab::Space;
use steerlab::flock::SearchPlan;

use super::kernels::Kernels;
use super::records::{AgentRecord, Summary};
use super::uniforms::Uniforms;
use super::{GpuError, Unfinished};
use crate::gl::render::Buffer;

/// How many counts one invocation adds up. Sixteen are half a cache line.
const SCAN_BLOCK: u32 = 16;
/// How many sorted runs a pass merges. Few cells of a flock hold more agents than this.
const FAN_IN: u32 = 64;

pub struct Sorted {
    pub agents: Buffer,
    /// The first slot of each cell, and then the number of agents.
    pub starts: Buffer,
    pub fullest_cell: u32,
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

/// `uniforms` must have the grid of `plan`. `agents` is left as it is.
pub fn sort(
    kernels: &Kernels,
    agents: &Buffer,
    plan: &SearchPlan,
    uniforms: &Uniforms,
    summary: &Buffer,
) -> Result<Sorted, Unfinished> {
    let (storage, count) = (kernels.storage(), agents.bytes() / size_of::<AgentRecord>());
    let entries = plan.columns.cells * plan.rows.cells + 1;
    let (starts, tickets) = (kernels.zeros(entries * 4)?, storage.buffer(count * 8)?);
    let (mut members, sorted) = (storage.buffer(count * 4)?, storage.buffer(agents.bytes())?);
    let fixed = [
        ("Agents", Some(agents)),
        ("Starts", Some(&starts)),
        ("Tickets", Some(&tickets)),
        ("Sorted", Some(&sorted)),
        ("Summary", Some(summary)),
    ];
    let count = count as u32;
    kernels.run(&kernels.count, count, &fixed, uniforms);
    counts_to_starts(kernels, &starts)?;
    kernels.run(
        &kernels.scatter,
        count,
        &[&fixed[..], &[("Members", Some(&members))]].concat(),
        uniforms,
    );

    let Summary { fullest_cell, .. } = kernels.read_one(summary)?;
    let mut width = 1;
    // The last pass moves the agents, so there is one even if no cell has two.
    while width < fullest_cell.max(2) {
        let is_last = width * FAN_IN >= fullest_cell;
        let merged = if is_last { None } else { Some(storage.buffer(members.bytes())?) };
        let mut pass = Uniforms::default();
        pass.set("width", width).set("fan_in", FAN_IN).set("is_last", is_last);
        let buffers =
            [&fixed[..], &[("Members", Some(&members)), ("Merged", merged.as_ref())]].concat();
        // A step of a binary search costs about an eighth of a pair.
        let work = (count, FAN_IN * width.ilog2() / 8);
        kernels.run_pairs(&kernels.merge, work, &buffers, &pass, &|_| ControlFlow::Continue(()))?;
        (members, width) = (merged.unwrap_or(members), width * FAN_IN);
    }
    Ok(Sorted { agents: sorted, starts, fullest_cell })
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
