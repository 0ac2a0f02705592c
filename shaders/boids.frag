#version 330 core
// Cuts a paper dart out of the boid's triangle. Coverage comes from the distance to its edges,
// which is smooth without multisampling.

in vec2 local;
flat in vec3 colour;

uniform float size;
uniform float opacity;

out vec4 pixel;

void main() {
    vec2 half_dart = vec2(local.x, abs(local.y));
    float past_side = dot(half_dart - vec2(0.55 * size, 0.0), vec2(0.3048, 0.9524));
    float past_notch = dot(half_dart - vec2(-0.24 * size, 0.0), vec2(-0.8360, -0.5487));
    float outside = max(max(past_side, past_notch), -0.45 * size - local.x);
    float coverage = clamp(0.5 - outside, 0.0, 1.0);

    // The right wing is in shade, so darts that overlap stay apart to the eye.
    float light = mix(0.76, 1.04, clamp(local.y + 0.5, 0.0, 1.0));
    pixel = vec4(min(colour * light, 1.0), 1.0) * (coverage * opacity);
}
