void shade(inout Surface surface) {
    uint share = uint(64.0 * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))));
    if (share < (surface.instance & 255u) || share >= (surface.instance >> 8)) discard;
}
