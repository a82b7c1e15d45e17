// parameters() holds where the trail's top left corner has moved to, and one over its size.
uniform sampler2D trail;
uniform float share;

vec4 effect(vec2 uv) {
    vec4 now = picture(uv);
    vec2 place = (uv - parameters().xy) * parameters().zw;
    vec4 gap = (textureLod(trail, place, 0.0) - now) * (place == clamp(place, 0.0, 1.0) ? share : 0.0);
    // Rounded to the nearest step, a faint trail would never end.
    return now + trunc(gap * 255.001) / 255.0;
}
