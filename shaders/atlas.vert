#version 330 core
// One quad for each sprite or glyph, showing a region of the atlas.

layout(location = 0) in vec2 top_left;  // in pixels, with y up
layout(location = 1) in vec4 edges;     // the top edge and the left edge, from that corner
layout(location = 2) in vec4 region;    // the top left corner and the size in texels, with y down
layout(location = 3) in vec4 colour_in;
layout(location = 4) in float grow_in;

uniform vec2 screen;
uniform sampler2D atlas;

out vec2 uv;
flat out vec4 colour;
flat out float grow;
flat out float pixels_per_texel;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 pixel = top_left + corner.x * edges.xy + corner.y * edges.zw;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    uv = (region.xy + corner * region.zw) / vec2(textureSize(atlas, 0));
    colour = colour_in;
    grow = grow_in;
    pixels_per_texel = length(edges.xy) / region.z;
}
