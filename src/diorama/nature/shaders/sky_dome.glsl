// The parameters are the view's background.
uniform sampler2D dome_shades;
uniform mat3 sky_turn;

vec3 backdrop(vec3 direction) {
    vec3 way = sky_turn * direction;
    vec4 shade = textureLod(dome_shades, vec2(0.5 + 0.5 * way.y / (abs(way.y) + length(way.xz)), 0.5), 0.0);
    backdrop_cover = vec4(mix(parameters().rgb, shade.rgb, shade.a), 1.0);
#ifdef STARS
    backdrop_cover.rgb = min(sqrt(backdrop_cover.rgb * backdrop_cover.rgb + starlight(way)), 1.0);
#endif
    return vec3(0.0);
}
