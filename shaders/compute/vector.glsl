// The operations of glam and of src/ai/vector.rs, each in the order that they have there.

#include "exact.glsl"

const vec2 ZERO = vec2(0.0);
const float SAME_POINT = 0.01;
const float MAX_MAGNITUDE = 1e12;

vec2 checked(vec2 v) {
    return vec2(checked(v.x), checked(v.y));
}

// Beyond this range the CPU drops a steer, or holds a vehicle still.
vec2 in_range(vec2 v) {
    require(max(magnitude(v.x), magnitude(v.y)) <= magnitude(MAX_MAGNITUDE));
    return v;
}

vec2 add(vec2 a, vec2 b) {
    return vec2(add(a.x, b.x), add(a.y, b.y));
}

vec2 sub(vec2 a, vec2 b) {
    return vec2(sub(a.x, b.x), sub(a.y, b.y));
}

vec2 mul(vec2 a, vec2 b) {
    return vec2(mul(a.x, b.x), mul(a.y, b.y));
}

vec2 mul(vec2 v, float factor) {
    return mul(v, vec2(factor));
}

vec2 div(vec2 v, float divisor) {
    return vec2(div(v.x, divisor), div(v.y, divisor));
}

vec2 negated(vec2 v) {
    return vec2(negated(v.x), negated(v.y));
}

vec2 perp(vec2 v) {
    return vec2(negated(v.y), v.x);
}

float dot_product(vec2 a, vec2 b) {
    return add(mul(a.x, b.x), mul(a.y, b.y));
}

float perp_dot(vec2 a, vec2 b) {
    return sub(mul(a.x, b.y), mul(a.y, b.x));
}

// `by` is a unit vector at the angle to turn by.
vec2 rotated(vec2 v, vec2 by) {
    return vec2(sub(mul(v.x, by.x), mul(v.y, by.y)), add(mul(v.y, by.x), mul(v.x, by.y)));
}

float length_squared(vec2 v) {
    // Only the sum is checked: beside one that is not tiny, a subnormal square is rounded away.
    precise float squared = v.x * v.x + v.y * v.y;
    require(squared >= TINY || v == ZERO);
    return squared;
}

float length_of(vec2 v) {
    return root(length_squared(v));
}

// The direction of `v`, whose length is known, or zero.
vec2 unit(vec2 v, float v_length) {
    return v_length > 0.0 ? div(v, v_length) : ZERO;
}

vec2 unit(vec2 v) {
    return unit(v, length_of(v));
}

vec2 limit(vec2 v, float max_length) {
    float v_length = length_of(v);
    return v_length > max_length ? mul(v, div(max_length, v_length)) : v;
}

// glam's own way to do that, which rounds differently.
vec2 clamp_length(vec2 v, float max_length) {
    float squared = length_squared(v);
    return squared > mul(max_length, max_length) ? mul(div(v, root(squared)), max_length) : v;
}
