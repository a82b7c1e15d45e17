// The numbers follow CombineOperation and CombineOperand.
uniform sampler2D combiner_texture_0, combiner_texture_1, combiner_texture_2, combiner_texture_3;
uniform mat3 combiner_texture_0_matrix, combiner_texture_1_matrix, combiner_texture_2_matrix, combiner_texture_3_matrix;
uniform vec3 combiner_constant;
uniform ivec4 combiner_steps[8];
uniform float combiner_scales[8];
uniform int combiner_count;

void shade(inout Surface surface) {
    vec3 uv = vec3(surface.uv, 1.0);
    vec3 color = encoded(surface.color.rgb);
    vec3 operands[7] = vec3[7](color, color, combiner_constant, texture(combiner_texture_0, (combiner_texture_0_matrix * uv).xy).rgb,
                               texture(combiner_texture_1, (combiner_texture_1_matrix * uv).xy).rgb,
                               texture(combiner_texture_2, (combiner_texture_2_matrix * uv).xy).rgb,
                               texture(combiner_texture_3, (combiner_texture_3_matrix * uv).xy).rgb);
    for (int at = 0; at < combiner_count; ++at) {
        ivec4 code = combiner_steps[at];
        vec3 a = operands[code.y];
        vec3 b = operands[code.z];
        vec3 results[7] = vec3[7](a * b, a, a + b, a + b - 0.5, a - b, mix(b, a, operands[code.w]), vec3(4.0 * dot(a - 0.5, b - 0.5)));
        operands[0] = clamp(results[code.x] * combiner_scales[at], 0.0, 1.0);
    }
    surface.color.rgb = decoded(vec4(operands[0], 1.0)).rgb;
}
