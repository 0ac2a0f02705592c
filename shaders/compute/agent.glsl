// Agents, their motor and their space, as in src/ai/agent.rs, motor.rs and space.rs.

#include "slots.glsl"
#include "vector.glsl"

struct Motor {
    float max_speed;
    float max_force;
};

struct Area {
    vec2 low;
    vec2 high;
};

const uint BOUNCE = 0u, WRAP = 1u, OPEN = 2u;

uniform float dt;
uniform Motor motor;
uniform float min_speed;
uniform Area world;
uniform vec2 world_size;
uniform uint edges;

// By id. They come from the CPU, as a GPU's sines differ.
layout(std430) readonly buffer FallbackDirections { vec2 fallback_directions[]; };

Agent load(uint slot) {
    Agent agent = agent_at(slot);
    checked(agent.position);
    checked(agent.velocity);
    checked(agent.heading);
    return agent;
}

vec2 fallback_direction(Agent agent) {
    return fallback_directions[agent.id];
}

// Reynolds' rule: the desired velocity less the present one, cut to what the motor can do.
vec2 steer_for(Agent agent, vec2 desired, Motor own) {
    return limit(sub(desired, agent.velocity), mul(own.max_force, dt));
}

vec2 steer_along(Agent agent, vec2 direction, Motor own) {
    return steer_for(agent, mul(direction, own.max_speed), own);
}

Agent advanced(Agent agent, vec2 steer) {
    vec2 wanted = add(agent.velocity, steer);
    float speed = length_of(wanted);
    if (speed > mul(motor.max_speed, 0.003)) agent.heading = div(wanted, speed);
    float allowed = min(max(speed, min_speed), motor.max_speed);
    agent.velocity = allowed == speed ? wanted : mul(agent.heading, allowed);
    agent.position = add(agent.position, mul(agent.velocity, dt));
    return agent;
}

bool contains(Area area, vec2 point) {
    return all(greaterThanEqual(point, area.low)) && all(lessThanEqual(point, area.high));
}

vec2 centre_of(Area area) {
    return mul(add(area.low, area.high), 0.5);
}

// Not clamp(), which may give either of two zeros.
vec2 clamp_to(Area area, vec2 point) {
    precise vec2 above = mix(area.low, point, greaterThan(point, area.low));
    precise vec2 inside = mix(area.high, above, lessThan(above, area.high));
    return inside;
}

void bounce(Area area, inout Agent agent) {
    if (contains(area, agent.position)) return;
    vec2 inside = clamp_to(area, agent.position), outward = sub(agent.position, inside);
    vec2 velocity = agent.velocity, heading = agent.heading;
    agent.position = inside;
    agent.velocity = mix(velocity, negated(velocity), greaterThan(mul(velocity, outward), ZERO));
    agent.heading = mix(heading, negated(heading), greaterThan(mul(heading, outward), ZERO));
}

float shortest(float direct, float size) {
    return abs(direct) > size * 0.5 ? sub(direct, with_sign_of(size, direct)) : direct;
}

// The shortest way between two points, which may cross the seam.
vec2 offset_to(vec2 from, vec2 to) {
    vec2 direct = sub(to, from);
    if (edges != WRAP) return direct;
    return vec2(shortest(direct.x, world_size.x), shortest(direct.y, world_size.y));
}

// Brings a point in across the seam, if there is one.
vec2 wrapped(vec2 point) {
    if (edges != WRAP || contains(world, point)) return point;
    vec2 from_centre = sub(point, centre_of(world));
    vec2 laps = vec2(div(from_centre.x, world_size.x), div(from_centre.y, world_size.y));
    return clamp_to(world, sub(point, mul(world_size, vec2(rounded(laps.x), rounded(laps.y)))));
}
