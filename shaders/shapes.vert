#version 330 core
// One quad for each box or circle. Everything is in pixels.

layout(location = 0) in vec4 box;    // the centre, and half the size
layout(location = 1) in vec3 style;  // the corner radius, the outline's width, the dash period
layout(location = 2) in vec4 fill_in;
layout(location = 3) in vec4 outline_in;

uniform vec2 screen;

flat out vec4 bounds;
flat out vec3 form;
flat out vec4 fill;
flat out vec4 outline;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 pixel = box.xy + corner * (box.zw + style.y * 0.5 + 1.0);
    // Zoomed in, a shape can be far larger than the screen.
    gl_Position = vec4(clamp(pixel / screen * 2.0 - 1.0, -1.0, 1.0), 0.0, 1.0);
    bounds = box;
    form = style;
    fill = fill_in;
    outline = outline_in;
}
