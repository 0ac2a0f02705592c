// With an infinite radius, one total of all agents serves for alignment and cohesion. It is in
// doubles, and is added up in the CPU's order: the slots are halved down to jobs, which go in turn.

#include "slots.glsl"
#include "sums.glsl"

const uint JOB_SIZE = 256u;
const uint LEAVES = 0u, PAIRS = 1u, SHARE_OUT = 2u;

uniform uint stage;
uniform uint depth;    // of the deepest leaf
uniform uint spacing;  // between the two totals of a pair

// Of positions in xy, and of velocities in zw.
layout(std430) buffer Totals { dvec4 totals[]; };

// The bits of `leaf` say which half to take. A leaf that is not the deepest stands for the first of
// those under it, and the rest are 0.
dvec4 leaf_total(uint leaf) {
    uint start = 0u, count = agent_count;
    for (uint level = depth; level > 0u; level--) {
        uint left = count > JOB_SIZE ? count / 2u : count;
        bool is_right = (leaf >> (level - 1u) & 1u) == 1u;
        start += is_right ? left : 0u;
        count = is_right ? count - left : left;
    }
    precise dvec4 total = dvec4(0.0);
    for (uint slot = start; slot < start + count; slot++) {
        total += dvec4(motions[slot]);
    }
    return total;
}

void run(uint item) {
    if (stage == LEAVES) {
        totals[item] = leaf_total(item);
    } else if (stage == PAIRS) {
        precise dvec4 total = totals[2u * item * spacing] + totals[(2u * item + 1u) * spacing];
        totals[2u * item * spacing] = total;
    } else {
        precise dvec2 velocities = totals[0].zw - dvec2(motions[item].zw);
        precise dvec2 offsets = totals[0].xy - dvec2(motions[item].xy) * double(agent_count);
        partial_sums[item] = Sums(ZERO, checked(vec2(velocities)), checked(vec2(offsets)), NO_SUMS.nearest_squared);
    }
}
