uniform sampler2D picture;
uniform sampler2D depths;

in vec4 v_place;
in vec4 v_inner;
in vec4 v_outer;
in vec3 v_light;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_light;

void main() {
#if SPRITE
    vec4 shape = texture(picture, v_place.xy);
    float centered = shape.a;
#elif SHEET
    vec4 texel = texture(picture, v_place.xy);
    vec4 shape = texel.rrra;
    float centered = texel.g / max(texel.a, 1e-3);
#else
    float inside = max(1.0 - dot(v_place.xy, v_place.xy), 0.0);
    float centered = inside * inside;
    vec4 shape = vec4(centered);
#endif
    vec4 color = mix(v_outer, v_inner, centered);
#if SOFT
    float surface = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    shape *= surface < 1.0 ? clamp((meters_of(surface) - v_place.z) * v_place.w, 0.0, 1.0) : 1.0;
#endif
    out_color = color * shape;
    out_light = vec4(min(v_light * shape.rgb, 60000.0), out_color.a);
}
