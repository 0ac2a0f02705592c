
// Appended to the shaders that colour by heading.
//
// The heading is used directly as the hue of an Oklab colour, so no direction stands out, and a
// vector shorter than 1 gives a greyer colour. Yellows are lifted a little, or they would be olive.
uniform float lightness;

vec3 hue(vec2 direction) {
    vec3 lab = vec3(lightness + 0.07 * max(direction.y, 0.0), 0.15 * direction);
    vec3 lms = mat3(1.0, 1.0, 1.0, 0.3963, -0.1056, -0.0895, 0.2158, -0.0639, -1.2915) * lab;
    vec3 linear = mat3(4.0767, -1.2684, -0.0042, -3.3077, 2.6098, -0.7034, 0.2310, -0.3413, 1.7076)
        * (lms * lms * lms);
    return pow(clamp(linear, 0.0, 1.0), vec3(1.0 / 2.2));
}
