// From linear light to the values of an sRGB screen. TONE_MAP follows the ToneMap enum.

#if TONE_MAP == 0
// Khronos PBR Neutral.
vec3 tone_map(vec3 light) {
    const float knee = 0.76;
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= darkest - 6.25 * darkest * darkest;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    return new_peak * (light * (kept / peak) + (1.0 - kept));
}
#elif TONE_MAP == 1
// Stephen Hill's fit of the ACES reference and output transforms.
vec3 tone_map(vec3 light) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 from_aces = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = to_aces * light / 0.6;
    return from_aces * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}
#elif TONE_MAP == 2
// Troy Sobotka's AgX, in Rec. 2020, with Benjamin Wrensch's polynomial for its curve.
vec3 tone_map(vec3 light) {
    const mat3 to_2020 = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const mat3 from_2020 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const mat3 inset = mat3(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const mat3 outset = mat3(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    vec3 x = clamp((log2(max(inset * to_2020 * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return from_2020 * pow(max(outset * x, 1e-10), vec3(2.2));
}
#else
vec3 tone_map(vec3 light) { return light; }
#endif

// The sRGB curve, to a tenth of an 8-bit step, without pow, which is slow in software.
vec3 encoded(vec3 linear) {
    vec3 x = clamp(linear, 0.0, 1.0);
    vec3 root = sqrt(x);
    return min(x * 12.92, max(0.82771775 * root + 0.30210396 * sqrt(root) - 0.05225923 * x - 0.07756248, 0.04045));
}

// The way back, for storage that the driver does not decode.
vec4 decoded(vec4 color) {
    return vec4(mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb)), color.a);
}

vec3 to_display(vec3 light) { return encoded(tone_map(light * exposure())); }
