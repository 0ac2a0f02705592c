// Which agents one agent looks at, as in src/ai/flock/kernel.rs.

#include "agent.glsl"
#include "grid.glsl"
#include "random.glsl"

// The CPU samples a crowd for eight agents at a time, counted from the start of a job or of a row.
const uint LANES = 8u, JOB_SIZE = 256u;

uniform uint max_candidates;  // 0 if it never samples
uniform uvec2 sampling_key;

// Every `stride`th slot of the region's runs laid end to end, from place `first` on.
struct Candidates {
    Region region;
    uint first;
    uint stride;
};

// The cells within reach of those from `first` to `last`.
uvec4 around(Axis axis, uint first, uint last) {
    uint under = axis.reach - min(first, axis.reach), start = first + under - axis.reach;
    uint end = last + 1u + axis.reach, over = end - min(end, axis.cells);
    if (edges != WRAP || under + over == 0u) return uvec4(start, end - over, 0u, 0u);
    if (end - start + under >= axis.cells) return uvec4(0u, axis.cells, 0u, 0u);
    if (under > 0u) return uvec4(0u, end, axis.cells - under, axis.cells);
    return uvec4(0u, over, start, axis.cells);
}

Candidates candidates_of(uint slot, vec2 position) {
    uint row = cell_on(rows, position.y), column = cell_on(columns, position.x);
    uvec4 down = around(rows, row, row);
    if (max_candidates > 0u) {
        uint job = slot / JOB_SIZE * JOB_SIZE, base = max(job, starts[row * columns.cells]);
        uint first = base + (slot - base) / LANES * LANES;
        uint last = min(min(first + LANES, job + JOB_SIZE), starts[(row + 1u) * columns.cells]) - 1u;
        uint left = cell_on(columns, motions[first].x);
        uint right = cell_on(columns, motions[last].x);
        Region batch = Region(around(columns, left, right), down);
        uint count = slot_count(batch);
        if (count > max_candidates) {
            uint stride = (count + max_candidates - 1u) / max_candidates;
            return Candidates(batch, draw_below(sampling_key, first, stride), stride);
        }
    }
    // Its own cells are fewer than its batch's, and hold the same neighbours in the same order.
    return Candidates(Region(around(columns, column, column), down), 0u, 1u);
}
