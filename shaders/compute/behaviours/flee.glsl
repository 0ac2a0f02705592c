// Flee: full speed away from the target, while it is near.

#include "context.glsl"

struct Flee {
    float panic_radius;
    bool wanders;  // and is alone
};

uniform Flee flee;

const float COMMITMENT = 0.1;

// Where straight away leads into a wall: whichever way ends furthest from the threat.
vec2 way_along_walls(Agent vehicle, vec2 away, vec2 to_threat, float look_ahead) {
    if (contains(world, add(vehicle.position, mul(away, look_ahead)))) return away;
    vec2 ways[5] = vec2[](away, vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));
    vec2 best = ZERO;
    float best_worth = 0.0;
    for (int index = 0; index < ways.length(); index++) {
        vec2 end = clamp_to(world, add(vehicle.position, mul(ways[index], look_ahead)));
        vec2 way = sub(end, vehicle.position);
        float keeping_on = mul(dot_product(way, vehicle.heading), COMMITMENT);
        float worth = add(length_of(sub(way, to_threat)), keeping_on);
        if (index == 0 || worth >= best_worth) {
            best = way;
            best_worth = worth;
        }
    }
    return unit(best);
}

// `wanders` is set for a vehicle that is safe, and is to wander instead.
vec2 flee_steer(Agent vehicle, out bool wanders) {
    vec2 to_threat = offset_to(vehicle.position, target_of(vehicle)), desired = ZERO;
    float gap = length_of(to_threat);
    wanders = gap >= flee.panic_radius && flee.wanders;
    if (gap < flee.panic_radius) {
        vec2 away = gap < SAME_POINT ? fallback_direction(vehicle) : negated(div(to_threat, gap));
        if (edges == BOUNCE) {
            float clear = sub(mul(flee.panic_radius, 1.5), gap);
            away = way_along_walls(vehicle, away, to_threat, min(clear, min(world_size.x, world_size.y)));
        }
        desired = mul(away, motor.max_speed);
    } else if (wanders || !is_alone) {
        return ZERO;
    }
    return steer_for(vehicle, desired, motor);
}
