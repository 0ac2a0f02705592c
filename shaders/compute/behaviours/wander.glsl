// Wander: seek a point that slides at random round a circle ahead.

#include "context.glsl"
#include "random.glsl"

struct Wander {
    float ahead;
    float radius;
    float max_turn;  // in degrees
    uvec2 random_key;
};

uniform Wander wander;

vec2 wander_steer(Agent vehicle) {
    Motor own = cruising_motor_of(vehicle);
    if (own.max_speed < motor.max_speed) {
        own.max_force = mul(own.max_force, div(own.max_speed, motor.max_speed));
    }
    vec2 on_circle = rotated(vehicle.heading, angle_directions[vehicle.wander_angle]);
    vec2 offset = add(mul(vehicle.heading, wander.ahead), mul(on_circle, wander.radius));
    return steer_along(vehicle, unit(offset), own);
}

void wander_after_move(inout Agent vehicle) {
    float degrees = mul(draw_signed(wander.random_key, vehicle.id), wander.max_turn);
    vehicle.wander_angle = turned(vehicle.wander_angle, degrees);
}
