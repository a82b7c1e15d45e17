uniform sampler2D color_texture;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D occlusion_texture;
uniform sampler2D emissive_texture;
#if PEELED
uniform sampler2D peeled_depth;
#endif

#if DATA_OUTPUT
layout(location = 0) out uvec4 out_data;
#else
layout(location = 0) out vec4 out_color;
#endif

#if CUSTOM
void shade(inout Surface surface);
#endif

vec2 texture_uv(int unit) {
    vec3 uv = vec3(mesh_uv(), 1.0);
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

// Toward the front of the surface.
vec3 mesh_normal() {
#if NORMALS
    return v_normal * inversesqrt(dot(v_normal, v_normal) + 1e-20);
#elif POSITIONS
    vec3 across = cross(dFdx(v_position), dFdy(v_position));
    return across * (inversesqrt(dot(across, across) + 1e-37) * (gl_FrontFacing ? 1.0 : -1.0));
#else
    return vec3(0.0, 0.0, 1.0);
#endif
}

#if NORMAL_TEXTURE
vec3 bumped(vec3 normal) {
    vec2 uv = texture_uv(2);
#if TANGENTS
    vec3 tangent = v_tangent.xyz;
    vec3 bitangent = cross(normal, tangent) * v_tangent.w;
#else
    // U grows along the tangent. V grows down the image, so against the bitangent.
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float orientation = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 tangent = dFdx(v_position) * uv_y.y - dFdy(v_position) * uv_x.y;
    tangent = (tangent - normal * dot(normal, tangent)) * orientation;
    tangent *= inversesqrt(dot(tangent, tangent) + 1e-37);
    vec3 bitangent = cross(normal, tangent);
    bitangent *= sign(dot(bitangent, dFdx(v_position) * uv_y.x - dFdy(v_position) * uv_x.x)) * orientation;
#endif
    vec3 bump = texel(normal_texture, uv).xyz * 2.0 - 1.0;
    return normalize((tangent * bump.x + bitangent * bump.y) * style.strengths.x + normal * bump.z);
}
#endif

#if SMOOTH_MASK
// Tests the mask at four places in the pixel. Returns the color of those that pass, and their share.
vec4 masked(vec4 tint) {
    vec2 uv = texture_uv(0);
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
    Surface surface = Surface(vec3(0.0), mesh_uv(), 0u, v_color, mesh_normal(), 0.0, 1.0, vec3(0.0), 1.0);
#if LIT || CUSTOM
    surface.metallic = v_finish.x;
    surface.roughness = v_finish.y;
#endif
#if BACK_SIDE
    if (!gl_FrontFacing) surface.color = style.back[0];
#endif
#if SMOOTH_MASK
    surface.color = masked(surface.color);
#elif COLOR_TEXTURE
    surface.color *= COLOR_OF(texel(color_texture, texture_uv(0)));
#endif
#if METALLIC_ROUGHNESS_TEXTURE
    vec4 finish = texel(metallic_roughness_texture, texture_uv(1));
    surface.metallic *= finish.b;
    surface.roughness *= finish.g;
#endif
#if NORMAL_TEXTURE
    surface.normal = bumped(surface.normal);
#endif
#if TWO_SIDED
    if (!gl_FrontFacing) surface.normal = -surface.normal;
#endif
#if OCCLUSION_TEXTURE
    surface.occlusion = mix(1.0, texel(occlusion_texture, texture_uv(3)).r, style.strengths.y);
#endif
#if EMISSIVE
    surface.emissive = style.emissive.rgb;
#endif
#if BACK_SIDE
    if (!gl_FrontFacing) surface.emissive = style.back[1].rgb;
#endif
#if DECODE_EMISSIVE
    surface.emissive *= decoded(texel(emissive_texture, texture_uv(4))).rgb;
#elif EMISSIVE_TEXTURE
    surface.emissive *= texel(emissive_texture, texture_uv(4)).rgb;
#endif
#if LAYERS
    APPLY_LAYERS(surface)
#endif
#if SMOOTH_POINTS
    surface.color.a *= 1.0 - smoothstep(0.15, 0.5, distance(gl_PointCoord, vec2(0.5)));
#endif
#if CUSTOM
    surface.position = frame.eye.xyz + v_position;
    surface.instance = v_number;
    shade(surface);
#endif
    return surface;
}

#if FOG
float fog_amount() { return fog_amount(FOG, fog_range(), v_position, frame.forward.xyz); }
#endif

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
#else
#if LIT
    vec3 color = to_display(illuminate(surface) + surface.emissive);
#else
    vec3 color = to_display(surface.color.rgb + surface.emissive);
#endif
#if FOG && ADDITIVE
    color *= 1.0 - fog_amount();
#elif FOG
    color = mix(color, fog_color(), fog_amount());
#endif
#if ADDITIVE
    out_color = vec4(color, max(max(color.r, color.g), color.b)) * surface.color.a;
#elif STRAIGHT_ALPHA
    out_color = vec4(color, surface.color.a);
#elif ALPHA_BLEND
    out_color = vec4(color, 1.0) * surface.color.a;
#elif SMOOTH_MASK
    out_color = vec4(color, surface.color.a);
#else
    out_color = vec4(color, 1.0);
#endif
#if SMOOTH_SECTIONS
    out_color.a *= uncut;
#endif
#endif
}
