// The atlas has eight headings across, and three elevations down, 35 degrees apart.
varying vec2 next_view;

#stage vertex
uniform vec3 card_center;
uniform vec2 card_half_size;
uniform vec4 card_crops[24];  // Empty pixels cost as much as full ones.

// The card faces whoever looks, a light too, and so its shadow holds still while the camera moves.
void displace(inout Vertex vertex) {
    vec3 to_viewer = frame.lens.z > 0.5 ? -frame.forward.xyz : -placed(card_center);
    vec3 toward = normalize(row_0.xyz * to_viewer.x + row_1.xyz * to_viewer.y + row_2.xyz * to_viewer.z);
    toward.z += 1e-6;
    vec3 right = normalize(vec3(toward.z, 0.0, -toward.x));
    vec3 up = cross(toward, right);

    vec2 view = vec2(atan(toward.x, toward.z) * 1.2732395, clamp(asin(clamp(toward.y, 0.0, 1.0)) * 1.637, 0.0, 2.0));
    next_view = (fract(view) - 0.5) * 12.0 + 0.5;
    ivec2 nearest = ivec2(floor(view + 0.5));
    vec4 crop = card_crops[nearest.y * 8 + ((nearest.x + 8) & 7)];
    if (min(abs(next_view.x - 0.5), abs(next_view.y - 0.5)) > 0.5) vertex.uv = mix(crop.xy, crop.zw, vertex.uv);

    vec2 corner = vertex.uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    vertex.position = card_center + right * (corner.x * card_half_size.x) + up * (corner.y * card_half_size.y);
#if SHADOW_OUTPUT
    // It leans away from the light, or it would shade half of the card that the camera sees.
    vertex.position -= toward * (card_half_size.x * (corner.y + 1.0) * 0.6);
#endif
    vertex.normal = toward * 0.7 + right * corner.x + up * corner.y + vec3(0.0, 0.1, 0.0);

    vertex.uv = (floor(view) + vertex.uv) / vec2(8.0, 3.0);
}

#stage fragment
// Neighboring views dissolve into each other by blocks of four pixels, which keeps the texture's derivatives whole.
void prepare(inout Surface surface) {
    float share = fract(dot(floor(gl_FragCoord.xy * 0.5), vec2(0.7548777, 0.5698403)));
    surface.uv += step(vec2(share), next_view) / vec2(8.0, 3.0);
}
