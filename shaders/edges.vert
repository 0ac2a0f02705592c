#version 330 core
// Lines of one style, in the scene's units.

layout(location = 0) in vec4 ends;

uniform vec2 origin;  // the pixel where the world's origin is
uniform float scale;  // pixels to a world unit
uniform vec2 style;   // in pixels, the width and the dash period
uniform vec4 tint;

void segment(vec4 ends, vec2 line_style, vec4 ink);

void main() {
    segment(origin.xyxy + ends * scale, style, tint);
}
