uniform vec2 cel;  // The bands, and the highlight.

// A step that is one pixel wide.
float cel_step(float value) { return clamp(value / max(fwidth(value), 1e-6) + 0.5, 0.0, 1.0); }

// The ambient light is made even, so that the dark side is one tone too.
void shade(inout Surface surface) {
    surface.emissive += surface.color.rgb * ambient_color() * surface.occlusion;
    surface.occlusion = 0.0;
}

vec3 lit(Surface surface, Lamp lamp) {
    float peak = max(max(lamp.color.r, lamp.color.g), max(lamp.color.b, 1e-6));
    float level = max(dot(surface.normal, lamp.direction), 0.0) * min(lamp.strength, 1.0) * cel.x;
    float edge = floor(level + 0.35);
    float banded = min(edge + clamp((level - edge - 0.15) / max(fwidth(level), 1e-6) + 0.5, 0.0, 1.0), cel.x) / cel.x;
    float shine = cel_step(dot(surface.normal, normalize(lamp.direction + surface.to_eye)) - 0.985);
    return (surface.color.rgb * lamp.color + lamp.specular / peak * min(peak, 1.0) * shine * cel.y) * banded;
}
