// What an agent's neighbours add up to so far.

struct Sums {
    vec2 away;
    vec2 velocities;
    vec2 offsets;
    bool shares_point;
};

const Sums NO_SUMS = Sums(ZERO, ZERO, ZERO, false);

layout(std430) buffer PartialSums { Sums partial_sums[]; };
