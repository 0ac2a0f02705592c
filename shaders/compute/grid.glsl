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

// A span is two ranges of cells on one axis, xy and zw, in rising order. The second is empty unless
// the span crosses the seam.
struct Region {
    uvec4 across;
    uvec4 down;
};

// A region is two runs of slots in each of its rows.
uint run_count(Region region) {
    return 2u * (region.down.y - region.down.x + region.down.w - region.down.z);
}

// The runs come in rising order.
uvec2 run_of(Region region, uint index) {
    uint row = region.down.x + index / 2u;
    if (row >= region.down.y) row += region.down.z - region.down.y;
    uvec2 cells = row * columns.cells + (index % 2u == 0u ? region.across.xy : region.across.zw);
    return cells.x == cells.y ? uvec2(0u) : uvec2(starts[cells.x], starts[cells.y]);
}
