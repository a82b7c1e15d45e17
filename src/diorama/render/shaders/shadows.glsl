// The share of a light that reaches a point. render/shadow_fit.cpp aims the maps, and LightShadow names the words.
#if LIT
// As ShadowSource, for the parallel lights, then the local ones, then the projectors.
#define SHADOW_SOURCE(number) ((SHADOWS >> (2 * (number))) & 3)

#if SHADOW_TAPS
uniform sampler2DArrayShadow sun_maps;
uniform sampler2DArrayShadow lamp_maps;

// A square of comparisons, each of which the sampler blends from four texels.
float filtered(sampler2DArrayShadow maps, vec3 place, float layer, float texel_size) {
    float sum = 0.0;
    for (int y = 0; y < SHADOW_TAPS; ++y) {
        for (int x = 0; x < SHADOW_TAPS; ++x) {
            vec2 offset = (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) * texel_size;
            sum += texture(maps, vec4(place.xy + offset, layer, place.z));
        }
    }
    return sum / float(SHADOW_TAPS * SHADOW_TAPS);
}

// In texels: far enough off the surface that the filter's outer texels lie under it, however it slants.
vec3 lift(vec3 normal, vec3 to_light) {
    float cosine = dot(normal, to_light);
    float sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    return normal * (0.4 + 0.6 * float(SHADOW_TAPS + 1) * sine) + to_light * 0.6;
}

float sun_shadow(int sun, Light light, vec3 normal) {
    vec4 ends = frame.cascades[5 * sun];
    float gap = ORTHOGRAPHIC != 0 ? 0.0 : dot(v_position, v_position);
    vec4 cascade = frame.cascades[5 * sun + 1];
    if (gap > ends.x) cascade = frame.cascades[5 * sun + 2];
    if (gap > ends.y) cascade = frame.cascades[5 * sun + 3];
    if (gap > ends.z) cascade = frame.cascades[5 * sun + 4];
    float layer = light.shadow.x - dot(vec3(greaterThan(vec3(gap), ends.xyz)), vec3(1.0));
    float texel_size = frame.shadow_texels.x;
    vec3 point = v_position * cascade.w + lift(normal, light.place.xyz) * texel_size;
    vec3 place = cascade.xyz + vec3(dot(point, light.cone.xyz), dot(point, light.attenuation.xyz), dot(point, light.place.xyz) / -256.0);
    float fade = clamp(4.0 - 4.0 * gap / ends.w, 0.0, 1.0);
    return mix(1.0, filtered(sun_maps, place, layer, texel_size), light.shadow.w * fade);
}

float lamp_shadow(Light light, vec3 normal) {
    float texel_size = frame.shadow_texels.y;
    float spread = abs(light.shadow.y);
    vec3 way = v_position - light.place.xyz;
    float gap = length(way);
    way += lift(normal, -way / gap) * (2.0 * gap * texel_size / spread);

    vec3 size = abs(way);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : (size.y >= size.z ? 1.0 : 2.0);
    vec3 along = axis == 0.0 ? way : (axis == 1.0 ? way.yzx : way.zxy);
    vec3 seen = vec3(along.x < 0.0 ? along.y : -along.y, along.z, abs(along.x));
    float layer = light.shadow.x + 2.0 * axis + (along.x < 0.0 ? 1.0 : 0.0);
    if (light.shadow.y > 0.0) {
        vec3 forward = -normalize(light.cone.xyz);
        vec3 right = normalize(cross(forward, abs(forward.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, -1.0)));
        seen = way * mat3(right, cross(right, forward), forward);
        layer = light.shadow.x;
    }
    float nearness = 1.0 / max(seen.z, light.shadow.z);
    // The last term is two steps of the depth buffer, which are wider than a texel very far from the lamp.
    vec3 place = vec3(seen.xy * (0.5 * spread * nearness) + 0.5, 1.0 - light.shadow.z * nearness - 2.4e-7);
    return mix(1.0, filtered(lamp_maps, place, layer, texel_size), light.shadow.w);
}
#endif

uniform sampler2D shadow_mask;

float masked_shadow(Light light) {
    int channel = clamp(int(-0.5 - light.shadow.x), 0, 3);
    vec4 plane = frame.shadow_planes[channel];
    // The mask of volumes is that of the nearest opaque surface.
    bool receives = plane == vec4(0.0) ? ALPHA_BLEND == 0 : abs(dot(plane, vec4(v_position, 1.0))) < 1.0;
    float hidden = texelFetch(shadow_mask, ivec2(gl_FragCoord.xy - frame.viewport.xy), 0)[channel];
    return receives ? 1.0 - hidden * light.shadow.w : 1.0;
}

// `number` counts as SHADOW_SOURCE does, and is a constant, so all but one line folds away.
float shadow_of(int number, Light light, vec3 normal) {
#if SHADOW_TAPS
    if (SHADOW_SOURCE(number) == 1) return number < 4 ? sun_shadow(min(number, 3), light, normal) : lamp_shadow(light, normal);
#endif
    return SHADOW_SOURCE(number) == 2 ? masked_shadow(light) : 1.0;
}
#endif
