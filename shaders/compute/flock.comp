// Separation, alignment and cohesion, as in src/ai/behaviours/flocking.rs. One invocation adds up
// one agent's neighbours, in rising slot order, since the rounding depends on the order.

const float MIN_DISTANCE_SQUARED = 1e-20;

struct Rules {
    float radius_squared;
    float separation_squared;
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
uniform bool stores_sums;

layout(std430) writeonly buffer Steers { vec2 steers[]; };

bool is_in_view(vec2 heading, vec2 offset, float squared) {
    float ahead = dot_product(heading, offset);
    return mul(ahead, abs(ahead)) >= mul(squared, rules.view_cosine);
}

void add_neighbour(Agent agent, uint slot, inout Sums sums) {
    vec2 offset = offset_to(agent.position, agents[slot].position);
    float squared = length_squared(offset);
    sums.shares_point = sums.shares_point || squared < rules.same_point_squared;
    if (!rules.sees_all_round && !is_in_view(agent.heading, offset, squared)) return;
    if (squared < rules.separation_squared) {
        sums.away = sub(sums.away, mul(offset, div(1.0, max(squared, MIN_DISTANCE_SQUARED))));
    }
    if (squared < rules.radius_squared) {
        sums.velocities = add(sums.velocities, agents[slot].velocity);
        sums.offsets = add(sums.offsets, offset);
    }
}

vec2 rule(Agent agent, vec2 sum, float weight) {
    float sum_length = length_of(sum);
    return mul(sum_length > 0.0 ? steer_along(agent, div(sum, sum_length), motor) : ZERO, weight);
}

void run(uint slot) {
    Agent agent = load(slot);
    Candidates candidates = candidates_of(slot, agent.position);
    if (candidates.stride > 1u && candidates_done == 0u) atomicAdd(summary.sampled, 1u);
    Sums sums = NO_SUMS;
    if (loads_sums) sums = partial_sums[slot];

    // Places along the runs laid end to end.
    uint next = candidates.first + candidates_done * candidates.stride;
    uint stop = next + candidates_per_pass * candidates.stride, run_start = 0u;
    for (uint index = 0u; index < run_count(candidates.region); index++) {
        uvec2 slots = run_of(candidates.region, index);
        uint run_end = run_start + slots.y - slots.x;
        for (; next < min(run_end, stop); next += candidates.stride) {
            uint other = slots.x + next - run_start;
            if (other != slot) add_neighbour(agent, other, sums);
        }
        run_start = run_end;
    }
    if (next < run_start) summary.candidates_left_after = candidates_done + candidates_per_pass;
    if (stores_sums) partial_sums[slot] = sums;

    if (sums.shares_point) sums.away = fallback_direction(agent);
    vec2 steer = rule(agent, sums.away, rules.separation);
    steer = add(steer, rule(agent, sums.velocities, rules.alignment));
    steers[slot] = add(steer, rule(agent, sums.offsets, rules.cohesion));
}
