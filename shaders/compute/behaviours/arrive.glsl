// Arrive: seek, and slow down to stop on the target.

#include "context.glsl"

struct Arrive {
    bool brakes_in_time;
    float slowing_radius;
    float stop_radius;
    float speed_step;
    float max_force;
    float deceleration;
};

// Where vehicles stop, if each has a spot of its own.
struct Spots {
    float spacing;
    vec2 centre;
    float radius;
    float scale;
    uint first;
};

uniform Arrive arrive;
uniform Spots spots;

const float SETTLING_SECONDS = 0.08;
const float FACING_RATE = 0.15;
const vec2 ASIDE = vec2(0.866, 0.5);

float arriving_speed(float gap) {
    if (arrive.brakes_in_time) {
        float lag = max(SETTLING_SECONDS, dt), twice = mul(2.0, gap);
        return div(twice, add(lag, root(add(mul(lag, lag), div(twice, arrive.deceleration)))));
    }
    float ramp = div(mul(motor.max_speed, gap), arrive.slowing_radius);
    if (arrive.speed_step == 0.0) return ramp;
    return mul(ceil(div(ramp, arrive.speed_step)), arrive.speed_step);
}

// Leader following uses it too.
vec2 arrive_at(Agent vehicle, vec2 point) {
    vec2 offset = offset_to(vehicle.position, point), desired = ZERO;
    float gap = length_of(offset);
    bool stops = gap <= arrive.stop_radius;
    // The radius rule stops by a direction times 0, whose zeros have signs.
    if (!(stops && arrive.brakes_in_time)) {
        desired = mul(unit(offset, gap), stops ? 0.0 : min(arriving_speed(gap), motor.max_speed));
    }
    return steer_for(vehicle, desired, Motor(motor.max_speed, arrive.max_force));
}

vec2 spot_of(Agent vehicle) {
    if (spots.spacing == 0.0 || has_goal(vehicle)) return target_of(vehicle);
    float from_centre = mul(spots.scale, root(to_float(spots.first + vehicle.id)));
    return add(spots.centre, mul(fallback_direction(vehicle), from_centre));
}

// The flock's rules fade out toward the spots.
float arrive_flock_share(Agent vehicle) {
    vec2 centre = has_goal(vehicle) ? target_of(vehicle) : spots.centre;
    float gap = length_of(offset_to(vehicle.position, centre));
    float beyond = sub(sub(gap, spots.radius), spots.spacing);
    return clamp(div(beyond, add(spots.radius, spots.spacing)), 0.0, 1.0);
}

// A vehicle at rest on its spot turns to face a little aside of the target.
void arrive_after_move(inout Agent vehicle) {
    if (spots.radius == 0.0 || has_goal(vehicle)) return;
    if (length_of(vehicle.velocity) >= mul(motor.max_speed, 0.01)) return;
    vec2 heading = vehicle.heading;
    vec2 toward = rotated(ASIDE, unit(offset_to(vehicle.position, target_of(vehicle))));
    if (dot_product(heading, toward) < 0.0) {
        toward = mul(perp(heading), with_sign_of(1.0, perp_dot(heading, toward)));
    }
    heading = add(mul(heading, sub(1.0, FACING_RATE)), mul(toward, FACING_RATE));
    vehicle.heading = mul(heading, div(1.0, length_of(heading)));
}
