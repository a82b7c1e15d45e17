vec4 effect(vec2 uv) {
    vec4 color = picture(uv);
    return vec4(floor(color.rgb / max(color.a, 1e-4) * parameters().x + 0.5) / parameters().x * color.a, color.a);
}
