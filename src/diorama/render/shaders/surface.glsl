// What a material, and a program's own shader, make of one point.

struct Surface {
    // These are for reading.
    vec3 position;  // In the world.
    vec3 local_position;
    vec3 to_eye;
    uint instance;
    vec2 second_uv;
    // These may be changed.
    vec2 uv;
    vec4 color;
    vec3 normal;
    float metallic;
    float roughness;
    vec3 emissive;
    float occlusion;
};

// One light, as it reaches a surface.
struct Lamp {
    vec3 direction;  // Toward it.
    vec3 color;
    vec3 specular;
    float strength;  // What distance, its cone and its shadow leave of it.
};

// What is written to the target. The colors are not multiplied by the alpha.
struct Pixel {
    vec4 color;  // As the display shows it.
    vec3 light;
    vec4 third;
    vec4 fourth;
    float fog;  // How much of the fog counts.
};

#if HOOK_PREPARE
void prepare(inout Surface surface);
#endif
#if HOOK_SHADE
void shade(inout Surface surface);
#endif
#if HOOK_LIT
vec3 lit(Surface surface, Lamp lamp);
#endif
#if HOOK_FINISH
void finish(Surface surface, inout Pixel pixel);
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

#if POSITIONS
vec3 to_first_light() {
#if PARALLEL_LIGHTS
    return DIRECT_LIGHT(0).place.xyz;
#elif LOCAL_LIGHTS
    return normalize(DIRECT_LIGHT(4).place.xyz - v_position);
#else
    return vec3(0.0, 1.0, 0.0);
#endif
}

// The tangent, along which U grows, the bitangent, against which V does, and the normal.
mat3 tangent_frame(vec3 normal, vec2 uv) {
#if TANGENTS
    vec3 tangent = v_tangent.xyz;
    vec3 bitangent = cross(normal, tangent) * v_tangent.w;
#else
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float orientation = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 tangent = dFdx(v_position) * uv_y.y - dFdy(v_position) * uv_x.y;
    tangent = (tangent - normal * dot(normal, tangent)) * orientation;
    tangent *= inversesqrt(dot(tangent, tangent) + 1e-37);
    vec3 bitangent = cross(normal, tangent);
    bitangent *= sign(dot(bitangent, dFdx(v_position) * uv_y.x - dFdy(v_position) * uv_x.x)) * orientation;
#endif
    return mat3(tangent, bitangent, normal);
}

float surface_depth() { return dot(v_position, frame.forward.xyz); }

// Places in the picture run from 0 to 1, from its top left.
vec2 screen_uv() {
    vec2 share = viewport_share(gl_FragCoord.xy);
    return vec2(share.x, 1.0 - share.y);
}
vec2 screen_uv(vec3 offset) {
    vec4 clip = frame.view_projection * vec4(v_position + offset, 1.0);
    return clip.xy / max(clip.w, 1e-20) * vec2(0.5, -0.5) + 0.5;
}
#endif

// What the opaque surfaces have left there. A shader that names one of these is drawn after them.
uniform sampler2D source_picture;
uniform sampler2D source_light;
uniform sampler2D source_depth;
vec4 color_behind(vec2 uv) { return textureLod(source_picture, vec2(uv.x, 1.0 - uv.y), 0.0); }
vec4 light_behind(vec2 uv, float level) { return textureLod(source_light, vec2(uv.x, 1.0 - uv.y), level); }
float depth_behind(vec2 uv) {
    float stored = textureLod(source_depth, vec2(uv.x, 1.0 - uv.y), 0.0).r;
    return stored < 1.0 ? meters_of(stored) : 1e20;
}
