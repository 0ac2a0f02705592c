#version 330 core
// One point for each boid that is too small to draw as a dart.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 velocity;
layout(location = 2) in vec2 heading;

uniform vec2 screen;         // in pixels
uniform vec2 origin;         // the pixel where the world's origin is
uniform float scale;         // pixels to a world unit
uniform float seconds_left;  // how far short of the last tick this picture is

flat out vec2 centre;
flat out vec2 way;

void main() {
    centre = origin + (position - velocity * seconds_left) * scale;
    way = heading;
    gl_Position = vec4(centre / screen * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 2.0;
}
