uniform sampler2D soft;

vec4 effect(vec2 uv) {
    vec4 sharp = picture(uv);
    vec4 blur = textureLod(soft, uv, 0.0);
    float edge = smoothstep(0.03, 0.45, dot(uv - 0.5, uv - 0.5));
    vec4 color = mix(sharp, blur, 0.25 + 0.75 * edge);
    color += blur * (1.0 - color) * 0.55;
    color.rgb = mix(color.rgb, vec3(brightness(color.rgb)), 0.3);
    color.rgb = mix(color.rgb, vec3(1.0, 0.93, 0.97) * color.a, 0.05 + 0.3 * edge);
    return mix(sharp, color, parameters().x);
}
