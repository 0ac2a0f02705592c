// What the behaviours share, as in src/ai/simulation/context.rs.

#include "agent.glsl"

uniform vec2 shared_target;
uniform bool has_goals;
uniform bool is_alone;  // whether only one behaviour is on
uniform float speed_spread;
uniform float cruise_speed;

const uint NO_GOAL = 0xffffffffu;
// By id: the bits of a point, or NO_GOAL.
layout(std430) readonly buffer Goals { uvec2 goals[]; };
// The unit vector at each of the 65,536 angles.
layout(std430) readonly buffer AngleDirections { vec2 angle_directions[]; };

bool has_goal(Agent vehicle) {
    return has_goals && goals[vehicle.id].x != NO_GOAL;
}

vec2 target_of(Agent vehicle) {
    return has_goal(vehicle) ? checked(uintBitsToFloat(goals[vehicle.id])) : shared_target;
}

// A number from 0 to 1 that sets a vehicle apart from the others.
float rank_of(Agent vehicle) {
    return mul(to_float(vehicle.id * 0xc13fa9a9u), 1.0 / 4294967296.0);
}

Motor motor_of(Agent vehicle) {
    float share = sub(1.0, mul(speed_spread, rank_of(vehicle)));
    return Motor(mul(motor.max_speed, share), motor.max_force);
}

Motor cruising_motor_of(Agent vehicle) {
    return Motor(mul(motor_of(vehicle).max_speed, cruise_speed), motor.max_force);
}

uint turned(uint angle, float degrees) {
    return (angle + uint(int(mul(degrees, 182.04444444)))) & 0xffffu;
}

// Turns a steer that would slow a vehicle below `least_speed` into a turn of the same strength.
vec2 bank(Agent vehicle, vec2 steer, float least_speed) {
    vec2 forward = vehicle.heading, left = perp(forward);
    float hardest_braking = min(sub(least_speed, length_of(vehicle.velocity)), 0.0);
    if (dot_product(in_range(steer), forward) >= hardest_braking) return steer;
    float lean = dot_product(steer, left);
    float side = lean != 0.0 ? lean : vehicle.id % 2u == 0u ? 1.0 : -1.0;
    float turn = root(max(sub(length_squared(steer), mul(hardest_braking, hardest_braking)), 0.0));
    return add(mul(forward, hardest_braking), mul(left, with_sign_of(turn, side)));
}
