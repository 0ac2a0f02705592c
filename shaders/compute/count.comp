// The sort, part 1: counts the agents of each cell. Each is given a ticket, in no fixed order.

#include "grid.glsl"
#include "records.glsl"

// By old slot: the agent's cell, and its ticket there.
layout(std430) writeonly buffer Tickets { uvec2 tickets[]; };

void run(uint slot) {
    uint cell = cell_of(stored_motion(slot).xy);
    uint ticket = atomicAdd(starts[cell], 1u);
    tickets[slot] = uvec2(cell, ticket);
    if (ticket >= summary.fullest_cell) atomicMax(summary.fullest_cell, ticket + 1u);
}
