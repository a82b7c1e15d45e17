// A tile of ice: the slope of its facets in red and green, its cracks in blue, and its thickness in alpha.
vec3 random_at(vec2 cell, float period) {
    uvec2 whole = uvec2(mod(cell, period));
    uint bits = whole.x * 0x9E3779B1u + whole.y * 0x85EBCA77u + uint(period);
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
}

// Three random numbers for the crystal at this place, and how near its edge is.
vec4 crystal(vec2 uv, float period) {
    vec2 place = uv * period;
    vec2 nearest = vec2(9.0);
    vec3 own = vec3(0.0);
    for (int at = 0; at < 9; ++at) {
        vec2 cell = floor(place) + vec2(at % 3 - 1, at / 3 - 1);
        vec3 numbers = random_at(cell, period);
        float gap = distance(cell + numbers.xy, place);
        if (gap < nearest.x) own = numbers;
        nearest = vec2(min(nearest.x, gap), clamp(gap, nearest.x, nearest.y));
    }
    return vec4(own, 1.0 - smoothstep(0.0, 0.12, nearest.y - nearest.x));
}

vec4 effect(vec2 uv) {
    vec4 large = crystal(uv, 14.0);
    vec4 middle = crystal(uv, 41.0);
    vec4 small = crystal(uv, 128.0);
    return vec4(0.25 * large.xy + 0.35 * middle.xy + 0.4 * small.xy, 0.3 * large.w + 0.35 * middle.w + 0.35 * small.z,
                0.4 * large.z + 0.35 * middle.z + 0.25 * small.z);
}
