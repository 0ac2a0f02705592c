#version 330 core
// A quad over the whole picture.

layout(location = 0) in float density;

flat out float usual;

void main() {
    usual = density;
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
}
