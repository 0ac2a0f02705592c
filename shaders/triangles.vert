#version 330 core
// Triangles of one colour, in the scene's units.

layout(location = 0) in vec4 first_two;
layout(location = 1) in vec2 third;

uniform vec2 screen;
uniform vec2 origin;
uniform float scale;
uniform vec4 tint;

out vec4 colour;

void main() {
    vec2 corner = gl_VertexID == 0 ? first_two.xy : gl_VertexID == 1 ? first_two.zw : third;
    gl_Position = vec4((origin + corner * scale) / screen * 2.0 - 1.0, 0.0, 1.0);
    colour = tint;
}
