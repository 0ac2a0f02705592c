#version 330 core
// A plain square, or a tile with round corners and smooth edges.

in vec2 local;
flat in vec4 colour;

uniform float rounding;  // the radius of the corners, as a share of the side

out vec4 pixel;

void main() {
    float inside = rounding - length(max(abs(local) - 0.5 + rounding, 0.0));
    float coverage = clamp(0.5 + inside / max(fwidth(local.x), 1e-6), 0.0, 1.0);
    pixel = rounding > 0.0 ? colour * coverage : colour;
}
