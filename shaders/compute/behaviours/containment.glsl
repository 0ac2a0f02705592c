// Containment: stay inside a box.

#include "context.glsl"
#include "random.glsl"

struct Containment {
    bool cruises;
    Area area;
    float scatter;
    uvec2 random_key;
};

uniform Containment containment;

// Nothing inside the box. Outside it, the present velocity with its outward part pointed inward.
vec2 turn_back(Agent vehicle, Area area, Motor own) {
    vec2 inward = sub(clamp_to(area, vehicle.position), vehicle.position), way = vehicle.velocity;
    if (inward == ZERO) return ZERO;
    if (inward.y != 0.0) way.y = with_sign_of(own.max_speed, inward.y);
    else way.x = with_sign_of(own.max_speed, inward.x);
    return steer_along(vehicle, unit(way), own);
}

vec2 containment_steer(Agent vehicle) {
    Motor own = cruising_motor_of(vehicle);
    if (!containment.cruises) return turn_back(vehicle, containment.area, own);
    vec2 way = vehicle.heading;
    if (!contains(containment.area, vehicle.position)) {
        way = unit(sub(centre_of(containment.area), vehicle.position));
    }
    return steer_along(vehicle, way, own);
}

void containment_after_move(Agent before, inout Agent vehicle) {
    Area area = containment.area;
    bool has_left = contains(area, before.position) && !contains(area, vehicle.position);
    if (!containment.cruises || !has_left) return;
    bounce(area, vehicle);
    if (containment.scatter > 0.0) {
        float degrees = mul(draw_signed(containment.random_key, vehicle.id), containment.scatter);
        vec2 turn = angle_directions[turned(0u, degrees)];
        vehicle.velocity = rotated(turn, vehicle.velocity);
        vehicle.heading = rotated(turn, vehicle.heading);
    }
}
