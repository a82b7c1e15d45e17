// The share of 8 by 8 depths that lie beyond the parameter.
uniform sampler2D depths;

vec4 effect(vec2 uv) {
    float open = 0.0;
    for (int at = 0; at < 64; ++at) open += step(parameters().x, texelFetch(depths, ivec2(at & 7, at >> 3), 0).r);
    return vec4(open / 64.0);
}
