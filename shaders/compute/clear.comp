// Fills a buffer with zeros.

#include "kernel.glsl"

layout(std430) writeonly buffer Words { uint words[]; };

void run(uint index) {
    words[index] = 0u;
}
