// Fills a buffer with zeros.

layout(std430) writeonly buffer Words { uint words[]; };

void run(uint index) {
    words[index] = 0u;
}
