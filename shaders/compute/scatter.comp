// The sort, part 3: lists the old slots cell by cell, in the order of their tickets.

#include "grid.glsl"
#include "kernel.glsl"

layout(std430) readonly buffer Tickets { uvec2 tickets[]; };
layout(std430) writeonly buffer Members { uint members[]; };

void run(uint slot) {
    members[starts[tickets[slot].x] + tickets[slot].y] = slot;
}
