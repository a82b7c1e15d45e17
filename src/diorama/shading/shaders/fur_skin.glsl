uniform float skin_shade;

void shade(inout Surface surface) {
    surface.color.rgb *= skin_shade;
    surface.roughness = 1.0;
}
