// `mode` follows the FogMode enum; each is 0 at the start and 1 at the end. `position` is relative to the eye.
// `range` holds the start, one over the length, the density, and whether the fog is radial.
float fog_amount(int mode, vec4 range, vec3 position, vec3 forward) {
    float gap = mix(dot(position, forward), length(position), range.w);
    float share = clamp((gap - range.x) * range.y, 0.0, 1.0);
    if (mode < 2) return share * float(mode);
    vec2 thickness = vec2(share, 1.0) * range.z;
    vec2 hidden = 1.0 - exp(mode == 2 ? -thickness : -thickness * thickness);
    return hidden.x / hidden.y;
}
