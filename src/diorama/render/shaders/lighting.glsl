// glTF's metal-rough shading. Light colors already hold the factor of pi.

struct Surface {
    vec3 position;  // In the world.
    vec2 uv;
    uint instance;
    vec4 color;
    vec3 normal;
    float metallic;
    float roughness;
    vec3 emissive;
    float occlusion;
};

#if LIT
struct Shading {
    vec3 normal;
    vec3 to_eye;
    float facing;  // The cosine between those two.
    vec3 diffuse;
    vec3 reflectance;  // Head on.
    float alpha;       // The GGX width, or Phong's exponent.
};

float fifth_power(float x) {
    float square = x * x;
    return square * square * x;
}

vec3 shine(Shading s, vec3 to_light, Light light, float strength) {
#if LIGHT_LAYERS
    if ((uint(light.color.w) & v_layers) == 0u) strength = 0.0;
#endif
    // The half vector's cosines follow from the light's, so it is never formed.
    float incidence = dot(s.normal, to_light);
    float opposition = dot(s.to_eye, to_light);
    float scale = inversesqrt(max(2.0 + 2.0 * opposition, 1e-6));
    float alignment = min((incidence + s.facing) * scale, 1.0);
    incidence = max(incidence, 0.0);
#if PHONG
    // The highlight fades in over the first degrees of incidence, where it would end in a hard edge.
    float highlight = pow(max(alignment, 1e-6), s.alpha) * min(incidence * 10.0, 1.0);
    return (s.diffuse * light.color.rgb * incidence + s.reflectance * light.specular.rgb * highlight) * strength;
#else
    float alpha_squared = s.alpha * s.alpha;
    float spread = (1.0 - alignment * alignment) + alignment * alignment * alpha_squared;
    // GGX over Hammon's fit of the height-correlated Smith term.
    float shadowing = mix(2.0 * incidence * s.facing, incidence + s.facing, s.alpha);
    float lobe = 0.5 * alpha_squared / (spread * spread * shadowing);
    vec3 fresnel = s.reflectance + (1.0 - s.reflectance) * fifth_power(1.0 - min(scale + opposition * scale, 1.0));
    return (s.diffuse * (1.0 - fresnel) * light.color.rgb + fresnel * lobe * light.specular.rgb) * (incidence * strength);
#endif
}

vec3 shine_locally(Shading s, Light light) {
    vec3 offset = light.place.xyz - v_position;
    float gap_squared = max(dot(offset, offset), 1e-12);
    float inverse_gap = inversesqrt(gap_squared);
    vec3 to_light = offset * inverse_gap;
    float used_range = min(gap_squared * light.place.w, 1.0);
    float fade = (1.0 - used_range * used_range) * clamp(dot(light.cone, vec4(to_light, 1.0)), 0.0, 1.0);
    float falloff = dot(light.attenuation.xyz, vec3(1.0, gap_squared * inverse_gap, gap_squared));
    return shine(s, to_light, light, fade * fade / falloff);
}

#if CLUSTERED_LIGHTS
uniform sampler2D cluster_lights;
uniform usampler2D cluster_lists;

ivec2 table_place(int index) { return ivec2(index & 2047, index >> 11); }
int list_entry(int index) { return int(texelFetch(cluster_lists, table_place(index), 0).x); }
vec4 light_word(int index) { return texelFetch(cluster_lights, table_place(index), 0); }

vec3 shine_clusters(Shading s) {
    const ivec3 grid = ivec3(16, 9, 24);
    float depth = dot(v_position, frame.forward.xyz);
#if !ORTHOGRAPHIC
    depth = log2(max(depth, 1e-20));
#endif
    vec3 place = vec3(viewport_share(gl_FragCoord.xy) * vec2(grid.xy), depth * frame.clusters.x + frame.clusters.y);
    ivec3 cell = clamp(ivec3(place), ivec3(0), grid - 1);
    int cluster = (cell.z * grid.y + cell.y) * grid.x + cell.x;
    int first = list_entry(cluster);
    int end = list_entry(cluster + 1);

    // The places before the list stand for the lights that reach everywhere.
    vec3 sum = vec3(0.0);
    for (int at = first - int(frame.clusters.z); at < end; ++at) {
        int word = 5 * (at < first ? first - at - 1 : list_entry(max(at, first)));
        sum += shine_locally(s, Light(light_word(word), light_word(word + 1), light_word(word + 2), light_word(word + 3),
                                      light_word(word + 4)));
    }
    return sum;
}
#endif

#if ENVIRONMENT
uniform samplerCube reflections;

vec3 irradiance_on(vec3 normal) { return textureLod(reflections, normal, 5.0).rgb * environment_intensity() + ambient(); }

vec3 surroundings(Shading s, float roughness) {
    vec3 n = s.normal;
    vec3 irradiance = irradiance_on(n);
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 lobe = mix(reflect(-s.to_eye, n), n, s.alpha);
    vec3 radiance = textureLod(reflections, lobe, 5.0 * roughness * (2.0 - roughness)).rgb * environment_intensity() + ambient();

    // Karis' fit of the lobe's integral, and Fdez-Aguera's account of the light that bounces again.
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 weights = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * s.facing)) * fit.x + fit.y) + fit.zw;
    vec3 once = s.reflectance * weights.x + weights.y;
    float lost = 1.0 - weights.x - weights.y;
    vec3 average = s.reflectance + (1.0 - s.reflectance) / 21.0;
    vec3 again = once * average * lost / (1.0 - lost * average);
    return once * radiance + (again + s.diffuse * (1.0 - once - again)) * irradiance;
}
#else
// A sky that brightens upward. Smooth surfaces mirror its horizon.
vec3 irradiance_on(vec3 normal) { return ambient() + ambient_slope() * normal.y; }

vec3 surroundings(Shading s, float roughness) {
    float height = 2.0 * s.facing * s.normal.y - s.to_eye.y;
    float horizon = clamp(height * (0.6 / (s.alpha + 0.1)), -1.0, 1.0);
    vec3 fresnel = s.reflectance + max(1.0 - roughness - s.reflectance, 0.0) * fifth_power(1.0 - s.facing);
    return mix(s.diffuse * irradiance_on(s.normal),
               (ambient() + ambient_slope() * horizon) * environment_intensity(), fresnel);
}
#endif

vec3 illuminate(Surface surface) {
    Shading s;
    s.normal = surface.normal;
#if ORTHOGRAPHIC
    s.to_eye = -frame.forward.xyz;
#else
    s.to_eye = -normalize(v_position);
#endif
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-4, 1.0);
    s.diffuse = surface.color.rgb * (1.0 - surface.metallic);
    s.reflectance = mix(vec3(0.04), surface.color.rgb, surface.metallic);
    // Any smoother, and a lamp's highlight would fall between the pixels.
    s.alpha = max(surface.roughness * surface.roughness, 0.003);

#if PHONG
    bool back = BACK_SIDE != 0 && !gl_FrontFacing;
    vec4 specular = back ? style.back[2] : style.specular;
    s.diffuse = surface.color.rgb;
    s.reflectance = specular.rgb;
    s.alpha = specular.w;
    vec3 sum = s.diffuse * (back ? style.back[3] : style.ambient).rgb * irradiance_on(s.normal) * surface.occlusion;
#else
    vec3 sum = surroundings(s, surface.roughness) * surface.occlusion;
#endif
    // Written out, since a driver keeps a loop of this length, and then cannot fold in the steady words.
#define PARALLEL(number) if (number < PARALLEL_LIGHTS) sum += shine(s, DIRECT_LIGHT(number).place.xyz, DIRECT_LIGHT(number), 1.0);
#define LOCAL(number) if (number - 4 < LOCAL_LIGHTS) sum += shine_locally(s, DIRECT_LIGHT(number));
    PARALLEL(0) PARALLEL(1) PARALLEL(2) PARALLEL(3)
    LOCAL(4) LOCAL(5) LOCAL(6) LOCAL(7)
#if CLUSTERED_LIGHTS
    sum += shine_clusters(s);
#endif
    return sum;
}
#endif
