// What lies behind everything: the environment's panorama, or a program's own sky.
// backdrop() may set this to a displayed color, which covers its light by its alpha and is not tone-mapped.
vec4 backdrop_cover = vec4(0.0);

#if HOOK_BACKDROP
vec3 backdrop(vec3 direction);
#else
uniform sampler2D source_picture;

vec3 backdrop(vec3 way) {
    vec2 uv = vec2(0.5 + atan(way.z, way.x) * 0.15915494, atan(length(way.xz), way.y) * 0.31830989);
    return textureLod(source_picture, uv, 0.0).rgb * environment_intensity();
}
#endif

void main() {
    vec2 place = viewport_share(gl_FragCoord.xy) * 2.0 - 1.0;
    vec3 light = backdrop(normalize(frame.forward.xyz + frame.right.xyz * place.x + frame.up.xyz * place.y));
    out_color = vec4(mix(to_display(light), backdrop_cover.rgb, backdrop_cover.a), 1.0);
    light = mix(light, decoded(backdrop_cover).rgb / max(exposure(), 1e-3), backdrop_cover.a);
    write_further(vec4(light, 1.0), vec4(0.0), vec4(0.0));
}
