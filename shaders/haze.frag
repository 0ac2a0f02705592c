#version 330 core
// Paints the sums of the specks. A place is as bright as it is crowded, has the hue of the mean
// heading there, and is vivid only where the boids round it agree. Boids that fly every way are
// therefore a grey mist, out of which the flocks condense.

flat in float usual;  // boids to a pixel, if they were spread evenly

uniform sampler2D sums;  // for each pixel, the sum of the headings and the number of boids
uniform vec2 screen;     // in pixels

out vec4 pixel;

vec3 hue(vec2 direction);

// The mean of the sums over a few times `pixels` each way.
vec3 blurred(float pixels) {
    vec3 total = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 step = (vec2(corner & 1, corner >> 1) - 0.5) * pixels;
        total += textureLod(sums, (gl_FragCoord.xy + step) / screen, log2(pixels)).xyz;
    }
    return total / 4.0;
}

void main() {
    vec3 here = blurred(1.0);
    if (here.z <= 0.0) {
        discard;
    }
    vec3 near = blurred(2.0);
    vec3 around = blurred(8.0);
    // Where two flocks cross they disagree, but are far denser than chance would make them.
    float agreement = length(around.xy) / max(around.z, 1e-6);
    float gathering = smoothstep(2.0, 5.0, near.z / usual);
    float flocking = max(smoothstep(0.15, 0.85, agreement), gathering);

    vec2 heading = near.xy / max(max(near.z, length(near.xy)), 1e-6);
    float crowding = mix(mix(near.z, around.z, 0.3), here.z, flocking) / usual;
    float opacity = 1.0 - exp(-crowding * mix(0.22, 0.55, flocking));
    pixel = vec4(hue(heading * mix(0.45, 1.0, flocking)), 1.0) * opacity;
}
