vec4 effect(vec2 uv) {
    vec4 color = picture(uv);
    float heat = 5.0 * brightness(color.rgb) / max(color.a, 1e-4);
    vec3 shown = mix(vec3(0.0, 0.0, 0.04), vec3(0.13, 0.0, 0.5), min(heat, 1.0));
    shown = mix(shown, vec3(0.7, 0.02, 0.58), clamp(heat - 1.0, 0.0, 1.0));
    shown = mix(shown, vec3(0.96, 0.35, 0.05), clamp(heat - 2.0, 0.0, 1.0));
    shown = mix(shown, vec3(1.0, 0.8, 0.05), clamp(heat - 3.0, 0.0, 1.0));
    shown = mix(shown, vec3(1.0), clamp(heat - 4.0, 0.0, 1.0));
    return vec4(mix(color.rgb, shown * color.a, parameters().x), color.a);
}
