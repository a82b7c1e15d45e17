uniform sampler2D color_texture;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D occlusion_texture;
uniform sampler2D emissive_texture;
uniform sampler2D lightmap;
#if PEELED
uniform sampler2D peeled_depth;
#endif

vec2 texture_uv(int unit, vec2 first_uv) {
    vec3 uv = vec3(first_uv, 1.0);
#if SECOND_UVS
    uv.xy = mix(uv.xy, v_second_uv, style.uv_rows[2 * unit].w);
#endif
#if UV_TRANSFORM
    uv.xy = vec2(dot(style.uv_rows[2 * unit].xyz, uv), dot(style.uv_rows[2 * unit + 1].xyz, uv));
#endif
    return uv.xy;
}

#if DECODE_COLOR
#define COLOR_OF decoded
#else
#define COLOR_OF
#endif

#if NORMAL_TEXTURE
vec3 bumped(Surface surface) {
    vec3 bump = texel(normal_texture, texture_uv(2, surface.uv)).xyz * 2.0 - 1.0;
#if OBJECT_NORMALS
    return normalize(mix(surface.normal, normalize(v_normal_basis * bump), style.strengths.x));
#else
#if TWO_CHANNEL_NORMALS
    bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
#endif
    return normalize(tangent_frame(surface.normal, texture_uv(2, mesh_uv())) * vec3(bump.xy * style.strengths.x, bump.z));
#endif
}
#endif

#if SMOOTH_MASK
// Tests the mask at four places in the pixel. Returns the color of those that pass, and their share.
vec4 masked(vec4 tint, vec2 uv) {
    vec2 first = 0.375 * dFdx(uv) + 0.125 * dFdy(uv);
    vec2 second = 0.375 * dFdy(uv) - 0.125 * dFdx(uv);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; ++tap) {
        vec4 color = tint * COLOR_OF(texture(color_texture, uv + (tap < 2 ? first : second) * (tap % 2 == 0 ? 1.0 : -1.0), -1.6));
        if (color.a >= style.emissive.w) sum += vec4(color.rgb, 1.0);
    }
    return vec4(sum.rgb / max(sum.a, 1.0), sum.a / 4.0);
}
#endif

Surface read_surface() {
    Surface surface = Surface(vec3(0.0), vec3(0.0), -frame.forward.xyz, 0u, vec2(0.0), mesh_uv(), v_color, mesh_normal(), 0.0, 1.0, vec3(0.0), 1.0);
#if POSITIONS && !ORTHOGRAPHIC
    surface.to_eye = -normalize(v_position);
#endif
#if SECOND_UVS
    surface.second_uv = v_second_uv;
#endif
#if CUSTOM
    surface.position = frame.eye.xyz + v_position;
    surface.local_position = v_local;
    surface.instance = v_number;
#endif
#if LIT || CUSTOM
    surface.metallic = v_finish.x;
    surface.roughness = v_finish.y;
#endif
#if BACK_SIDE
    if (!gl_FrontFacing) surface.color = style.back[0];
#endif
#if HOOK_PREPARE
    prepare(surface);
#endif
#if SMOOTH_MASK
    surface.color = masked(surface.color, texture_uv(0, surface.uv));
#elif COLOR_TEXTURE
    surface.color *= COLOR_OF(texel(color_texture, texture_uv(0, surface.uv)));
#endif
#if METALLIC_ROUGHNESS_TEXTURE
    vec4 finish = texel(metallic_roughness_texture, texture_uv(1, surface.uv));
    surface.metallic *= finish.b;
    surface.roughness *= finish.g;
#endif
#if NORMAL_TEXTURE
    surface.normal = bumped(surface);
#endif
#if TWO_SIDED
    if (!gl_FrontFacing) surface.normal = -surface.normal;
#endif
#if OCCLUSION_TEXTURE
    surface.occlusion = mix(1.0, texel(occlusion_texture, texture_uv(3, surface.uv)).r, style.strengths.y);
#endif
#if EMISSIVE
    surface.emissive = style.emissive.rgb;
#endif
#if BACK_SIDE
    if (!gl_FrontFacing) surface.emissive = style.back[1].rgb;
#endif
#if DECODE_EMISSIVE
    surface.emissive *= decoded(texel(emissive_texture, texture_uv(4, surface.uv))).rgb;
#elif EMISSIVE_TEXTURE
    surface.emissive *= texel(emissive_texture, texture_uv(4, surface.uv)).rgb;
#endif
#if LIGHTMAP
    vec4 baked = textureLod(lightmap, texture_uv(5, surface.uv), 0.0);
    baked_light = (DECODE_LIGHTMAP != 0 ? decoded(baked) : baked).rgb * style.strengths.w;
#endif
#if LAYERS
    APPLY_LAYERS(surface)
#endif
#if SMOOTH_POINTS
    surface.color.a *= 1.0 - smoothstep(0.15, 0.5, distance(gl_PointCoord, vec2(0.5)));
#endif
#if HOOK_SHADE
    shade(surface);
#endif
    return surface;
}

#if SECTIONS
// The share of the pixel that no section hides.
float uncut_share() {
    float share = 1.0;
#if SMOOTH_SECTIONS
    // A few pixels' width. A triangle that is seen edge-on spans far more in one, and would leave specks.
    vec3 across = dFdx(v_position);
    vec3 down = dFdy(v_position);
    float widest = 4.0 * length(cross(across, down)) / (max(length(across), length(down)) + 1e-20);
#endif
    for (int at = 0; at < SECTIONS; ++at) {
        float beyond = dot(frame.sections[2 * at], vec4(v_position, 1.0));
#if SMOOTH_SECTIONS
        float kept = clamp(0.5 - beyond / (min(fwidth(beyond), widest) + 1e-20), 0.0, 1.0);
#else
        float kept = step(beyond, 0.0);
#endif
        if ((uint(frame.sections[2 * at + 1].x) & v_layers) != 0u) share *= kept;
    }
    return share;
}
#endif

bool is_cut_away() {
    bool cut = false;
#if ROUND_POINTS
    cut = cut || distance(gl_PointCoord, vec2(0.5)) > 0.5;
#endif
#if RIBBONS
    // Rounding each line's ends makes round joins.
    vec2 way = v_ends.zw - v_ends.xy;
    float share = dot(gl_FragCoord.xy - v_ends.xy, way) / (dot(way, way) + 1e-12);
    cut = cut || (share <= 0.0 && distance(gl_FragCoord.xy, v_ends.xy) > style.line.x + 0.25);
    cut = cut || (share >= 1.0 && distance(gl_FragCoord.xy, v_ends.zw) > style.line.x + 0.25);
#endif
#if DASHES
    cut = cut || mod(v_along, style.line.z) > style.line.y;
#endif
#if PEELED
    // The margin is two steps of a 24-bit buffer, which rounded the stored depth.
    cut = cut || gl_FragCoord.z <= texelFetch(peeled_depth, ivec2(gl_FragCoord.xy), 0).r + 1.2e-7;
#endif
    return cut;
}

Pixel pixel_of(Surface surface) {
#if LIT
    vec3 light = illuminate(surface) + surface.emissive;
#else
    vec3 light = surface.color.rgb + surface.emissive;
#endif
    Pixel pixel = Pixel(vec4(to_display(light), ALPHA_BLEND != 0 || SMOOTH_MASK != 0 ? surface.color.a : 1.0), light,
                        vec4(surface.normal * 0.5 + 0.5, 1.0), vec4(encoded(surface.color.rgb), 1.0), 1.0);
#if HAS_TRANSMISSION && !ALPHA_BLEND
    // Over a transparent background, glass covers it only as far as it adds light or holds that back.
    pixel.color.a *= max(1.0 - finishes.uncovered, max(max(pixel.color.r, pixel.color.g), pixel.color.b));
#endif
#if HOOK_FINISH
    finish(surface, pixel);
#endif
#if FOG
    float hidden = pixel.fog * fog_amount(FOG, fog_range(), v_position, frame.forward.xyz);
    vec3 fog = ADDITIVE != 0 ? vec3(0.0) : fog_color();
    pixel.color.rgb = mix(pixel.color.rgb, fog, hidden);
    pixel.light = mix(pixel.light, decoded(vec4(fog, 1.0)).rgb / max(exposure(), 1e-3), hidden);
#endif
    return pixel;
}

void main() {
    Surface surface = read_surface();
    // The mere word turns off a driver's early depth test.
#if SECTIONS
    float uncut = uncut_share();
    if (uncut == 0.0) discard;
#endif
#if ROUND_POINTS || RIBBONS || PEELED
    if (is_cut_away()) discard;
#endif
#if SMOOTH_MASK
    if (surface.color.a == 0.0) discard;
#elif ALPHA_MASK
    if (surface.color.a < style.emissive.w) discard;
#endif

#if DATA_OUTPUT
#if ALPHA_BLEND
    if (surface.color.a <= 0.0) discard;
#endif
    uvec3 normal = uvec3(surface.normal * 32767.0 + 32767.5);
    out_data = uvec4(floatBitsToUint(dot(v_position, frame.forward.xyz)), v_number, normal.x | (normal.y << 16), normal.z);
#elif DEPTH_OUTPUT
    out_color = vec4(meters_of(gl_FragCoord.z));
#elif SHADOW_OUTPUT
    out_color = frame.paint;
#else
    Pixel pixel = pixel_of(surface);
    float alpha = pixel.color.a;
#if SMOOTH_SECTIONS
    alpha *= uncut;
#endif
#if ADDITIVE
    out_color = vec4(pixel.color.rgb, max(max(pixel.color.r, pixel.color.g), pixel.color.b)) * alpha;
    write_further(vec4(pixel.light * alpha, 0.0), vec4(0.0), vec4(0.0));
#elif ALPHA_BLEND && !STRAIGHT_ALPHA
    out_color = vec4(pixel.color.rgb, 1.0) * alpha;
    write_further(vec4(pixel.light, 1.0) * alpha, pixel.third * alpha, pixel.fourth * alpha);
#else
    out_color = vec4(pixel.color.rgb, alpha);
    write_further(vec4(pixel.light, alpha), pixel.third, pixel.fourth);
#endif
#endif
}
