// parameters() holds the amount, the radians in the picture's height, and the phase.
vec4 effect(vec2 uv) {
    vec2 shape = vec2(viewport_size().x / viewport_size().y, 1.0);
    vec2 place = uv * shape * parameters().y;
    vec2 wave = sin(vec2(place.y + 0.3 * place.x, 0.8 * place.x - 0.4 * place.y) + parameters().z);
    // The edges hold still, so that nothing is drawn in from outside.
    vec2 freedom = min(min(uv, 1.0 - uv) * shape / (3.0 * parameters().x + 1e-6), 1.0);
    return picture(uv + wave * freedom * parameters().x / shape);
}
