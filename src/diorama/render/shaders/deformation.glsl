// Morph targets and skins. render/pose_table.h lays out the poses, and render/mesh_upload.cpp the rest.
#if MORPHED || INFLUENCES > 0
uniform highp usampler2D pose_table;

uvec4 pose_words(uint at) { return texelFetch(pose_table, ivec2(uvec2(at & 2047u, at >> 11)), 0); }
vec4 pose_vector(uint at) { return uintBitsToFloat(pose_words(at)); }
#endif

#if MORPHED
uniform highp usampler2D morph_targets;

void add_target(vec2 pair, uint targets, inout vec3 position, inout vec3 normal) {
    uint at = uint(gl_VertexID) * targets + min(uint(pair.x), targets - 1u);
    uvec4 words = texelFetch(morph_targets, ivec2(uvec2(at & 2047u, at >> 11)), 0);
    float weight = pair.x < float(targets) ? pair.y : 0.0;
    position += uintBitsToFloat(words.xyz) * weight;
    normal += vec3(ivec3(uvec3(words.w << 22, words.w << 12, words.w << 2)) >> 22) * (weight / 255.0);
}

void morph(uvec4 header, inout vec3 position, inout vec3 normal) {
    for (uint at = 0u; at < header.w >> 16; ++at) {
        vec4 pairs = pose_vector(header.z + at);
        if (pairs.yw == vec2(0.0)) continue;
        add_target(pairs.xy, header.w & 65535u, position, normal);
        add_target(pairs.zw, header.w & 65535u, position, normal);
    }
}
#endif

#if INFLUENCES > 0
// Each word is a joint's number above its weight.
layout(location = 14) in uvec4 a_influences;
layout(location = 15) in uvec4 a_more_influences;

void add_joint(uint first, uint influence, inout mat4 rows) {
    uint at = first + 3u * (influence >> 16);
    float weight = float(int(influence & 65535u)) / 65535.0;
    rows[0] += pose_vector(at) * weight;
    rows[1] += pose_vector(at + 1u) * weight;
    rows[2] += pose_vector(at + 2u) * weight;
}

// The transposed matrix from the mesh to the rig.
mat4 skin(uvec4 header) {
    mat4 rows = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0, 0.0, 0.0, 1.0));
    add_joint(header.y, a_influences.x, rows);
    if (INFLUENCES > 1) add_joint(header.y, a_influences.y, rows);
    if (INFLUENCES > 2) add_joint(header.y, a_influences.z, rows);
    if (INFLUENCES > 3) add_joint(header.y, a_influences.w, rows);
    for (int at = 4; at < INFLUENCES; ++at) add_joint(header.y, a_more_influences[at - 4], rows);
    return rows;
}
#endif
