#version 330 core
// Lines that each have a style of their own.

layout(location = 0) in vec4 ends;   // in pixels
layout(location = 1) in vec2 style;  // the width, and the dash period
layout(location = 2) in vec4 colour_in;

void segment(vec4 ends, vec2 line_style, vec4 ink);

void main() {
    segment(ends, style, colour_in);
}
