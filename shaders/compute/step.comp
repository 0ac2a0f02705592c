// Finds one vehicle's steers, mixes them and moves it, as src/ai/simulation/plan/ does.

#include "behaviours/arrive.glsl"
#include "behaviours/containment.glsl"
#include "behaviours/flee.glsl"
#include "behaviours/flock.glsl"
#include "behaviours/leader.glsl"
#include "behaviours/seek.glsl"
#include "behaviours/wander.glsl"
#include "personal_space.glsl"

const uint SEEK = 0u, ARRIVE = 1u, CONTAINMENT = 2u, WANDER = 3u, FLOCK = 4u, LEADER = 5u, FLEE = 6u;
const uint SUM = 0u, PRIORITY = 1u, BUDGET = 2u;
const float SMOOTHED_SPEED = 0.25;
const float EDGE_BRAKING = 0.3;

// The behaviours that are on. For a sum they are in the order of the table, and otherwise by rank.
uniform uint active_count;
uniform uint behaviours[8];
uniform float weights[8];
uniform uint mixing;
uniform uint kernel_rank;  // which of them the flock's steer counts for
uniform float own_max_force;  // without a blend's gain

uniform bool flocks;
uniform bool fades_flock;
uniform bool smooths;
uniform float smoothing;
uniform bool avoids_edges;
uniform float edge_margin;
uniform float edge_force;
uniform bool has_fence;
uniform Area fence;

// By id: the sideways part of its last steer, and of this one.
layout(std430) readonly buffer LastTurns { float last_turns[]; };
layout(std430) writeonly buffer Turns { float turns[]; };
layout(std430) writeonly buffer Moved { uvec4 moved_agents[]; };

// GLSL copies a function into every call, so each behaviour is called in just one place.
vec2 steer_of(uint behaviour, Agent vehicle) {
    if (behaviour == SEEK) return seek_steer(vehicle);
    if (behaviour == CONTAINMENT) return containment_steer(vehicle);
    if (behaviour == LEADER && leader.rule == COLUMN) return column_steer(vehicle);
    if (behaviour == ARRIVE || behaviour == LEADER) {
        return arrive_at(vehicle, behaviour == ARRIVE ? spot_of(vehicle) : place_in_line(vehicle));
    }
    bool wanders = behaviour == WANDER;
    vec2 steer = ZERO;
    if (behaviour == FLEE) steer = flee_steer(vehicle, wanders);
    return wanders ? wander_steer(vehicle) : steer;
}

vec2 mixed_steer(Agent vehicle, vec2 flocking) {
    vec2 sum = mixing == SUM ? flocking : ZERO;
    float left = mul(own_max_force, dt);
    for (uint rank = 0u; rank < active_count; rank++) {
        vec2 steer = mul(steer_of(behaviours[rank], vehicle), weights[rank]);
        if (mixing == SUM) {
            if (behaviours[rank] != FLOCK) sum = in_range(add(sum, steer));
            continue;
        }
        if (rank == kernel_rank) steer = add(steer, flocking);
        if (in_range(steer) == ZERO) continue;
        if (mixing == PRIORITY) return add(sum, steer);
        sum = add(sum, limit(steer, left));
        left = max(sub(left, length_of(steer)), 0.0);
    }
    return sum;
}

// Eases the sideways part of a steer from the last tick's. A slow vehicle turns more readily.
vec2 smoothed(Agent vehicle, vec2 steer) {
    float pace = min(div(length_of(vehicle.velocity), mul(motor.max_speed, SMOOTHED_SPEED)), 1.0);
    float seconds = mul(mul(smoothing, pace), pace);
    vec2 left = perp(vehicle.heading);
    float last = checked(last_turns[vehicle.id]), asked = dot_product(steer, left);
    float turn = add(last, mul(sub(asked, last), div(dt, max(seconds, dt))));
    turns[vehicle.id] = turn;
    return add(steer, mul(left, sub(turn, asked)));
}

vec2 depth_in_margin(vec2 clearance) {
    return max(sub(vec2(1.0), div(clearance, edge_margin)), ZERO);
}

// A push inward from the walls, which banks a vehicle more than it brakes it.
vec2 edge_steer(Agent vehicle) {
    vec2 inward = sub(
        depth_in_margin(sub(vehicle.position, world.low)),
        depth_in_margin(sub(world.high, vehicle.position)));
    vec2 against = mul(vehicle.heading, min(dot_product(inward, vehicle.heading), 0.0));
    vec2 banking = mul(unit(sub(inward, against)), length_of(against));
    vec2 push = add(sub(inward, mul(against, sub(1.0, EDGE_BRAKING))), banking);
    return in_range(mul(push, mul(edge_force, dt)));
}

// The comparisons spare nearly all of the atomics.
void note_crowding(uint slot, uint candidates, uint searched) {
    if (candidates > summary.most_candidates) atomicMax(summary.most_candidates, candidates);
    if (searched > summary.most_searched) atomicMax(summary.most_searched, searched);
    if (slot % POLLING_STRIDE == 0u) {
        atomicAdd(summary.polled_pairs, min(candidates, candidates_per_pass) + min(searched, max_searched));
    }
}

void run(uint slot) {
    Agent vehicle = load(slot);
    uint candidates = 0u, searched = 0u;
    vec2 steer = ZERO;
    if (flocks) steer = flock_steer(vehicle, neighbour_sums(vehicle, slot, candidates));
    if (fades_flock) steer = mul(steer, arrive_flock_share(vehicle));
    steer = mixed_steer(vehicle, steer);
    if (min_speed > 0.0) steer = bank(vehicle, steer, min(min_speed, motor.max_speed));
    if (smooths) steer = smoothed(vehicle, steer);
    if (avoids_edges) steer = add(steer, edge_steer(vehicle));
    if (has_fence) steer = add(steer, turn_back(vehicle, fence, Motor(motor.max_speed, own_max_force)));

    Agent moved = advanced(vehicle, in_range(steer));
    if (personal_space > 0.0) {
        moved.position = add(moved.position, personal_space_shift(vehicle, slot, moved.position, searched));
    }
    for (uint rank = 0u; rank < active_count; rank++) {
        uint behaviour = behaviours[rank];
        if (behaviour == ARRIVE) arrive_after_move(moved);
        if (behaviour == CONTAINMENT) containment_after_move(vehicle, moved);
        if (behaviour == WANDER || (behaviour == FLEE && flee.wanders)) wander_after_move(moved);
    }
    moved.position = wrapped(in_range(moved.position));
    if (edges == BOUNCE) bounce(world, moved);

    moved_agents[slot] = floatBitsToUint(vec4(moved.position, moved.velocity));
    moved_agents[agent_count + slot] = uvec4(floatBitsToUint(moved.heading), moved.id, moved.wander_angle);
    note_crowding(slot, candidates, searched);
    if (moved.id == 0u) summary.leader = moved;
}
