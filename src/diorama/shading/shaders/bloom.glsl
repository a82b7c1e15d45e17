// Adds the glow as light, and so leaves alone whatever else has been done to the picture.
uniform sampler2D glow;

vec4 effect(vec2 uv) {
    vec4 color = picture(uv);
    float white = 1.0 / max(exposure(), 1e-3);
    // A pixel on a lamp's outline has much light but a middling color, and would stay a dark ring in the glow.
    vec3 most = (0.05 + color.rgb * color.rgb * (1.0 + 0.05 / (1.01 - min(color.rgb, 1.0)))) * white;
    // The neutral tone map crushes faint light, which would end the glow in a rim. This lifts it past that toe.
    vec3 light = clamp(picture_light(uv), vec3(0.0), most) + 0.02 * white;
    vec3 added = max(to_display(light + textureLod(glow, uv, 0.0).rgb * parameters().rgb) - to_display(light), 0.0);
    return min(color + vec4(added, max(max(added.r, added.g), added.b)), 1.0);
}
