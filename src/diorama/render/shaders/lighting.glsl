// Sums a frame's lights on one surface.
#if LIT
#if SCREEN_OCCLUSION
uniform sampler2D screen_occlusion;
#endif

// What every light needs of the surface.
struct Receiver {
    Surface surface;
    Shading shading;
    vec3 plain_normal;  // The mesh's own, on the side that is seen.
};

float share_for_surface(Light light) {
#if LIGHT_LAYERS
    if ((uint(light.color.w) & v_layers) == 0u) return 0.0;
#endif
    return 1.0;
}

vec3 receive(Receiver receiver, Lamp lamp) {
#if HOOK_LIT
    return lit(receiver.surface, lamp);
#elif FINISHES
    return shine_on_finishes(receiver.shading, lamp);
#else
    return shine(receiver.shading, lamp);
#endif
}

// The lamp's strength must not hold the shadow yet.
vec3 receive(Receiver receiver, Light light, Lamp lamp, float shadow) {
#if LIGHTMAP
    // A baked light is in the lightmap where that is bright enough to hold it. There it still gives highlights, and
    // what has come since can take it away again.
    vec3 direct = lamp.color * (lamp.strength * max(dot(receiver.plain_normal, lamp.direction), 0.0));
    float held = smoothstep(0.6, 0.95, dot(baked_light, direct) / max(dot(direct, direct), 1e-12));
    float live = light.specular.w;
    lamp.color *= live;
    lamp.strength *= shadow * mix(held, 1.0, live);
    return receive(receiver, lamp) - receiver.shading.diffuse * min(direct, baked_light) * (held * (1.0 - shadow) * (1.0 - live));
#else
    lamp.strength *= shadow;
    return receive(receiver, lamp);
#endif
}

Lamp parallel_lamp(Light light) {
    return Lamp(light.place.xyz, light.color.rgb, light.specular.rgb, share_for_surface(light));
}

Lamp local_lamp(Light light) {
    vec3 offset = light.place.xyz - v_position;
    float gap_squared = max(dot(offset, offset), 1e-12);
    float inverse_gap = inversesqrt(gap_squared);
    vec3 to_light = offset * inverse_gap;
    float used_range = min(gap_squared * light.place.w, 1.0);
    float fade = (1.0 - used_range * used_range) * clamp(dot(light.cone, vec4(to_light, 1.0)), 0.0, 1.0);
    float falloff = dot(light.attenuation.xyz, vec3(1.0, gap_squared * inverse_gap, gap_squared));
    return Lamp(to_light, light.color.rgb, light.specular.rgb, fade * fade / falloff * share_for_surface(light));
}

#if CLUSTERED_LIGHTS
uniform usampler2D cluster_lights;
uniform usampler2D cluster_lists;

ivec2 table_place(int index) { return ivec2(index & 2047, index >> 11); }
int list_entry(int index) { return int(texelFetch(cluster_lists, table_place(index), 0).x); }
vec4 light_word(int index) { return uintBitsToFloat(texelFetch(cluster_lights, table_place(index), 0)); }

vec3 receive_clusters(Receiver receiver) {
    ivec3 grid = ivec3(frame.cluster_grid.xyz);
    float depth = surface_depth();
#if !ORTHOGRAPHIC
    depth = log2(max(depth, 1e-20));
#endif
    vec3 place = vec3(viewport_share(gl_FragCoord.xy) * vec2(grid.xy), depth * frame.clusters.x + frame.clusters.y);
    ivec3 cell = clamp(ivec3(place), ivec3(0), grid - 1);
    int cluster = (cell.z * grid.y + cell.y) * grid.x + cell.x;
    int first = list_entry(cluster);
    int end = list_entry(cluster + 1);

    vec3 sum = vec3(0.0);
#if PLAIN_LAMPS
    for (int at = first; at < end; ++at) {
        // As pack_lamp() in render/light_clusters.cpp has it.
        uvec4 words = texelFetch(cluster_lights, table_place(at), 0);
        vec3 roots = vec3(ivec3(words.xyz & 255u));
        vec4 color = vec4(roots * roots * (uintBitsToFloat(words.w & 0xFFFF0000u) / 65025.0), 65535.0);
        vec4 place = uintBitsToFloat(uvec4(words.xyz & 0xFFFFFF00u, words.w << 16));
        sum += receive(receiver, local_lamp(Light(place, color, vec4(color.rgb, 1.0), vec4(0.0, 0.0, 0.0, 1.0), lamp_attenuation(), vec4(0.0))));
    }
#else
    // The places before the list stand for the lights that reach everywhere.
    for (int at = first - int(frame.clusters.z); at < end; ++at) {
        int word = 6 * (at < first ? first - at - 1 : list_entry(max(at, first)));
        Light light = Light(light_word(word), light_word(word + 1), light_word(word + 2), light_word(word + 3),
                            light_word(word + 4), light_word(word + 5));
        float shadow = 1.0;
#if CLUSTER_MAPS
        if (light.shadow.w > 0.0 && light.shadow.x >= 0.0) shadow = lamp_shadow(light, receiver.plain_normal);
#endif
#if CLUSTER_MASKS
        if (light.shadow.x < 0.0) shadow = masked_shadow(light);
#endif
        sum += receive(receiver, light, local_lamp(light), shadow);
    }
#endif
    return sum;
}
#endif

#if PROJECTORS
uniform sampler2D projected_slide_0;
uniform sampler2D projected_slide_1;
uniform sampler2D projected_slide_2;
uniform sampler2D projected_slide_3;

// Its strength holds the slide's alpha.
Lamp projected(int number, sampler2D slide, vec3 normal) {
    int word = 9 * number;
    Light light = Light(frame.projectors[word], frame.projectors[word + 1], frame.projectors[word + 2],
                        frame.projectors[word + 3], frame.projectors[word + 4], frame.projectors[word + 5]);
    vec3 place = vec4(v_position, 1.0) * mat3x4(frame.projectors[word + 6], frame.projectors[word + 7], frame.projectors[word + 8]);
    vec2 uv = place.xy / max(place.z, 1e-10);
    vec4 color = texture(slide, uv);
    if (((DECODED_SLIDES >> number) & 1) != 0) color = decoded(color);
    vec2 inside = clamp(min(uv, 1.0 - uv) / max(fwidth(uv), 1e-10) + 0.5, 0.0, 1.0);
    bool framed = place.z > 0.0 && all(lessThan(abs(uv - 0.5), vec2(0.51)));
    float shadow = shadow_of(8 + number, light, normal);
    light.cone = vec4(0.0, 0.0, 0.0, 1.0);
    light.color.rgb *= color.rgb;
    light.specular.rgb *= color.rgb;
    Lamp lamp = local_lamp(light);
    lamp.strength *= framed ? shadow * color.a * inside.x * inside.y : 0.0;
    return lamp;
}

void paint_with(inout Surface surface, Lamp lamp, vec3 normal) {
    float cover = min(lamp.strength, 1.0) * smoothstep(0.0, 0.1, dot(normal, lamp.direction));
    surface.color.rgb = mix(surface.color.rgb, min(lamp.color, 1.0), cover);
}
#endif

vec3 illuminate(Surface surface) {
    vec3 normal = mesh_normal();
    if (TWO_SIDED != 0 && !gl_FrontFacing) normal = -normal;
    // All are written out, since a driver keeps a loop of this length, and then cannot fold in the steady words.
#if PROJECTORS
#define PAINTS(number) (((PAINTING_SLIDES >> number) & 1) != 0)
#define PAINT(number, slide) if (number < PROJECTORS && PAINTS(number)) paint_with(surface, projected(number, slide, normal), normal);
    PAINT(0, projected_slide_0) PAINT(1, projected_slide_1) PAINT(2, projected_slide_2) PAINT(3, projected_slide_3)
#endif
    Receiver receiver = Receiver(surface, shading_of(surface), normal);
    float open_sky = surface.occlusion;
#if SCREEN_OCCLUSION
    open_sky *= textureLod(screen_occlusion, screen_uv(), 0.0).r;
#endif
#if FINISHES
    read_finishes(surface, receiver.shading);
    vec3 sum = surround_finishes(surface, receiver.shading, open_sky);
#else
    vec3 sum = ambient_light(surface, receiver.shading) * open_sky;
#endif
#define PARALLEL(n) if (n < PARALLEL_LIGHTS) sum += receive(receiver, DIRECT_LIGHT(n), parallel_lamp(DIRECT_LIGHT(n)), shadow_of(n, DIRECT_LIGHT(n), normal));
#define LOCAL(n) if (n - 4 < LOCAL_LIGHTS) sum += receive(receiver, DIRECT_LIGHT(n), local_lamp(DIRECT_LIGHT(n)), shadow_of(n, DIRECT_LIGHT(n), normal));
    PARALLEL(0) PARALLEL(1) PARALLEL(2) PARALLEL(3)
    LOCAL(4) LOCAL(5) LOCAL(6) LOCAL(7)
#if PROJECTORS
#define PROJECT(number, slide) if (number < PROJECTORS && !PAINTS(number)) sum += receive(receiver, projected(number, slide, normal));
    PROJECT(0, projected_slide_0) PROJECT(1, projected_slide_1) PROJECT(2, projected_slide_2) PROJECT(3, projected_slide_3)
#endif
#if CLUSTERED_LIGHTS
    sum += receive_clusters(receiver);
#endif
    return LIGHTMAP != 0 ? max(sum, 0.0) : sum;
}
#endif
