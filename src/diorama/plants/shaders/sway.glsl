#stage vertex
// Meters that the top swings, one over its height, and meters that leaves flutter.
uniform vec3 tree_sway;

void displace(inout Vertex vertex) {
    float phase = scene_time() + dot(vertex.origin.xz, vec2(0.11, 0.07));
    float up = max(vertex.position.y, 0.0) * tree_sway.y;
    vec2 swing = vec2(sin(phase * 1.1) * 0.7 + sin(phase * 2.3) * 0.3, sin(phase * 0.8) * 0.5);
    vertex.position.xz += swing * (tree_sway.x * up * up);
    vertex.position += sin(phase * vec3(2.9, 3.7, 3.1) + vertex.position.yzx * (tree_sway.y * 17.0)) * tree_sway.z;
}
