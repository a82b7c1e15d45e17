// Lightens the picture by the rays, in the color of parameters().
uniform sampler2D rays;

vec4 effect(vec2 uv) {
    float ray = textureLod(rays, uv, 0.0).r;
    // The core, where the rays are strongest, burns out to white.
    vec3 glare = min(ray * parameters().rgb + ray * ray * ray * ray * ray * parameters().a, 1.0);
    return mix(picture(uv), vec4(1.0), vec4(glare, max(max(glare.r, glare.g), glare.b)));
}
