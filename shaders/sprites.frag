#version 330 core

in vec2 uv;
flat in vec4 colour;

uniform sampler2D atlas;

out vec4 pixel;

void main() {
    // The bias leans toward the sharper mipmap.
    pixel = texture(atlas, uv, -0.5) * colour;
}
