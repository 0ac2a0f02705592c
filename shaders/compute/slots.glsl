// The agents in this tick's order. The sort moves only their motions, and notes where the rest is.

#include "records.glsl"

uniform bool is_sorted;

// If there was no sort, this is the flock's own buffer.
layout(std430) readonly buffer Motions { vec4 motions[]; };
layout(std430) readonly buffer OldSlots { uint old_slots[]; };

Agent agent_at(uint slot) {
    uint old_slot = slot;
    if (is_sorted) old_slot = old_slots[slot];
    return agent_of(motions[slot], agents[agent_count + old_slot]);
}
