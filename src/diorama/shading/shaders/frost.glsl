// parameters() holds the amount and the grain.
uniform sampler2D ice;
uniform sampler2D soft;

vec4 effect(vec2 uv) {
    vec2 shape = vec2(viewport_size().x / viewport_size().y, 1.0);
    vec4 crystal = textureLod(ice, uv * shape * 1.3 / parameters().y, 0.0);
    float thickness = smoothstep(0.0, 1.0, 1.6 * length(uv - 0.5) + 0.7 * crystal.a + 2.2 * parameters().x - 1.85);
    vec2 bent = uv + (crystal.xy - 0.5) / shape * (0.07 * thickness);
    vec4 color = mix(picture(bent), textureLod(soft, bent, 0.0), 0.8 * thickness);
    return mix(color, vec4(0.84, 0.93, 1.0, 1.0), thickness * thickness * (0.15 + 0.6 * crystal.b));
}
