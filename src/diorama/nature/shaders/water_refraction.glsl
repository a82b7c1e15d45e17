// What lies below, shifted unless that would show something in front of the water.
vec3 seen_below(vec2 uv, vec2 shift, float depth) {
    return color_behind(depth_behind(uv + shift) > depth ? uv + shift : uv).rgb;
}
