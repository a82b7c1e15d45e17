// Blurs along parameters().xy, which is one texel long.
uniform vec2 taps[4];  // Offsets to either side, and weights.

vec4 pair(vec2 uv, vec2 tap, vec4 middle) {
    return (source(uv + parameters().xy * tap.x) + source(uv - parameters().xy * tap.x) - 2.0 * middle) * tap.y;
}

vec4 effect(vec2 uv) {
    vec4 middle = source(uv);
    return middle + pair(uv, taps[0], middle) + pair(uv, taps[1], middle) + pair(uv, taps[2], middle) + pair(uv, taps[3], middle);
}
