#version 330 core
// The grid-scaling shader. Every cell is the same unit square, moved to its place and scaled so
// that the whole grid fills clip space. The corners go round, to serve a line loop and a fan alike.

layout(location = 0) in vec2 cell;
layout(location = 1) in vec2 velocity;  // of a piece that is sliding from its last cell

uniform float size;   // cells to a side
uniform float swell;  // how far a square reaches past its cell, so that tiny ones can be seen
uniform vec4 board;   // where the camera puts the grid: its centre and half its size, in clip space
uniform float seconds_left;
uniform vec4 even;    // the two colours of the chessboard
uniform vec4 odd;

out vec2 local;  // from -0.5 to 0.5 across the square
flat out vec4 colour;

const vec2 CORNERS[4] = vec2[](vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0));

void main() {
    vec2 corner = mix(vec2(-swell), vec2(1.0 + swell), CORNERS[gl_VertexID]);
    vec2 on_grid = (corner + cell - velocity * seconds_left) / (size / 2.0) - 1.0;
    gl_Position = vec4(board.xy + on_grid * board.zw, 0.0, 1.0);
    local = CORNERS[gl_VertexID] - 0.5;
    colour = (int(cell.x + cell.y) & 1) == 0 ? even : odd;
}
