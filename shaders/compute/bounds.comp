// The box round each block of agents, so that blocks which are out of view need not be drawn.

#include "records.glsl"

uniform uint block_size;

// `BoidBounds` in src/model/frame/boids.rs.
struct Box {
    vec2 low;
    vec2 high;
    vec2 fastest;
};

layout(std430) writeonly buffer Bounds { Box boxes[]; };

void run(uint block) {
    Box box = Box(vec2(1e38), vec2(-1e38), vec2(0.0));
    for (uint index = block * block_size; index < min((block + 1u) * block_size, agent_count); index++) {
        vec4 motion = stored_motion(index);
        box = Box(min(box.low, motion.xy), max(box.high, motion.xy), max(box.fastest, abs(motion.zw)));
    }
    boxes[block] = box;
}
