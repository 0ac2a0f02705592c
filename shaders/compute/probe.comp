// Tries reciprocal() on every mantissa, since GLSL does not promise that fma() is fused.

#include "exact.glsl"

void run(uint fraction) {
    float x = uintBitsToFloat((127u << 23) + fraction);
    require(reciprocal(x) == div(1.0, x));
}
