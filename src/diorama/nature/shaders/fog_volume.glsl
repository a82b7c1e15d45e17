// The parameters are the density, the falloff, and whether it has a color of its own. FOG_SHAPE follows the enum.
uniform sampler2D mist_depths;
uniform mat3 mist_turn;       // From the camera's space to the node's.
uniform vec3 mist_places[2];  // The eye, and half the size.
uniform vec4 mist_color;

vec4 effect(vec2 uv) {
    vec3 first = view_position(uv, 0.0);
    vec3 pace = view_position(uv, 1.0) - first;
    vec3 start = mist_places[0] + mist_turn * first;
    vec3 way = mist_turn * pace;
    way += (1.0 - step(1e-9, abs(way))) * 2e-9;
    vec3 half_size = mist_places[1];

    // The depths between which the ray is in the fog.
#if FOG_SHAPE == 0
    float ground = 0.0;
    vec2 span = way.y > 0.0 ? vec2(-start.y / way.y, 1e9) : vec2(0.0, -start.y / way.y);
#elif FOG_SHAPE == 1
    float ground = -half_size.y;
    vec3 low = -start / way - half_size / abs(way);
    vec3 high = -start / way + half_size / abs(way);
    vec2 span = vec2(max(max(low.x, low.y), low.z), min(min(high.x, high.y), high.z));
#else
    float ground = -half_size.y;
    vec3 unit_way = way / half_size;
    float middle = -dot(start / half_size, unit_way) / dot(unit_way, unit_way);
    vec3 passing = start / half_size + unit_way * middle;
    vec2 span = middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(passing, passing), 0.0) / dot(unit_way, unit_way));
#endif
    span = clamp(span, 0.0, min(textureLod(mist_depths, uv, 0.0).r, 1e9));

    // The mean of an exponential between two heights.
    vec2 heights = max(start.y - ground + way.y * span, 0.0) * parameters().y;
    float rise = abs(heights.y - heights.x);
    float mean = exp(-min(heights.x, heights.y)) * (rise < 0.01 ? 1.0 - 0.5 * rise : (1.0 - exp(-rise)) / rise);
    float hidden = 1.0 - exp(-parameters().x * mean * max(span.y - span.x, 0.0) * length(pace));
    return mix(picture(uv), vec4(parameters().z > 0.5 ? mist_color.rgb : fog_color(), 1.0), hidden * mist_color.a);
}
