// Reads what star_chart.cpp has drawn.
#define STARS
uniform sampler2D star_map;
uniform sampler2D star_table;
uniform vec2 star_look;  // Brightness, and the depth of the twinkling.

vec3 starlight(vec3 way) {
    vec2 place = way.xz / (abs(way.x) + abs(way.y) + abs(way.z));
    if (way.y < 0.0) place = (1.0 - abs(place.yx)) * (step(0.0, place) * 2.0 - 1.0);
    int number = int(dot(textureLod(star_map, place * 0.49999 + 0.5, 0.0).rgb, vec3(255.0, 65280.0, 16711680.0)) + 0.5);
    ivec2 entry = ivec2((number & 1023) * 2, number >> 10);
    vec3 gap = texelFetch(star_table, entry, 0).xyz - way;
    float radius = min(2.0 * frame.lens.w, 0.01);
    float spot = max(1.0 - dot(gap, gap) / (radius * radius), 0.0);
    float phase = float(number & 1023) * 0.618;
    float dip = star_look.y * abs(fract(phase + scene_time() * (1.3 + fract(phase * 7.0))) * 2.0 - 1.0);
    spot *= spot;
    return texelFetch(star_table, entry + ivec2(1, 0), 0).rgb * (spot * spot * star_look.x * (1.0 - dip));
}
