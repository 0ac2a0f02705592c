#version 330 core
// One quad for each patch, with a colour at its near edge and another at its far one.

layout(location = 0) in vec4 near_edge;  // in pixels
layout(location = 1) in vec4 far_edge;
layout(location = 2) in vec4 near_colour;
layout(location = 3) in vec4 far_colour;

uniform vec2 screen;

out vec4 colour;

void main() {
    bool is_far = gl_VertexID >= 2;
    vec4 edge = is_far ? far_edge : near_edge;
    vec2 pixel = (gl_VertexID & 1) == 0 ? edge.xy : edge.zw;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    colour = is_far ? far_colour : near_colour;
}
