void shade(inout Surface surface) {
#if TWO_SIDED
    if (!gl_FrontFacing) surface.normal = -surface.normal;
#endif
    // Leaves pass light on to those in their shade.
    surface.emissive += surface.color.rgb * ambient_color() * vec3(0.55, 0.5, 0.3);
}

// Light wraps around a crown, and shines yellowish through leaves that stand before it.
vec3 lit(Surface surface, Lamp lamp) {
    float wrapped = max(dot(surface.normal, lamp.direction) * 0.62 + 0.38, 0.0);
    float against = max(-dot(surface.to_eye, lamp.direction), 0.0);
    return surface.color.rgb * lamp.color * (wrapped + vec3(0.5, 0.45, 0.15) * (against * against)) * lamp.strength;
}
