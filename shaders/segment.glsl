// Appended to the shaders that draw lines. Each is a quad, since GL's own lines cannot be wider
// than a pixel everywhere.
uniform vec2 screen;

out vec2 local;      // pixels along the line and across it
flat out vec3 form;  // the length, and the style
flat out vec4 colour;

void segment(vec4 ends, vec2 line_style, vec4 ink) {
    float span = distance(ends.xy, ends.zw);
    vec2 along = span > 0.0 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    local = vec2(corner.x * span, 0.0) + (corner * 2.0 - 1.0) * (line_style.x * 0.5 + 1.0);
    vec2 pixel = ends.xy + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    form = vec3(span, line_style);
    colour = ink;
}
