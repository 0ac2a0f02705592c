// Arithmetic with the bits of IEEE 754, which is the CPU's. All of it goes through these functions.
//
// GLSL rounds +, - and * correctly, and `precise` stops it fusing or reordering them. Division and
// the square root are only estimates, which are corrected here with integers.
//
// A GPU may flush subnormal numbers to zero. So every input, product and quotient is checked to be
// 0 or at least TINY. A sum of such numbers is a multiple of 2^-123, and needs no check. Anything
// else, and any infinity that is divided or rooted, sets `needs_cpu`.

#include "kernel.glsl"

const uint SIGN = 0x80000000u;
const uint TINY_BITS = 27u << 23;   // 2^-100
const uint HUGE_BITS = 227u << 23;  // 2^100
const float TINY = 7.888609052210118e-31;

void require(bool is_true) {
    needs_cpu = needs_cpu || !is_true;
}

uint magnitude(float x) {
    return floatBitsToUint(x) & ~SIGN;
}

// For a number from outside. Comparing it as a float would take a subnormal for 0.
float checked(float x) {
    require(magnitude(x) == 0u || magnitude(x) - TINY_BITS < HUGE_BITS - TINY_BITS);
    return x;
}

float add(float a, float b) {
    precise float sum = a + b;
    return sum;
}

float sub(float a, float b) {
    precise float difference = a - b;
    return difference;
}

float mul(float a, float b) {
    precise float product = a * b;
    require(abs(product) >= TINY || min(abs(a), abs(b)) == 0.0);
    return product;
}

// These two work on the bits, since a compiler need not keep the sign of a zero.
float negated(float x) {
    return uintBitsToFloat(floatBitsToUint(x) ^ SIGN);
}

float with_sign_of(float x, float sign_of) {
    return uintBitsToFloat(magnitude(x) | (floatBitsToUint(sign_of) & SIGN));
}

// Halves go away from zero, which GLSL's round() does not promise.
float rounded(float x) {
    float whole = floor(abs(x));
    return with_sign_of(sub(abs(x), whole) >= 0.5 ? add(whole, 1.0) : whole, x);
}

// Both parts are exact, so only the sum is rounded.
float to_float(uint n) {
    return add(float(n & 0xffff0000u), float(n & 0xffffu));
}

// Makes the hardware's estimate worse, up or down, to test the correction.
float spoilt(float estimate) {
    int bits = floatBitsToInt(estimate);
    return intBitsToFloat(bits + ((bits & 1) == 0 ? ESTIMATE_ERROR : -ESTIMATE_ERROR));
}

// With its leading 1, from 2^23 up to 2^24.
uint mantissa(uint bits) {
    return (bits & 0x7fffffu) | 0x800000u;
}

// `b` must be positive.
float div(float a, float b) {
    uint a_bits = magnitude(a), b_bits = floatBitsToUint(b);
    uint divisor = mantissa(b_bits);
    uint shift = mantissa(a_bits) < divisor ? 1u : 0u;
    uint dividend = mantissa(a_bits) << shift;

    // The quotient's mantissa is dividend * 2^23 / divisor. The estimate is a few units off, so its
    // remainder fits in 32 bits, and products that wrap round still give that exactly.
    float inverse = spoilt(1.0 / float(divisor));
    uint quotient = uint(float(dividend) * 8388608.0 * inverse);
    int remainder = int((dividend << 23) - quotient * divisor);
    // This is one off only where the rest is nearly 0 or nearly 1, and then the rounding mends it.
    int correction = int(floor(float(remainder) * inverse));
    remainder -= correction * int(divisor);
    quotient += uint(correction) + (2 * remainder > int(divisor) ? 1u : 0u);

    // The mantissa's leading 1 adds one to the exponent.
    uint exponent = (a_bits >> 23) - (b_bits >> 23) + 126u - shift;
    require(b_bits - TINY_BITS < HUGE_BITS - TINY_BITS && a_bits < HUGE_BITS);
    require(a_bits == 0u || exponent - 26u < 200u);
    return with_sign_of(uintBitsToFloat(a_bits == 0u ? 0u : (exponent << 23) + quotient), a);
}

#ifndef FUSED
#define FUSED fma
#endif

// div(1.0, x) in fewer steps, for an x that is known to be in range.
float reciprocal(float x) {
    uint bits = floatBitsToUint(x);
#if FMA_IS_FUSED
    // Two of Newton's steps round correctly, except that a mantissa of all ones ends one unit short.
    precise float estimate = spoilt(1.0 / x);
    precise float better = FUSED(FUSED(-x, estimate, 1.0), estimate, estimate);
    precise float best = FUSED(FUSED(-x, better, 1.0), better, better);
    return uintBitsToFloat(floatBitsToUint(best) | uint((bits & 0x7fffffu) == 0x7fffffu));
#else
    // The mantissa is 2^47 / divisor, and 2^47 wraps round to 0.
    uint divisor = mantissa(bits);
    float inverse = spoilt(1.0 / float(divisor));
    uint quotient = uint(inverse * 140737488355328.0);
    quotient -= uint(int(ceil(float(int(quotient * divisor)) * inverse)));
    quotient += uint(int(quotient * divisor) < -int(divisor >> 1));
    return uintBitsToFloat((252u << 23) - (bits & 0x7f800000u) + quotient);
#endif
}

// The square root of 0 or of a positive number, corrected in the same way.
float root(float x) {
    uint bits = floatBitsToUint(x), exponent = bits >> 23;
    // With an odd power of two moved into it, the root of this times 2^23 is the mantissa.
    uint square = mantissa(bits) << (~exponent & 1u);
    float scaled = float(square) * 8388608.0, inverse = spoilt(inversesqrt(scaled));
    uint result = uint(scaled * inverse);
    result += uint(int(floor(float(int((square << 23) - result * result)) * 0.5 * inverse)));
    result += int((square << 23) - result * result) > int(result) ? 1u : 0u;

    require(bits < HUGE_BITS);
    return bits == 0u ? 0.0 : uintBitsToFloat((((exponent + 125u) >> 1) << 23) + result);
}
