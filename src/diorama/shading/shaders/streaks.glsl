// The mean of eight readings toward parameters().xy, over the shares of the way in parameters().zw.
vec4 effect(vec2 uv) {
    vec2 stride = (parameters().xy - uv) * parameters().zw / 8.0;
    vec4 sum = vec4(0.0);
    for (int at = 0; at < 8; ++at) sum += source(uv + stride * float(at));
    return sum / 8.0;
}
