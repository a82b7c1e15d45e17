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

// A material's passes must meet at the very same depth.
invariant gl_Position;

#if HOOK_DISPLACE
struct Vertex {
    vec3 position;  // These two are in the mesh's space, before its skin.
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 offset;  // Along the world's axes; added last.
    // These are for reading.
    vec3 world_position;
    vec3 world_normal;
    vec3 origin;
    float pixel_size;
    uint instance;
};

void displace(inout Vertex vertex);
#endif

// Of the matrix from the mesh to positions relative to the eye.
vec4 row_0;
vec4 row_1;
vec4 row_2;

vec3 placed(vec3 point) {
    vec4 local = vec4(point, 1.0);
    return vec3(dot(row_0, local), dot(row_1, local), dot(row_2, local));
}

// The cofactor matrix takes normals along under any scale, but a mirror turns them inward.
float handedness() { return dot(cross(row_1.xyz, row_2.xyz), row_0.xyz) < 0.0 ? -1.0 : 1.0; }

vec3 turned(vec3 normal) {
    return vec3(dot(cross(row_1.xyz, row_2.xyz), normal), dot(cross(row_2.xyz, row_0.xyz), normal), dot(cross(row_0.xyz, row_1.xyz), normal));
}

vec3 turned_unit(vec3 own_normal) {
    vec3 normal = turned(own_normal);
    return normal * (handedness() * inversesqrt(dot(normal, normal) + 1e-37));
}

#if FACES_CAMERA
void face_camera() {
    vec3 size = sqrt(row_0.xyz * row_0.xyz + row_1.xyz * row_1.xyz + row_2.xyz * row_2.xyz);
#if STAYS_UPRIGHT
    vec3 x = normalize(vec3(frame.right.x + 1e-12, 0.0, frame.right.z));
    vec3 y = vec3(0.0, 1.0, 0.0);
#else
    vec3 x = normalize(frame.right.xyz);
    vec3 y = normalize(frame.up.xyz);
#endif
    mat3 rows = transpose(mat3(x * size.x, y * size.y, cross(x, y) * size.z));
    row_0.xyz = rows[0];
    row_1.xyz = rows[1];
    row_2.xyz = rows[2];
}
#endif

#if RIBBONS
// Moves a line's end out to a corner of the rectangle around the line; see asset/line_meshes.h.
void widen(inout vec3 position) {
    vec3 far_end = placed(a_tangent.xyz);
    vec4 here = gl_Position;
    vec4 there = frame.view_projection * vec4(far_end, 1.0);
    v_along = a_second_uv.x;

    // An end behind the near plane has no place on screen, so the line is cut there first.
    vec2 heights = vec2(here.z + here.w, there.z + there.w);
    float cut = heights.x / (heights.x - heights.y);
    if (heights.x < 0.0 && heights.y > 0.0) {
        here = mix(here, there, cut);
        here.z = -0.9999 * here.w;
        position = mix(position, far_end, cut);
        v_along += cut * distance(a_position, a_tangent.xyz) * (a_tangent.w < 2.5 ? 1.0 : -1.0);
    } else if (heights.y < 0.0 && heights.x > 0.0) {
        there = mix(here, there, cut);
    }

    vec2 half_size = 0.5 / frame.viewport.zw;
    vec4 ends = (vec4(here.xy / here.w, there.xy / there.w) + 1.0) * half_size.xyxy + frame.viewport.xyxy;
    v_ends = a_tangent.w < 2.5 ? ends : ends.zwxy;
    vec2 way = v_ends.zw - v_ends.xy;
    way = dot(way, way) > 1e-12 ? normalize(way) : vec2(1.0, 0.0);
    vec2 corner = way * sign(a_tangent.w - 2.5) + vec2(-way.y, way.x) * (mod(a_tangent.w, 2.0) * 2.0 - 1.0);
    gl_Position = here + vec4(corner * style.line.x / half_size * here.w, 0.0, 0.0);
}
#endif

void main() {
    row_0 = i_row_0;
    row_1 = i_row_1;
    row_2 = i_row_2;
#if FACES_CAMERA
    face_camera();
#endif
    vec3 own_position = a_position;
    vec3 own_normal = a_normal;
    uint number = i_details.y;
#if MORPHED || INFLUENCES > 0
    uvec4 header = pose_words(number);
    number = header.x;
#endif
#if MORPHED
    morph(header, own_position, own_normal);
#endif
#if INFLUENCES > 0
    mat4 joints = skin(header);
    row_0 = joints * row_0;
    row_1 = joints * row_1;
    row_2 = joints * row_2;
#endif
    vec3 position = placed(own_position);
    vec2 uv = a_uv;
#if COLORS
    vec4 color = i_color * a_color;
#else
    vec4 color = i_color;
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
#if HOOK_DISPLACE
    float pixel_size = frame.lens.w * (frame.lens.z > 0.5 ? 1.0 : max(dot(position, frame.forward.xyz), 0.0));
    Vertex vertex = Vertex(own_position, own_normal, uv, color, vec3(0.0), frame.eye.xyz + position, turned_unit(own_normal),
                           frame.eye.xyz + vec3(i_row_0.w, i_row_1.w, i_row_2.w), pixel_size, number);
    displace(vertex);
    own_position = vertex.position;
    own_normal = vertex.normal;
    uv = vertex.uv;
    color = vertex.color;
    position = placed(own_position) + vertex.offset;
#endif
    gl_Position = frame.view_projection * vec4(position, 1.0);
#if RIBBONS
    widen(position);
#endif
#if LAYERS || CUSTOM
    v_local = a_position;
#endif
#if WHOLE_FRAGMENT
    v_world = frame.eye.xyz + position;
#endif
#if POSITIONS
    v_position = position;
#endif

#if NORMALS || WHOLE_FRAGMENT
    v_normal = turned_unit(own_normal);
#endif
#if HAS_TRANSMISSION
    v_scale = sqrt((dot(row_0.xyz, row_0.xyz) + dot(row_1.xyz, row_1.xyz) + dot(row_2.xyz, row_2.xyz)) / 3.0);
#endif
#if OBJECT_NORMALS
    v_normal_basis = mat3(turned(vec3(1.0, 0.0, 0.0)), turned(vec3(0.0, 1.0, 0.0)), turned(vec3(0.0, 0.0, 1.0))) * handedness();
#endif
#if TANGENTS
    vec3 tangent = vec3(dot(row_0.xyz, a_tangent.xyz), dot(row_1.xyz, a_tangent.xyz), dot(row_2.xyz, a_tangent.xyz));
    v_tangent = vec4(tangent * inversesqrt(dot(tangent, tangent) + 1e-37), a_tangent.w * handedness());
#endif

    v_color = color;
#if LIT || CUSTOM
    v_finish = vec2(ivec2(uvec2(i_details.x, i_details.x >> 8) & 255u)) * (1.0 / 255.0);
#endif
#if UVS || WHOLE_FRAGMENT || HOOK_DISPLACE
    v_uv = uv;
#endif
#if SECOND_UVS
    v_second_uv = a_second_uv;
#endif
#if LIGHT_LAYERS || SECTIONS
    v_layers = i_details.x >> 16;
#endif
#if DATA_OUTPUT || CUSTOM
    v_number = number;
#endif
#if POINTS
    gl_PointSize = style.strengths.z;
#endif
}
