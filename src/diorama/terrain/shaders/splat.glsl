uniform sampler2D splat_mask;
uniform vec4 splat_repeats;
uniform sampler2D splat_layer_0;
uniform sampler2D splat_layer_1;
#if SPLAT_LAYERS > 2
uniform sampler2D splat_layer_2;
#endif
#if SPLAT_LAYERS > 3
uniform sampler2D splat_layer_3;
#endif

void shade(inout Surface surface) {
    vec3 mask = texture(splat_mask, surface.uv).rgb;
    vec4 color = texture(splat_layer_0, surface.uv * splat_repeats.x);
    color = mix(color, texture(splat_layer_1, surface.uv * splat_repeats.y), mask.r);
#if SPLAT_LAYERS > 2
    color = mix(color, texture(splat_layer_2, surface.uv * splat_repeats.z), mask.g);
#endif
#if SPLAT_LAYERS > 3
    color = mix(color, texture(splat_layer_3, surface.uv * splat_repeats.w), mask.b);
#endif
    surface.color *= color;
}
