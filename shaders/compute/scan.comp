// The sort, part 2: turns counts into starts. Going up, each block of counts is added into one
// total. When the totals have been turned into starts in the same way, the blocks follow.

#include "kernel.glsl"

uniform bool is_going_up;
uniform uint block_size;
uniform uint value_count;

layout(std430) buffer Values { uint values[]; };
layout(std430) buffer Totals { uint totals[]; };

void run(uint block) {
    uint sum = is_going_up ? 0u : totals[block];
    uint end = min((block + 1u) * block_size, value_count);
    for (uint index = block * block_size; index < end; index++) {
        uint value = values[index];
        if (!is_going_up) values[index] = sum;
        sum += value;
    }
    if (is_going_up) totals[block] = sum;
}
