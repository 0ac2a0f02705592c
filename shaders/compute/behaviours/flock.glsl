// Separation, alignment and cohesion, as in src/ai/behaviours/flocking.rs. One invocation adds up
// one agent's neighbours, in rising slot order, since the rounding depends on the order.

#include "candidates.glsl"
#include "sums.glsl"

const float MIN_DISTANCE_SQUARED = 1e-20;

struct Rules {
    float radius_squared;
    // Separation's, or the same point's if that is more: sharing a point replaces separation's sum.
    float close_squared;
    float same_point_squared;
    bool sees_all_round;
    float view_cosine;
    float separation;
    float alignment;
    float cohesion;
};

uniform Rules rules;

// A pass takes only so many candidates, so that no dispatch is long. The next goes on from its sums.
uniform uint candidates_done;
uniform uint candidates_per_pass;
uniform bool loads_sums;

// The loop checks no range. A coordinate is 0 or over 2^-75 times `close_squared`, so an offset is 0
// or over 2^-99 times that, and its product with a reciprocal is not tiny. A tiny squared distance
// is under MIN_DISTANCE_SQUARED on either device, and so has no effect.
void require_coarse(vec2 position) {
    float least = max(rules.close_squared, 1.0) * 2.6469779601696886e-23;
    require(position.x == 0.0 || abs(position.x) >= least);
    require(position.y == 0.0 || abs(position.y) >= least);
    in_range(position);
}

bool is_in_view(vec2 heading, vec2 offset) {
    if (rules.sees_all_round) return true;
    float ahead = dot_product(heading, offset);
    return mul(ahead, abs(ahead)) >= mul(length_squared(offset), rules.view_cosine);
}

void add_neighbour(vec2 offset, vec2 velocity, bool is_seen, inout Sums sums) {
    precise float squared = offset.x * offset.x + offset.y * offset.y;
    if (squared < rules.close_squared) {
        sums.nearest_squared = min(sums.nearest_squared, squared);
        precise vec2 push = offset * reciprocal(max(squared, MIN_DISTANCE_SQUARED));
        if (is_seen) sums.away = sub(sums.away, push);
    }
    // A product with 1 or 0 is exact, so these are the same whether or not they are fused.
    vec2 weight = vec2(squared < rules.radius_squared && is_seen);
    precise vec2 velocities = fma(velocity, weight, sums.velocities);
    precise vec2 offsets = fma(offset, weight, sums.offsets);
    sums.velocities = velocities;
    sums.offsets = offsets;
}

// Whether some offset may have to be taken round the seam. Without one, a region is unbroken.
bool may_cross_seam(Region region) {
    bool is_split = region.across.w + region.down.w > 0u;
    bool is_wide = 2u * (region.across.y - region.across.x + 1u) > columns.cells
        || 2u * (region.down.y - region.down.x + 1u) > rows.cells;
    return edges == WRAP && (is_split || is_wide);
}

// This pass's candidates, added to the sums of the passes before. `count` is of all passes.
Sums neighbour_sums(Agent agent, uint slot, out uint count) {
    require_coarse(agent.position);
    Candidates candidates = candidates_of(slot, agent.position);
    if (candidates.stride > 1u && candidates_done == 0u) atomicAdd(summary.sampled, 1u);
    Sums sums = NO_SUMS;
    if (loads_sums) sums = partial_sums[slot];
    bool is_plain = rules.sees_all_round && !may_cross_seam(candidates.region);

    // Places along the runs laid end to end.
    uint next = candidates.first + candidates_done * candidates.stride;
    uint stop = next + candidates_per_pass * candidates.stride, run_start = 0u;
    for (uint index = 0u; index < run_count(candidates.region); index++) {
        uvec2 slots = run_of(candidates.region, index);
        uint other = slots.x + next - run_start;
        uint end = min(slots.y, slots.x + stop - min(run_start, stop));
        if (is_plain) {
            // Nearly all of a tick is spent here. scripts/gpu-cost counts its instructions.
            for (; other < end; other += candidates.stride) {
                vec4 motion = motions[other];
                if (other != slot) add_neighbour(sub(motion.xy, agent.position), motion.zw, true, sums);
            }
        } else {
            for (; other < end; other += candidates.stride) {
                vec4 motion = motions[other];
                vec2 offset = offset_to(agent.position, motion.xy);
                if (other != slot) add_neighbour(offset, motion.zw, is_in_view(agent.heading, offset), sums);
            }
        }
        next = other - slots.x + run_start;
        run_start += slots.y - slots.x;
    }
    count = candidates.stride > 1u ? max_candidates : run_start;
    return sums;
}

vec2 rule(Agent agent, vec2 sum, float weight) {
    float sum_length = length_of(sum);
    return mul(sum_length > 0.0 ? steer_along(agent, div(sum, sum_length), motor) : ZERO, weight);
}

vec2 flock_steer(Agent agent, Sums sums) {
    if (sums.nearest_squared < rules.same_point_squared) sums.away = fallback_direction(agent);
    vec2 steer = rule(agent, sums.away, rules.separation);
    steer = add(steer, rule(agent, sums.velocities, rules.alignment));
    return add(steer, rule(agent, sums.offsets, rules.cohesion));
}
