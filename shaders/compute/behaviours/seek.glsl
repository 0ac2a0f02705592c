// Seek: full speed at the target.

#include "context.glsl"

struct Seek {
    float turning_speed;
    float spread;
    float force;
};

uniform Seek seek;

vec2 seek_steer(Agent vehicle) {
    Motor own = motor_of(vehicle);
    if (seek.force < 1.0) {
        float pace = min(div(length_of(vehicle.velocity), own.max_speed), 1.0);
        own.max_force = mul(own.max_force, sub(1.0, mul(mul(sub(1.0, seek.force), pace), pace)));
    }
    vec2 aim = target_of(vehicle);
    if (seek.spread != 0.0) {
        aim = add(aim, mul(mul(fallback_direction(vehicle), seek.spread), root(rank_of(vehicle))));
    }
    vec2 steer = steer_along(vehicle, unit(offset_to(vehicle.position, aim)), own);
    if (seek.turning_speed == 0.0) return steer;
    return bank(vehicle, steer, mul(own.max_speed, seek.turning_speed));
}
