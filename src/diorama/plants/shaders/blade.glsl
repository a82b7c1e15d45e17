#stage vertex
// The parameters are the meters that tips swing, and the distance from which blades widen as they get fewer.
// `blade` is the way from the blade's middle to its edge, and the share of its height.
void displace(inout Vertex vertex) {
    vertex.position += blade.xyz * clamp(distance(vertex.origin, camera_position()) / parameters().y, 1.0, 5.0);
    vec2 place = vertex.world_position.xz;
    float gust = sin(scene_time() * 1.3 - dot(place, vec2(0.35, 0.2))) * 0.45 + 0.3;
    float flutter = sin(scene_time() * 3.4 + dot(place, vec2(4.1, 5.3))) * 0.25;
    vertex.offset.xz += vec2(gust + flutter, 0.5 * gust - flutter) * (parameters().x * blade.w * blade.w);
}
