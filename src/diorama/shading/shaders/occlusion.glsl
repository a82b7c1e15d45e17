// How much of the sky each surface sees, from readings on a spiral. The spiral turns from pixel to pixel, in tiles of
// four by four, which the smoothing then averages. parameters().y is the strength.
const int readings = 8;

vec3 position_at(ivec2 texel) { return view_position((vec2(texel) + 0.5) / viewport_size(), depth_at(texel)); }

// The step to the neighbor that more likely lies on the same surface.
vec3 slope(vec3 here, ivec2 texel, ivec2 axis) {
    vec3 after = position_at(texel + axis) - here;
    vec3 before = here - position_at(texel - axis);
    bool first = inside(texel - axis) == texel;
    bool last = inside(texel + axis) == texel;
    return first || (!last && abs(after.z) < abs(before.z)) ? after : before;
}

vec4 effect(vec2 uv) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 here = position_at(texel);
    if (here.z < -1e14) return vec4(1.0);
    float radius = radius_at(-here.z);
    vec3 normal = cross(slope(here, texel, ivec2(0, 1)) / radius, slope(here, texel, ivec2(1, 0)) / radius);
    normal *= inversesqrt(dot(normal, normal) + 1e-30);

    float tile = float((texel.x & 3) * 4 + (texel.y & 3));
    float start = fract(tile * 0.4375);
    vec2 way = vec2(cos(tile * 0.3927), sin(tile * 0.3927)) * (radius / height_at(-here.z) * viewport_size().y);
    const mat2 golden_turn = mat2(-0.737369, 0.675490, -0.675490, -0.737369);
    float hidden = 0.0;
    for (int at = 0; at < readings; ++at) {
        vec3 gap = (position_at(inside(texel + ivec2(round(way * ((float(at) + start + 0.1) / float(readings)))))) - here) / radius;
        float squared = dot(gap, gap) + 1e-8;
        // The sine of the angle above the surface, less what the facets of a curved one would give.
        hidden += max(dot(gap, normal) * inversesqrt(squared) - 0.1, 0.0) * max(1.0 - 0.35 * squared, 0.0);
        way = golden_turn * way;
    }
    return vec4(max(1.0 - hidden * parameters().y * 4.0 / float(readings), 0.0));
}
