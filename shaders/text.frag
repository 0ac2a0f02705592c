#version 330 core
// A glyph from its distance field. Moving the outline out makes it bolder.

in vec2 uv;
flat in vec4 colour;
flat in float grow;  // in texels
flat in float pixels_per_texel;

uniform sampler2D atlas;
uniform float spread;  // the distance, in texels, that a value of 0 or 1 stands for

out vec4 pixel;

float coverage(vec2 at) {
    float inside = (textureLod(atlas, at, 0.0).a * 2.0 - 1.0) * spread + grow;
    return clamp(0.5 + inside * pixels_per_texel * 2.0, 0.0, 1.0);
}

void main() {
    // Small text has strokes thinner than a pixel, which one sample would hit or miss.
    vec2 a = (dFdx(uv) + dFdy(uv)) * 0.25, b = (dFdx(uv) - dFdy(uv)) * 0.25;
    pixel = colour * 0.25 * (coverage(uv + a) + coverage(uv - a) + coverage(uv + b) + coverage(uv - b));
}
