// What an agent's neighbours add up to so far.

#include "vector.glsl"

struct Sums {
    vec2 away;
    vec2 velocities;
    vec2 offsets;
    float nearest_squared;  // of those that are close
};

const Sums NO_SUMS = Sums(ZERO, ZERO, ZERO, 1e38);

layout(std430) buffer PartialSums { Sums partial_sums[]; };
