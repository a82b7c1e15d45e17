uniform sampler2D parallax_heights;
uniform mat3 parallax_heights_matrix;
uniform vec3 parallax;  // The depth, the steps or 0, and whether it bumps.

float parallax_level;

// From 0 on the surface to 1 at its deepest.
float parallax_depth_at(vec2 uv) { return 1.0 - textureLod(parallax_heights, (parallax_heights_matrix * vec3(uv, 1.0)).xy, parallax_level).r; }

void prepare(inout Surface surface) {
    vec2 texels = vec2(textureSize(parallax_heights, 0));
    vec2 place = (parallax_heights_matrix * vec3(surface.uv, 1.0)).xy * texels;
    parallax_level = max(log2(min(length(dFdx(place)), length(dFdy(place)))), 0.0);

    mat3 axes = tangent_frame(surface.normal, surface.uv);
    vec3 to_eye = surface.to_eye * axes;
    // Across the UVs while the ray sinks all the way. V runs against the bitangent.
    vec2 run = vec2(-to_eye.x, to_eye.y) * parallax.x / max(abs(to_eye.z), parallax.y > 0.0 ? 0.15 : 0.6);
    float sunk = parallax_depth_at(surface.uv);
    if (parallax.y > 0.0) {
        float stride = 1.0 / parallax.y;
        float above = sunk;
        float before = above;
        for (sunk = 0.0; above > 0.0 && sunk < 1.5; ) {
            sunk += stride;
            before = above;
            above = parallax_depth_at(surface.uv + run * sunk) - sunk;
        }
        sunk -= stride * above / min(above - before, -1e-6);
    }
    surface.uv += run * sunk;

    vec2 reach = exp2(parallax_level) / (texels * vec2(length(parallax_heights_matrix[0].xy), length(parallax_heights_matrix[1].xy)));
    vec2 slope = vec2(parallax_depth_at(surface.uv + vec2(reach.x, 0.0)) - parallax_depth_at(surface.uv - vec2(reach.x, 0.0)),
                      parallax_depth_at(surface.uv - vec2(0.0, reach.y)) - parallax_depth_at(surface.uv + vec2(0.0, reach.y)));
    surface.normal = normalize(axes * vec3(slope * parallax.x * parallax.z / (2.0 * reach), 1.0));
}
