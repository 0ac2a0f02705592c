// Lists the agents that have any steer, as one bit for each id. It is how huddles are found.

layout(std430) readonly buffer Agents { Agent agents[]; };
layout(std430) readonly buffer Steers { vec2 steers[]; };
layout(std430) buffer Bits { uint bits[]; };

void run(uint slot) {
    uint id = agents[slot].id;
    if (steers[slot] != vec2(0.0)) atomicOr(bits[id / 32u], 1u << id % 32u);
}
