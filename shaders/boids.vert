#version 330 core
// One triangle for each boid, turned to its heading and coloured by it.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 velocity;
layout(location = 2) in vec2 heading;

uniform vec2 screen;         // in pixels
uniform vec2 origin;         // the pixel where the world's origin is
uniform float scale;         // pixels to a world unit
uniform float seconds_left;  // how far short of the last tick this picture is
uniform float size;          // a boid's length in pixels
uniform vec4 tint;           // its group's colour, or clear to show the heading

out vec2 local;  // in pixels from the boid's position, with x ahead
flat out vec3 colour;

// The nose and the wing tips, in lengths, and the circle that fits between them.
const vec2 CORNERS[3] = vec2[](vec2(0.55, 0.0), vec2(-0.45, 0.32), vec2(-0.45, -0.32));
const float INRADIUS = 0.2336;
const vec2 INCENTRE = vec2(-0.45 + INRADIUS, 0.0);

vec3 hue(vec2 direction);

void main() {
    // Each side is pushed out by half a pixel, which leaves room for a smooth edge.
    vec2 corner = CORNERS[gl_VertexID];
    local = corner * size + (corner - INCENTRE) * (0.5 / INRADIUS);

    // A tick moved the boid by velocity times its length, so going back along the velocity gives
    // every place in between, and the previous tick need not be kept.
    vec2 centre = origin + (position - velocity * seconds_left) * scale;
    vec2 pixel = centre + heading * local.x + vec2(-heading.y, heading.x) * local.y;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    colour = mix(hue(heading), tint.rgb, tint.a);
}
