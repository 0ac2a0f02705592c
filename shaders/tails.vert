#version 330 core
// One quad for each piece of a tail. It narrows toward the tip, and is coloured by its direction.

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 velocities;
layout(location = 2) in vec2 strengths;

uniform vec2 screen;         // in pixels
uniform vec2 origin;         // the pixel where the world's origin is
uniform float scale;         // pixels to a world unit
uniform float seconds_left;  // how far short of the last tick this picture is
uniform float width;         // at the head, in pixels
uniform vec4 tint;           // its group's colour, or clear to show the direction

out float across;  // pixels from the middle
out float half_width;
out vec4 colour;

vec3 hue(vec2 direction);

void main() {
    bool is_older = (gl_VertexID & 1) == 1;
    vec2 end = is_older ? ends.zw : ends.xy;
    vec2 velocity = is_older ? velocities.zw : velocities.xy;
    float strength = is_older ? strengths.y : strengths.x;

    // Two pieces share the velocity at their joint, so they meet with no gap and no overlap.
    float speed = length(velocity);
    vec2 along = speed > 0.0 ? velocity / speed : vec2(0.0);
    half_width = width * 0.5 * mix(0.3, 1.0, strength);
    across = (half_width + 1.0) * float((gl_VertexID & 2) - 1);
    vec2 pixel = origin + (end - velocity * seconds_left) * scale + vec2(-along.y, along.x) * across;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    colour = vec4(mix(hue(along), tint.rgb, tint.a), 1.0) * (0.5 * strength);
}
