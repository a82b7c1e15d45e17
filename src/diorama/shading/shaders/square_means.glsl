// The mean color of each square of parameters().x pixels, from sixteen readings.
vec4 effect(vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int at = 0; at < 16; ++at) {
        vec2 within = (vec2(at % 4, at / 4) + 0.5) / 4.0;
        sum += picture((floor(gl_FragCoord.xy) * parameters().x + clamp(within * parameters().x, 0.5, parameters().x - 0.5)) / picture_size());
    }
    return sum / 16.0;
}
