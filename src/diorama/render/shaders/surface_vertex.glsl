// Locations follow for_each_stream in asset/mesh.h, then Instance in render/draw_list.h.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in vec2 a_second_uv;
layout(location = 5) in vec4 a_tangent;
layout(location = 6) in vec4 a_custom_0;
layout(location = 7) in vec4 a_custom_1;
layout(location = 8) in vec4 a_custom_2;
layout(location = 9) in vec4 i_row_0;
layout(location = 10) in vec4 i_row_1;
layout(location = 11) in vec4 i_row_2;
layout(location = 12) in vec4 i_color;
layout(location = 13) in uvec2 i_details;

void main() {
    vec4 local = vec4(a_position, 1.0);
    vec3 position = vec3(dot(i_row_0, local), dot(i_row_1, local), dot(i_row_2, local));
    gl_Position = frame.view_projection * vec4(position, 1.0);
#if POSITIONS
    v_position = position;
#endif

#if NORMALS
    // The cofactor matrix takes normals along under any scale, but a mirror turns them inward.
    vec3 cofactor_0 = cross(i_row_1.xyz, i_row_2.xyz);
    float handedness = dot(cofactor_0, i_row_0.xyz) < 0.0 ? -1.0 : 1.0;
    vec3 normal = vec3(dot(cofactor_0, a_normal), dot(cross(i_row_2.xyz, i_row_0.xyz), a_normal),
                       dot(cross(i_row_0.xyz, i_row_1.xyz), a_normal));
    v_normal = normal * (handedness * inversesqrt(dot(normal, normal) + 1e-37));
#endif
#if TANGENTS
    vec3 tangent = vec3(dot(i_row_0.xyz, a_tangent.xyz), dot(i_row_1.xyz, a_tangent.xyz), dot(i_row_2.xyz, a_tangent.xyz));
    v_tangent = vec4(tangent * inversesqrt(dot(tangent, tangent) + 1e-37), a_tangent.w * handedness);
#endif

#if COLORS
    v_color = i_color * a_color;
#else
    v_color = i_color;
#endif
#if LIT || CUSTOM
    v_finish = vec2(ivec2(uvec2(i_details.x, i_details.x >> 8) & 255u)) * (1.0 / 255.0);
#endif
#if UVS
    v_uv = a_uv;
#endif
#if SECOND_UVS
    v_second_uv = a_second_uv;
#endif
#if LIGHT_LAYERS
    v_layers = i_details.x >> 16;
#endif
#if DATA_OUTPUT || CUSTOM
    v_number = i_details.y;
#endif
#if POINTS
    gl_PointSize = style.strengths.z;
#endif
#ifdef ATTRIBUTE_0
    ATTRIBUTE_0 = a_custom_0;
#endif
#ifdef ATTRIBUTE_1
    ATTRIBUTE_1 = a_custom_1;
#endif
#ifdef ATTRIBUTE_2
    ATTRIBUTE_2 = a_custom_2;
#endif
}
