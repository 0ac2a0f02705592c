#version 330 core
// A line with round ends, smoothed from the distance to its middle.

in vec2 local;
flat in vec3 form;
flat in vec4 colour;

out vec4 pixel;

void main() {
    float span = form.x, width = form.y, dash = form.z;
    float from_middle = distance(local, vec2(clamp(local.x, 0.0, span), 0.0));
    float coverage = clamp(0.5 + width * 0.5 - from_middle, 0.0, min(width, 1.0));
    if (dash > 0.0) {
        coverage *= clamp(0.5 + (0.3 - abs(fract(local.x / dash) - 0.5)) * dash, 0.0, 1.0);
    }
    pixel = colour * coverage;
}
