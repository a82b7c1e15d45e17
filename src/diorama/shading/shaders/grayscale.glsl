vec4 effect(vec2 uv) {
    vec4 color = picture(uv);
    return vec4(mix(color.rgb, vec3(brightness(color.rgb)), parameters().x), color.a);
}
