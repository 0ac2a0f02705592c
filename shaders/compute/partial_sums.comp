// One pass over the candidates of a flock that has too many for one. The step does the last pass.

#include "behaviours/flock.glsl"

void run(uint slot) {
    uint candidates;
    partial_sums[slot] = neighbour_sums(load(slot), slot, candidates);
}
