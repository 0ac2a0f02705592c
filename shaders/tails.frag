#version 330 core
// A tail, smoothed from the distance to its middle.

in float across;
in float half_width;
in vec4 colour;

out vec4 pixel;

void main() {
    pixel = colour * clamp(0.5 + half_width - abs(across), 0.0, min(half_width * 2.0, 1.0));
}
