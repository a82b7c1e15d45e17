#stage vertex
// Turns each spray to whoever looks, so that none is seen edge-on. `spray` is the way from its middle to this corner,
// and the angle at which the corner is then seen.
void displace(inout Vertex vertex) {
    vertex.position -= spray.xyz;
    vec3 toward = frame.lens.z > 0.5 ? -frame.forward.xyz : -normalize(placed(vertex.position));
    vec3 right = normalize(vec3(toward.z + 1e-6, 0.0, -toward.x));
    vertex.offset += (right * cos(spray.w) + cross(toward, right) * sin(spray.w)) * (length(spray.xyz) * length(row_0.xyz));
#if SHADOW_OUTPUT
    // It steps back from the light, or it would shade half of itself.
    vertex.offset -= toward * (0.7 * length(spray.xyz) * length(row_0.xyz));
#endif
}
