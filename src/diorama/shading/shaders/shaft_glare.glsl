// The glare around a light, where nothing stands before it. parameters() holds its UV, its radius and its depth.
uniform sampler2D depths;

float open_at(vec2 uv) { return step(parameters().w, textureLod(depths, uv, 0.0).r); }

vec4 effect(vec2 uv) {
    vec2 size = viewport_size();
    vec2 reach = 0.25 / size;
    vec2 other = vec2(reach.x, -reach.y);
    float open = 0.25 * (open_at(uv - reach) + open_at(uv + reach) + open_at(uv - other) + open_at(uv + other));
    vec2 gap = (uv - parameters().xy) * vec2(size.x / size.y, 1.0) / parameters().z;
    return vec4(open / (1.0 + 2.0 * dot(gap, gap)));
}
