// The streams of src/ai/random.rs: Xoshiro256++, seeded through SplitMix64. GLSL 4.30 has no 64-bit
// integers, so each is a uvec2 with its low half first.

#include "exact.glsl"

const uvec2 GOLDEN_GAMMA = uvec2(0x7f4a7c15u, 0x9e3779b9u);

uvec2 add64(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + (low < a.x ? 1u : 0u));
}

// The upper half of a product. Mesa 22's umulExtended() gets it wrong.
uint mul_high(uint a, uint b) {
    uint a_low = a & 0xffffu, a_high = a >> 16, b_low = b & 0xffffu, b_high = b >> 16;
    uint middle = a_high * b_low + (a_low * b_low >> 16);
    return a_high * b_high + (middle >> 16) + ((middle & 0xffffu) + a_low * b_high >> 16);
}

uvec2 mul64(uvec2 a, uvec2 b) {
    return uvec2(a.x * b.x, mul_high(a.x, b.x) + a.x * b.y + a.y * b.x);
}

// These two take fewer than 32 bits.
uvec2 xor_shifted(uvec2 a, uint bits) {
    return a ^ uvec2(a.x >> bits | a.y << (32u - bits), a.y >> bits);
}

uvec2 rotated_left(uvec2 a, uint bits) {
    return a << bits | a.yx >> (32u - bits);
}

uvec2 split_mix(uvec2 z) {
    z = mul64(xor_shifted(z, 30u), uvec2(0x1ce4e5b9u, 0xbf58476du));
    z = mul64(xor_shifted(z, 27u), uvec2(0x133111ebu, 0x94d049bbu));
    return xor_shifted(z, 31u);
}

// The first two 32-bit numbers of a stream. `key` is the hash of the seed, the purpose and the tick.
uvec2 draw_two(uvec2 key, uint id) {
    uvec2 seed = split_mix(add64(key ^ uvec2(id, 0u), GOLDEN_GAMMA));
    uvec2 s0 = split_mix(add64(seed, GOLDEN_GAMMA));
    uvec2 s1 = split_mix(add64(seed, mul64(GOLDEN_GAMMA, uvec2(2u, 0u))));
    uvec2 s3 = split_mix(add64(seed, mul64(GOLDEN_GAMMA, uvec2(4u, 0u))));
    uint first = add64(rotated_left(add64(s0, s3), 23u), s0).y;
    s3 ^= s1;
    s0 ^= s3;
    s3 = rotated_left(s3.yx, 13u);
    return uvec2(first, add64(rotated_left(add64(s0, s3), 23u), s0).y);
}

// From -1 up to 1. Every step of this is exact.
float draw_signed(uvec2 key, uint id) {
    return sub(float(draw_two(key, id).x >> 8) * (1.0 / 8388608.0), 1.0);
}

// From 0 up to `count`, as rand picks it: a second number decides where the first is too near to tell.
uint draw_below(uvec2 key, uint id, uint count) {
    uvec2 drawn = draw_two(key, id);
    uint low = drawn.x * count;
    return mul_high(drawn.x, count) + (low + mul_high(drawn.y, count) < low ? 1u : 0u);
}
