// A flock's buffer has two halves of 16 bytes an agent: the motions, and then the rest. The sort and
// the flock's loop read only motions.

#include "kernel.glsl"

uniform uint agent_count;

// In the order that the last tick left them in.
layout(std430) readonly buffer Agents { uvec4 agents[]; };

// The position in xy, and the velocity in zw.
vec4 stored_motion(uint index) {
    return uintBitsToFloat(agents[index]);
}

Agent agent_of(vec4 motion, uvec4 rest) {
    return Agent(motion.xy, motion.zw, uintBitsToFloat(rest.xy), rest.z, rest.w);
}
