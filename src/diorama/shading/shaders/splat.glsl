uniform sampler2D splat_mask, splat_red, splat_green, splat_blue;
uniform mat3 splat_mask_matrix, splat_red_matrix, splat_green_matrix, splat_blue_matrix;
uniform vec3 splat_present;

void shade(inout Surface surface) {
    vec3 uv = vec3(surface.uv, 1.0);
    vec3 weights = texture(splat_mask, (splat_mask_matrix * uv).xy).rgb;
    weights *= splat_present / max(weights.r + weights.g + weights.b, 0.01);
    surface.color.rgb = surface.color.rgb * (1.0 - weights.r - weights.g - weights.b) +
                        weights.r * texture(splat_red, (splat_red_matrix * uv).xy).rgb +
                        weights.g * texture(splat_green, (splat_green_matrix * uv).xy).rgb +
                        weights.b * texture(splat_blue, (splat_blue_matrix * uv).xy).rgb;
}
