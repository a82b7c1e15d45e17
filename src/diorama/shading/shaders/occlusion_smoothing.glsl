// Averages one tile's width along parameters().zw, but not across the outlines of things.
uniform sampler2D rough;

vec4 effect(vec2 uv) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(texel);
    float tolerance = 1.5 * radius_at(depth);
    vec2 sum = vec2(texelFetch(rough, texel, 0).r, 1.0);
    for (int at = -2; at <= 2; ++at) {
        if (at == 0) continue;
        ivec2 other = inside(texel + ivec2(parameters().zw) * at);
        float weight = max(1.0 - abs(depth_at(other) - depth) / tolerance, 0.0) * (abs(at) == 2 ? 0.5 : 1.0);
        sum += vec2(texelFetch(rough, other, 0).r, 1.0) * weight;
    }
    return vec4(sum.x / sum.y);
}
