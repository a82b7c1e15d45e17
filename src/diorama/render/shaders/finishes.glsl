// glTF's further layers over and in a metal-rough surface. render/finish_code.cpp fills the words.

layout(std140) uniform DioFinishes {
    vec4 reflectance;
    vec4 coat;
    vec4 sheen;
    vec4 glass;
    vec4 absorption;  // The binary logarithm of what a meter leaves.
    vec4 stretch;
    vec4 film;
    vec4 more;
    vec4 uv_rows[24];
} given_finishes;

uniform sampler2D reflectance_texture, reflectance_tint_texture, coat_texture, coat_roughness_texture, coat_normal_texture;
uniform sampler2D sheen_texture, sheen_roughness_texture, transmission_texture, thickness_texture, anisotropy_texture;
uniform sampler2D film_texture, film_thickness_texture;

struct Finishes {
    vec3 rim;         // The reflectance at a grazing angle.
    vec3 dielectric;  // That of the non-metal, head on.
    float dielectric_rim;
    float coat;  // The share that it reflects.
    float coat_roughness;
    vec3 coat_normal;
    vec3 sheen;
    float sheen_roughness;
    float under;  // What the coat and the sheen leave for the base.
    float transmission;
    float thickness;
    vec3 stretched;  // The direction of a wider lobe.
    float stretch;
    float film;
    vec3 film_reflectance;
    float uncovered;
};
Finishes finishes;

#define HAS_FINISH_TEXTURE(number) (((FINISH_TEXTURES >> number) & 1) != 0)

vec2 finish_uv(int number, Surface surface) {
    vec3 uv = vec3(mix(surface.uv, surface.second_uv, SECOND_UVS != 0 ? given_finishes.uv_rows[2 * number].w : 0.0), 1.0);
    return vec2(dot(given_finishes.uv_rows[2 * number].xyz, uv), dot(given_finishes.uv_rows[2 * number + 1].xyz, uv));
}

// White where there is no such texture.
#define FINISH_TEXEL(number, image) (HAS_FINISH_TEXTURE(number) ? texel(image, finish_uv(number, surface)) : vec4(1.0))
#define FINISH_COLOR(number, image) (((DECODED_FINISHES >> number) & 1) != 0 ? decoded(FINISH_TEXEL(number, image)) : FINISH_TEXEL(number, image)).rgb

float largest_of(vec3 color) { return max(max(color.r, color.g), color.b); }
vec3 head_on(vec3 inner, float outer) { return (inner - outer) * (inner - outer) / ((inner + outer) * (inner + outer)); }
vec3 schlick(vec3 reflectance, vec3 rim, float cosine) { return reflectance + (rim - reflectance) * fifth_power(1.0 - cosine); }

// How the eye sums a spectrum of fringes, by Belcour and Barla's Gaussian fits of its three responses. `path` is in nanometers.
vec3 fringes(float path, vec3 shift) {
    float phase = 6.2831853e-3 * path;
    vec3 xyz = vec3(0.84659, 1.00022, 1.00112) * cos(vec3(1.6810, 1.7953, 2.2084) * phase + shift) *
               exp(-phase * phase * vec3(4.3278e-3, 9.3046e-3, 6.6121e-3));
    xyz.x += 0.15387 * cos(2.2399 * phase + shift.x) * exp(-phase * phase * 4.5282e-3);
    return mat3(3.2405, -0.9693, 0.0556, -1.5371, 1.8760, -0.2040, -0.4985, 0.0416, 1.0572) * xyz;
}

// Airy's sum of the reflections inside a film, to the second order.
vec3 film_reflectance(float index, float nanometers, float cosine, vec3 base) {
    index = mix(1.0, index, smoothstep(0.0, 0.03, nanometers));
    float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (index * index), 0.0));
    vec3 top = schlick(head_on(vec3(index), 1.0), vec3(1.0), cosine);
    vec3 root = sqrt(clamp(base, 0.0, 0.9999));
    vec3 base_index = (1.0 + root) / (1.0 - root);
    vec3 bottom = schlick(head_on(base_index, index), vec3(1.0), inner_cosine);
    vec3 shift = 3.1415927 * (1.0 + step(base_index, vec3(index)));
    float path = 2.0 * index * nanometers * inner_cosine;

    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 through = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    vec3 first = (through - (1.0 - top)) * sqrt(round_trip);
    return max(top + through + 2.0 * first * (fringes(path, shift) + sqrt(round_trip) * fringes(2.0 * path, 2.0 * shift)), 0.0);
}

// The share of even light that the sheen reflects; fitted to its integral.
float sheen_albedo(float roughness, float facing) {
    float r = max(roughness, 0.15);
    return min((2.467 - 4.205 * r + 2.312 * r * r) * exp(-facing * (2.329 / r - 0.919 - 0.170 / (r * r))), 1.0);
}

void read_finishes(Surface surface, inout Shading s) {
    float side = TWO_SIDED != 0 && !gl_FrontFacing ? -1.0 : 1.0;
    finishes.dielectric = head_on(vec3(given_finishes.more.x), 1.0);
    finishes.dielectric_rim = 1.0;
#if HAS_REFLECTANCE
    finishes.dielectric_rim = given_finishes.reflectance.w * FINISH_TEXEL(0, reflectance_texture).a;
    finishes.dielectric = min(finishes.dielectric * given_finishes.reflectance.rgb * FINISH_COLOR(1, reflectance_tint_texture), 1.0) * finishes.dielectric_rim;
#endif
    s.reflectance = mix(finishes.dielectric, surface.color.rgb, surface.metallic);
    finishes.rim = vec3(mix(finishes.dielectric_rim, 1.0, surface.metallic));
    finishes.under = 1.0;
    finishes.transmission = finishes.film = finishes.uncovered = 0.0;
    finishes.film_reflectance = vec3(0.0);
#if HAS_SHEEN
    finishes.sheen = given_finishes.sheen.rgb * FINISH_COLOR(5, sheen_texture);
    finishes.sheen_roughness = max(given_finishes.sheen.w * FINISH_TEXEL(6, sheen_roughness_texture).a, 0.07);
    finishes.under -= largest_of(finishes.sheen) * sheen_albedo(finishes.sheen_roughness, s.facing);
#endif
#if HAS_CLEAR_COAT
    finishes.coat_normal = mesh_normal();
    if (HAS_FINISH_TEXTURE(4)) {
        vec3 bump = FINISH_TEXEL(4, coat_normal_texture).xyz * 2.0 - 1.0;
        finishes.coat_normal = normalize(tangent_frame(finishes.coat_normal, finish_uv(4, surface)) * vec3(bump.xy * given_finishes.coat.z, bump.z));
    }
    finishes.coat_normal *= side;
    finishes.coat_roughness = given_finishes.coat.y * FINISH_TEXEL(3, coat_roughness_texture).g;
    finishes.coat = given_finishes.coat.x * FINISH_TEXEL(2, coat_texture).r;
#endif
#if HAS_TRANSMISSION
    finishes.transmission = given_finishes.glass.x * FINISH_TEXEL(7, transmission_texture).r;
    finishes.thickness = given_finishes.glass.y * FINISH_TEXEL(8, thickness_texture).g * v_scale;
#endif
#if HAS_ANISOTROPY
    vec3 given = HAS_FINISH_TEXTURE(9) ? FINISH_TEXEL(9, anisotropy_texture).xyz * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 1.0);
    vec2 turn = given_finishes.stretch.xy;
    vec3 way = tangent_frame(mesh_normal(), mesh_uv()) * vec3(mat2(turn, -turn.y, turn.x) * given.xy, 0.0);
    way -= s.normal * dot(s.normal, way);
    finishes.stretched = way * inversesqrt(dot(way, way) + 1e-20);
    finishes.stretch = dot(way, way) > 1e-12 ? given_finishes.stretch.z * given.z : 0.0;
#endif
#if HAS_IRIDESCENCE
    float nanometers = mix(given_finishes.film.z, given_finishes.film.w, FINISH_TEXEL(11, film_thickness_texture).g);
    finishes.film = nanometers > 0.0 ? given_finishes.film.x * FINISH_TEXEL(10, film_texture).r : 0.0;
    finishes.film_reflectance = film_reflectance(given_finishes.film.y, nanometers, s.facing, s.reflectance);
#endif
}

#if HAS_CLEAR_COAT
// The share of the light that the coat reflects toward the eye.
float coat_share(Shading s) {
    vec2 weights = lobe_weights(finishes.coat_roughness, clamp(dot(finishes.coat_normal, s.to_eye), 1e-4, 1.0));
    return finishes.coat * (0.04 * weights.x + weights.y);
}
#else
float coat_share(Shading s) { return 0.0; }
#endif

vec3 shine_on_finishes(Shading s, Lamp lamp) {
    vec3 halfway = lamp.direction + s.to_eye;
    halfway *= inversesqrt(dot(halfway, halfway) + 1e-12);
    float incidence = max(dot(s.normal, lamp.direction), 0.0);
    float alignment = clamp(dot(s.normal, halfway), 0.0, 1.0);
    float opposition = clamp(dot(s.to_eye, halfway), 0.0, 1.0);
    float lobe = ggx_lobe(s.alpha, incidence, s.facing, alignment);
#if HAS_ANISOTROPY
    mat3 axes = mat3(finishes.stretched, cross(s.normal, finishes.stretched), s.normal);
    vec3 widths = vec3(mix(s.alpha, 1.0, finishes.stretch * finishes.stretch), s.alpha, 1.0);
    vec3 slope = halfway * axes / widths;
    float shadowing = incidence * length(s.to_eye * axes * widths) + s.facing * length(lamp.direction * axes * widths);
    if (finishes.stretch > 0.0) lobe = 0.5 / (widths.x * widths.y * dot(slope, slope) * dot(slope, slope) * shadowing + 1e-12);
#endif
    vec3 fresnel = mix(schlick(s.reflectance, finishes.rim, opposition), finishes.film_reflectance, finishes.film);
    float kept = 1.0 - largest_of(mix(schlick(finishes.dielectric, vec3(finishes.dielectric_rim), opposition), fresnel, finishes.film));
    vec3 light = (s.diffuse * kept * (1.0 - finishes.transmission) * lamp.color + fresnel * lobe * lamp.specular) * finishes.under;
#if HAS_SHEEN
    // Estevez and Kulla's distribution of fibers, with Ashikhmin's shadowing.
    float sharpness = 1.0 / (finishes.sheen_roughness * finishes.sheen_roughness);
    float fibers = (1.0 + 0.5 * sharpness) * pow(max(1.0 - alignment * alignment, 1e-6), 0.5 * sharpness);
    light += finishes.sheen * lamp.color * fibers / (4.0 * (incidence + s.facing - incidence * s.facing));
#endif
    light *= incidence * (1.0 - coat_share(s));
#if HAS_CLEAR_COAT
    vec3 cosines = clamp(finishes.coat_normal * mat3(lamp.direction, s.to_eye, halfway), 1e-4, 1.0);
    float coat_lobe = ggx_lobe(max(finishes.coat_roughness * finishes.coat_roughness, 0.003), cosines.x, cosines.y, cosines.z);
    light += finishes.coat * schlick(vec3(0.04), vec3(1.0), opposition) * coat_lobe * cosines.x * lamp.specular;
#endif
    return light * lamp.strength;
}

#if HAS_TRANSMISSION
// What lies behind, bent by the volume and blurred by the roughness.
vec4 seen_through(Surface surface, Shading s) {
    float index = given_finishes.more.x;
    vec2 uv = screen_uv(refract(-s.to_eye, s.normal, 1.0 / index) * finishes.thickness);
    // What stands in front of the glass is not seen through it.
    if (depth_behind(uv) < surface_depth()) uv = screen_uv();
    vec2 size = vec2(textureSize(source_light, 0));
    float level = log2(size.x) * surface.roughness * min(2.0 * index - 2.0, 1.0);
    // A turned square of taps hides the mipmaps' own squares.
    vec2 reach = (exp2(level) - 1.0) / size;
    vec2 first = vec2(0.55, 0.2) * reach;
    vec2 second = vec2(-0.2, 0.55) * reach;
    level = max(level - 0.3, 0.0);
    return 0.25 * (light_behind(uv + first, level) + light_behind(uv - first, level) + light_behind(uv + second, level) + light_behind(uv - second, level));
}
#endif

// All but the light of lamps. `open_sky` is what occlusion leaves.
vec3 surround_finishes(Surface surface, Shading s, float open_sky) {
    vec3 normal = s.normal;
#if HAS_ANISOTROPY
    // A stretched lobe mirrors about a normal that is bent along its direction.
    vec3 across = cross(s.normal, finishes.stretched);
    vec3 bent = cross(cross(across, s.to_eye), across);
    float plain = 1.0 - finishes.stretch * (1.0 - surface.roughness);
    normal = normalize(mix(bent * inversesqrt(dot(bent, bent) + 1e-20), normal, plain * plain * plain * plain));
#endif
    vec3 irradiance = irradiance_on(s.normal);
    vec2 weights = lobe_weights(surface.roughness, s.facing);
    vec3 once = mix(s.reflectance * weights.x + finishes.rim * weights.y, finishes.film_reflectance * (weights.x + weights.y), finishes.film);
    vec3 again = later_bounces(once, s.reflectance, weights);
    vec3 under = s.diffuse * (1.0 - largest_of(mix(finishes.dielectric * weights.x + finishes.dielectric_rim * weights.y, once, finishes.film) + again * (1.0 - surface.metallic)));
    vec3 light = once * radiance_from(normalize(mix(reflect(-s.to_eye, normal), normal, s.alpha)), surface.roughness);
    light = (light + (again + under * (1.0 - finishes.transmission)) * irradiance) * open_sky;
#if HAS_TRANSMISSION
    vec3 passing = under * finishes.transmission * exp2(given_finishes.absorption.rgb * finishes.thickness);
    vec4 behind = seen_through(surface, s);
    light += passing * behind.rgb;
    finishes.uncovered = (1.0 - behind.a) * dot(passing, vec3(1.0 / 3.0));
#endif
    light *= finishes.under;
#if HAS_SHEEN
    light += finishes.sheen * sheen_albedo(finishes.sheen_roughness, s.facing) * irradiance * open_sky;
#endif
#if HAS_CLEAR_COAT
    vec3 mirrored = mix(reflect(-s.to_eye, finishes.coat_normal), finishes.coat_normal, finishes.coat_roughness * finishes.coat_roughness);
    light = mix(light, radiance_from(normalize(mirrored), finishes.coat_roughness) * open_sky, coat_share(s)) - surface.emissive * coat_share(s);
#endif
    return light;
}
