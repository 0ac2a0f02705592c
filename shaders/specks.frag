#version 330 core
// Shares a boid out among the four pixels round it, so that it glides instead of hopping.

flat in vec2 centre;
flat in vec2 way;

out vec4 sums;

void main() {
    vec2 share = max(1.0 - abs(gl_FragCoord.xy - centre), 0.0);
    // With an alpha of 0, the blending that every pass uses is a plain sum.
    sums = vec4(way, 1.0, 0.0) * (share.x * share.y);
}
