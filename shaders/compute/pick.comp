// Lists the agents of some slots, to be read back.

#include "slots.glsl"

layout(std430) readonly buffer Wanted { uint wanted_slots[]; };
layout(std430) writeonly buffer Picked { Agent picked[]; };

void run(uint index) {
    picked[index] = agent_at(wanted_slots[index]);
}
