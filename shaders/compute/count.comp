// The sort, part 1: counts the agents of each cell. Each is given a ticket, in no fixed order.

layout(std430) readonly buffer Agents { Agent agents[]; };
// By old slot: the agent's cell, and its ticket there.
layout(std430) writeonly buffer Tickets { uvec2 tickets[]; };

void run(uint slot) {
    vec2 position = agents[slot].position;
    uint cell = cell_on(rows, position.y) * columns.cells + cell_on(columns, position.x);
    uint ticket = atomicAdd(starts[cell], 1u);
    tickets[slot] = uvec2(cell, ticket);
    if (ticket >= summary.fullest_cell) atomicMax(summary.fullest_cell, ticket + 1u);
}
