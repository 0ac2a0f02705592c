// The cells of src/ai/neighbours/layout.rs. They are numbered along the rows.

struct Axis {
    uint cells;
    uint reach;  // how many cells away a neighbour can be
    float low;
    float size;
    float cells_per_unit;
};

uniform Axis columns;
uniform Axis rows;

// The first slot of each cell, and then the number of agents.
layout(std430) buffer Starts { uint starts[]; };

uint cell_on(Axis axis, float coordinate) {
    precise float cell = (coordinate - axis.low) * axis.cells_per_unit;
    return uint(clamp(cell, 0.0, float(axis.cells - 1u)));
}

uint cell_of(vec2 position) {
    return cell_on(rows, position.y) * columns.cells + cell_on(columns, position.x);
}

// A span is two ranges of cells on one axis, xy and zw, in rising order. The second is empty unless
// the span crosses the seam.
struct Region {
    uvec4 across;
    uvec4 down;
};

// A region has one run of slots in each of its rows, or two if the seam splits them.
uint run_count(Region region) {
    uint row_count = region.down.y - region.down.x + region.down.w - region.down.z;
    return row_count << min(region.across.w, 1u);
}

// The runs come in rising order.
uvec2 run_of(Region region, uint index) {
    uint is_split = min(region.across.w, 1u), row = region.down.x + (index >> is_split);
    if (row >= region.down.y) row += region.down.z - region.down.y;
    uvec2 cells = row * columns.cells + ((index & is_split) == 0u ? region.across.xy : region.across.zw);
    return uvec2(starts[cells.x], starts[cells.y]);
}

uint slot_count(Region region) {
    uint count = 0u;
    for (uint index = 0u; index < run_count(region); index++) {
        uvec2 slots = run_of(region, index);
        count += slots.y - slots.x;
    }
    return count;
}
