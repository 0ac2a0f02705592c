// A fused fma() made of doubles, to test that case on a driver that has none.

float emulated_fma(float a, float b, float c) {
    // The product is exact, and `error` is all that the sum loses.
    precise double product = double(a) * double(b), sum = product + double(c), part = sum - product;
    precise double error = (product - (sum - part)) + (double(c) - part);
    // An inexact sum is moved to its odd neighbour, so that rounding it again does no harm.
    uvec2 bits = unpackDouble2x32(sum);
    if (error != 0.0 && bits.x % 2u == 0u) {
        bool is_outward = (error > 0.0) == (sum > 0.0);
        if (!is_outward && bits.x == 0u) bits.y--;
        bits.x = is_outward ? bits.x + 1u : bits.x - 1u;
    }
    return float(packDouble2x32(bits));
}

#define FUSED emulated_fma
