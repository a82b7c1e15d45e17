// Lays a reflection, which was drawn with left and right exchanged, over a surface.
uniform sampler2D mirror_image;
uniform vec4 mirror_share;  // For each channel, and for covering the surface.

// The light that a displayed color came from, nearly: enough for lamps to bloom in a mirror.
vec3 mirrored_light(vec3 color) {
    vec3 light = decoded(vec4(color, 1.0)).rgb;
#if TONE_MAP != 3
    float peak = clamp(max(max(light.r, light.g), light.b), 0.76, 0.99);
    light *= (0.0576 / (1.0 - peak) + 0.52) / peak;
#endif
    return light / max(exposure(), 1e-3);
}

void finish(Surface surface, inout Pixel pixel) {
    vec2 uv = screen_uv();
    vec4 seen = textureLod(mirror_image, vec2(1.0 - uv.x, uv.y), 0.0);
    float cover = seen.a * mirror_share.a;
    float own = pixel.color.a * (1.0 - cover);
    float alpha = max(own + cover, 1e-6);
    pixel.color = vec4((pixel.color.rgb * own + seen.rgb * mirror_share.rgb) / alpha, own + cover);
    // The reflection has crossed its own fog.
    pixel.fog *= 1.0 - cover;
    pixel.light = (pixel.light * own + mirrored_light(seen.rgb) * mirror_share.rgb * mirror_share.rgb) / alpha;
}
