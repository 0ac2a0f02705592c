// The sort, part 4: makes it stable, by putting each cell's old slots in rising order. A pass merges
// `fan_in` sorted runs of `width` into one, so most flocks need one pass and a heap needs a few.

#include "grid.glsl"
#include "records.glsl"

uniform uint width;
uniform uint fan_in;
uniform bool is_last;

layout(std430) readonly buffer Members { uint members[]; };
layout(std430) writeonly buffer Merged { uint merged[]; };
layout(std430) writeonly buffer Sorted { vec4 sorted_motions[]; };

// How many of a sorted run are below `slot`.
uint count_below(uint start, uint end, uint slot) {
    uint low = start;
    while (low < end) {
        uint middle = (low + end) / 2u;
        if (members[middle] < slot) low = middle + 1u;
        else end = middle;
    }
    return low - start;
}

void run(uint index) {
    uint slot = members[index];
    vec4 motion = stored_motion(slot);
    uint cell = cell_of(motion.xy), span = width * fan_in;
    uint start = index - (index - starts[cell]) % span, end = min(start + span, starts[cell + 1u]);
    uint place = start;
    for (uint from = start; from < end; from += width) {
        place += count_below(from, min(from + width, end), slot);
    }
    merged[place] = slot;
    if (is_last) sorted_motions[place] = motion;
}
