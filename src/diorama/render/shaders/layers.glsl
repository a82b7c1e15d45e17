// A material's further textures. The program's preamble calls these with constants that follow the
// enums of asset/texture.h, so all branches fold away.
#if LAYERS
DECLARE_LAYERS

layout(std140) uniform DioLayers {
    mat4 planes[8];
    vec4 uv_rows[16];
    vec4 blend_colors[8];
} layers;

vec3 to_camera_space(vec3 vector) {
    return vec3(dot(vector, normalize(frame.right.xyz)), dot(vector, normalize(frame.up.xyz)), -dot(vector, frame.forward.xyz));
}

vec3 layer_place(int layer, int mapping, vec3 normal, vec2 uv_in_use) {
#if ORTHOGRAPHIC
    vec3 mirrored = reflect(frame.forward.xyz, normal);
#else
    vec3 mirrored = reflect(normalize(v_position), normal);
#endif
    if (mapping == 4) return mirrored;
    if (mapping == 5) return normal;
    if (mapping == 6) return to_camera_space(mirrored);
    if (mapping == 7) {
        vec3 z = to_first_light();
        vec3 x = normalize(cross(abs(z.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, -1.0), z));
        return normal * mat3(x, cross(z, x), z);
    }
    vec3 place = vec3(uv_in_use, 0.0);
#if SECOND_UVS
    place.xy = mix(place.xy, v_second_uv, layers.uv_rows[2 * layer].w);
#endif
    if (mapping == 1 || mapping == 2) {
        vec4 planes = vec4(mapping == 1 ? v_local : to_camera_space(v_position), 1.0) * layers.planes[layer];
        place = planes.xyz / planes.w;
    }
    if (mapping == 3) place.xy = normalize(to_camera_space(mirrored) + vec3(0.0, 0.0, 1.0)).xy * vec2(0.5, -0.5) + 0.5;
    vec3 uv = vec3(place.xy, 1.0);
    return vec3(dot(layers.uv_rows[2 * layer].xyz, uv), dot(layers.uv_rows[2 * layer + 1].xyz, uv), place.z);
}

vec4 read_layer(sampler2D image, vec3 place) { return texel(image, place.xy); }
vec4 read_layer(samplerCube image, vec3 place) { return texture(image, place); }
vec4 read_layer(highp sampler3D image, vec3 place) { return texture(image, place); }

// Reading 0 gives the result in all channels, 1 in the color, and 2 in alpha.
vec4 compared(vec4 value, float depth, int comparison, int reading) {
    float stored = reading == 2 ? value.a : value.r;
    bool holds = (depth < stored && (comparison == 1 || comparison == 2 || comparison == 4)) ||
                 (depth == stored && (comparison == 2 || comparison == 3 || comparison == 5)) ||
                 (depth > stored && comparison >= 4 && comparison <= 6) || comparison == 7;
    float result = holds ? 1.0 : 0.0;
    return vec4(vec3(reading == 2 ? 1.0 : result), reading == 1 ? 1.0 : result);
}

void apply_layer(inout Surface surface, int layer, int mode, int target, vec4 value) {
    vec4 under = target == 0 ? surface.color : vec4(surface.emissive, 1.0);
    vec4 result = under * value;
    if (mode == 1) result = value;
    if (mode == 2) result = vec4(mix(under.rgb, value.rgb, value.a), under.a);
    if (mode == 3) result.rgb = under.rgb + value.rgb;
    if (mode == 4) result.rgb = mix(under.rgb, layers.blend_colors[layer].rgb, value.rgb);
    if (target == 0) surface.color = result;
    if (target == 1) surface.emissive = result.rgb;
    if (target == 2) surface.emissive += value.rgb * value.a * smoothstep(-0.1, 0.15, -dot(surface.normal, to_first_light()));
}
#endif
