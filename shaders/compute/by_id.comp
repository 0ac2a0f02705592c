// Lists the agents by id, to be drawn in that order.

layout(std430) readonly buffer Agents { Agent agents[]; };
layout(std430) writeonly buffer ById { Agent by_id[]; };

void run(uint slot) {
    by_id[agents[slot].id] = agents[slot];
}
