// The light above the threshold in parameters().x.
vec3 excess(vec2 uv) {
    vec3 light = max(picture_light(uv), 0.0);
    float peak = max(max(light.r, light.g), light.b) * exposure();
    // Without a limit, a glint of one pixel would flash over the whole picture.
    return light * (clamp(peak - parameters().x, 0.0, 24.0) / max(peak, 1e-6));
}

vec4 effect(vec2 uv) {
    vec2 reach = 0.25 / viewport_size();
    vec2 other = vec2(reach.x, -reach.y);
    return vec4(0.25 * (excess(uv - reach) + excess(uv + reach) + excess(uv - other) + excess(uv + other)), 1.0);
}
