// Lists the agents' positions by id.

layout(std430) readonly buffer Agents { Agent agents[]; };
layout(std430) writeonly buffer Positions { vec2 positions[]; };

void run(uint slot) {
    positions[agents[slot].id] = agents[slot].position;
}
