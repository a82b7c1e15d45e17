// parameters() holds the gain, the noise, the vignette, and a number that changes with time.
float grain_at(vec2 place) {
    uint bits = uint(place.x) * 0x9E3779B1u + uint(place.y) * 0x85EBCA77u + uint(parameters().w) * 0xC2B2AE3Du;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return float((bits ^ (bits >> 13)) * 0x297A2D39u >> 16) / 65535.0 - 0.5;
}

vec4 effect(vec2 uv) {
    vec4 color = picture(uv);
    vec2 place = uv * vec2(viewport_size().x / viewport_size().y, 1.0);
    float level = parameters().x * brightness(color.rgb) / max(color.a, 1e-4);
    level *= inversesqrt(1.0 + level * level);
    level += parameters().y * grain_at(place * 480.0) * (0.25 + 0.4 * level);

    // Two eyepieces, which merge into one in a square picture.
    vec2 middle = vec2(0.5 * viewport_size().x / viewport_size().y, 0.5);
    float radius = min(middle.x, 0.5) * 1.08;
    vec2 gap = abs(place - middle) - vec2(clamp(middle.x - radius, 0.0, 0.5 * radius), 0.0);
    level = clamp(level, 0.0, 1.0) * (1.0 - parameters().z * smoothstep(0.78, 1.0, length(gap) / radius));
    float cube = level * level * level;
    return vec4(0.08 * level + 0.6 * cube, level, 0.16 * level + 0.4 * cube, 1.0) * color.a;
}
