uniform vec2 cel;  // The bands, and the highlight.

// A step that is one pixel wide.
float cel_step(float value) { return clamp(value / max(fwidth(value), 1e-6) + 0.5, 0.0, 1.0); }

// How many bands a brightness reaches.
float cel_bands(float brightness) {
    float level = brightness * cel.x;
    float edge = floor(level + 0.35);
    return edge + clamp((level - edge - 0.15) / max(fwidth(level), 1e-6) + 0.5, 0.0, 1.0);
}

// The ambient light is made even, so that the dark side is one tone too.
void shade(inout Surface surface) {
#if LIGHTMAP && LIT
    float peak = max(max(baked_light.r, baked_light.g), max(baked_light.b, 1e-6));
    float banded = max(cel_bands(peak) - 0.35, 0.1) / cel.x;
    surface.emissive += surface.color.rgb * baked_light * (banded / peak) * surface.occlusion;
#else
    surface.emissive += surface.color.rgb * ambient_color() * surface.occlusion;
#endif
    surface.occlusion = 0.0;
}

vec3 lit(Surface surface, Lamp lamp) {
    float peak = max(max(lamp.specular.r, lamp.specular.g), max(lamp.specular.b, 1e-6));
    float banded = min(cel_bands(max(dot(surface.normal, lamp.direction), 0.0) * min(lamp.strength, 1.0)), cel.x) / cel.x;
    float shine = cel_step(dot(surface.normal, normalize(lamp.direction + surface.to_eye)) - 0.985);
    return (surface.color.rgb * lamp.color + lamp.specular / peak * min(peak, 1.0) * shine * cel.y) * banded;
}
