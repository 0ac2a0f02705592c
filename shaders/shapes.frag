#version 330 core
// A box with round corners, filled and outlined from the distance to its edge.

flat in vec4 bounds;
flat in vec3 form;
flat in vec4 fill;
flat in vec4 outline;

out vec4 pixel;

const float TAU = 6.2831853;

void main() {
    float radius = form.x, width = form.y, dash = form.z;
    vec2 local = gl_FragCoord.xy - bounds.xy;
    vec2 past = abs(local) - bounds.zw + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;

    float stroke = clamp(0.5 + width * 0.5 - abs(outside), 0.0, min(width, 1.0));
    if (dash > 0.0 && stroke > 0.0) {
        float along = past.x > past.y ? local.y : local.x;
        if (radius >= bounds.z) {
            // A whole number of dashes, so that the last meets the first.
            along = atan(local.y, local.x) / TAU * max(round(TAU * radius / dash), 1.0) * dash;
        }
        stroke *= clamp(0.5 + (0.3 - abs(fract(along / dash) - 0.5)) * dash, 0.0, 1.0);
    }
    vec4 edge = outline * stroke;
    pixel = edge + fill * (clamp(0.5 - outside, 0.0, 1.0) * (1.0 - edge.a));
}
