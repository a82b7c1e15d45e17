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
    vec3 glow = 0.25 * (excess(uv - reach) + excess(uv + reach) + excess(uv - other) + excess(uv + other));
    // The light knows nothing of earlier effects. Where one has changed the picture, the glow takes on its color.
    vec2 pixel = (floor(uv * picture_size()) + 0.5) / picture_size();
    vec3 shown = picture(pixel).rgb;
    vec3 hue = shown * shown / max(dot(shown * shown, vec3(1.0 / 3.0)), 1e-4);
    float changed = parameters().y * smoothstep(0.02, 0.1, distance(shown, to_display(picture_light(pixel))));
    return vec4(mix(glow, hue * dot(glow, vec3(1.0 / 3.0)), changed), 1.0);
}
