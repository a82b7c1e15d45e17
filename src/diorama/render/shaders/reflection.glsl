// How a surface reflects light: by glTF's metal-rough model, or by Phong's. Light colors already hold the factor of pi.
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

// GGX over Hammon's fit of the height-correlated Smith term. All three cosines are with the normal.
float ggx_lobe(float alpha, float incidence, float facing, float alignment) {
    float alpha_squared = alpha * alpha;
    float spread = (1.0 - alignment * alignment) + alignment * alignment * alpha_squared;
    return 0.5 * alpha_squared / (spread * spread * mix(2.0 * incidence * facing, incidence + facing, alpha));
}

// Karis' fit of the lobe's integral: the shares of the reflectance head on, and of that at the rim.
vec2 lobe_weights(float roughness, float facing) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y) + fit.zw;
}

// Fdez-Aguera's account of the light that a rough surface reflects at a later bounce.
vec3 later_bounces(vec3 once, vec3 reflectance, vec2 weights) {
    float lost = 1.0 - weights.x - weights.y;
    vec3 average = reflectance + (1.0 - reflectance) / 21.0;
    return once * average * lost / (1.0 - lost * average);
}

vec3 shine(Shading s, Lamp light) {
    vec3 to_light = light.direction;
    float strength = light.strength;
    // The half vector's cosines follow from the light's, so it is never formed.
    float incidence = dot(s.normal, to_light);
    float opposition = dot(s.to_eye, to_light);
    float scale = inversesqrt(max(2.0 + 2.0 * opposition, 1e-6));
    float alignment = clamp((incidence + dot(s.normal, s.to_eye)) * scale, 0.0, 1.0);
    incidence = max(incidence, 0.0);
#if PHONG
    // The highlight fades in over the first degrees of incidence, where it would end in a hard edge.
    float highlight = pow(max(alignment, 1e-6), s.alpha) * min(incidence * 10.0, 1.0);
    return (s.diffuse * light.color.rgb * incidence + s.reflectance * light.specular.rgb * highlight) * strength;
#else
    float lobe = ggx_lobe(s.alpha, incidence, s.facing, alignment);
    vec3 fresnel = s.reflectance + (1.0 - s.reflectance) * fifth_power(1.0 - min(scale + opposition * scale, 1.0));
    return (s.diffuse * (1.0 - fresnel) * light.color.rgb + fresnel * lobe * light.specular.rgb) * (incidence * strength);
#endif
}

#if LIGHTMAP
vec3 baked_light;
#endif
#if ENVIRONMENT
uniform samplerCube environment_cube;
#endif

vec3 irradiance_on(vec3 normal) {
#if LIGHTMAP
    return baked_light;
#elif ENVIRONMENT
    return textureLod(environment_cube, normal, 5.0).rgb * environment_intensity() + ambient();
#else
    return ambient() + ambient_slope() * normal.y;
#endif
}

#if OWN_REFLECTIONS
uniform samplerCube reflections_cube;
#endif

// The light that a lobe of this roughness gathers around a direction.
vec3 radiance_from(vec3 direction, float roughness) {
#if OWN_REFLECTIONS
    // A level's texels are about as wide as the lobe.
    float level = log2(max(float(textureSize(reflections_cube, 0).x) * roughness * roughness, 1.0));
    return textureLod(reflections_cube, direction, level).rgb;
#elif ENVIRONMENT
    vec3 light = textureLod(environment_cube, direction, 5.0 * roughness * (2.0 - roughness)).rgb * environment_intensity() + ambient();
#else
    // A sky that brightens upward. Smooth surfaces mirror its horizon.
    float horizon = clamp(direction.y * (0.6 / (max(roughness * roughness, 0.003) + 0.1)), -1.0, 1.0);
    vec3 light = (ambient() + ambient_slope() * horizon) * environment_intensity();
#endif
#if LIGHTMAP && !OWN_REFLECTIONS
    // Where little light was baked, little of the sky is seen.
    return min(light, mix(4.0, 1.0, roughness) * baked_light);
#elif !OWN_REFLECTIONS
    return light;
#endif
}

#if ENVIRONMENT || OWN_REFLECTIONS
vec3 surroundings(Shading s, float roughness) {
    vec3 n = s.normal;
    vec3 irradiance = irradiance_on(n);
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 lobe = mix(reflect(-s.to_eye, n), n, s.alpha);
    vec3 radiance = radiance_from(lobe, roughness);

    vec2 weights = lobe_weights(roughness, s.facing);
    vec3 once = s.reflectance * weights.x + weights.y;
    vec3 again = later_bounces(once, s.reflectance, weights);
    return once * radiance + (again + s.diffuse * (1.0 - once - again)) * irradiance;
}
#else
vec3 surroundings(Shading s, float roughness) {
    vec3 fresnel = s.reflectance + max(1.0 - roughness - s.reflectance, 0.0) * fifth_power(1.0 - s.facing);
    return mix(s.diffuse * irradiance_on(s.normal), radiance_from(2.0 * s.facing * s.normal - s.to_eye, roughness), fresnel);
}
#endif

Shading shading_of(Surface surface) {
    Shading s;
    s.normal = surface.normal;
    s.to_eye = surface.to_eye;
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-4, 1.0);
#if PHONG
    vec4 specular = BACK_SIDE != 0 && !gl_FrontFacing ? style.back[2] : style.specular;
    s.diffuse = surface.color.rgb;
    s.reflectance = specular.rgb;
    s.alpha = specular.w;
#else
    s.diffuse = surface.color.rgb * (1.0 - surface.metallic);
    s.reflectance = mix(vec3(0.04), surface.color.rgb, surface.metallic);
    // Any smoother, and a lamp's highlight would fall between the pixels.
    s.alpha = max(surface.roughness * surface.roughness, 0.003);
#endif
    return s;
}

// All but the light of lamps.
vec3 ambient_light(Surface surface, Shading s) {
#if PHONG
    return s.diffuse * (BACK_SIDE != 0 && !gl_FrontFacing ? style.back[3] : style.ambient_tint).rgb * irradiance_on(s.normal);
#elif HOOK_LIT
    return surface.color.rgb * irradiance_on(s.normal);
#else
    return surroundings(s, surface.roughness);
#endif
}
#endif
