// The parameters are the view's background.
uniform samplerCube box_faces;
uniform sampler2D box_clouds;
uniform mat3 sky_turn;
uniform vec3 box_span;   // The floor, the ceiling, and the lowest height that is looked up.
uniform vec3 box_plane;  // The clouds' drift, and their height over their width.

vec3 backdrop(vec3 direction) {
    vec3 way = sky_turn * direction;
    vec3 point = way / max(max(abs(way.x), abs(way.z)), 1e-6);
    point.y = max(point.y, box_span.z);
    float height = clamp(point.y, box_span.x, box_span.y);
    float reach = height == point.y ? 1.0 : height / point.y;
    // A cube's faces are laid out to be seen from outside, so Z is mirrored.
    vec4 face = textureLod(box_faces, vec3(point.x * reach, 2.0 * (height - box_span.x) / (box_span.y - box_span.x) - 1.0, -point.z * reach), 0.0);
    vec3 color = mix(parameters().rgb, face.rgb, reach > 0.0 ? face.a : 0.0);

    vec2 place = way.xz * (abs(box_plane.z) / max(abs(way.y), 1e-4));
    vec4 cloud = texture(box_clouds, place + 0.5 - box_plane.xy);
    float cover = way.y * box_plane.z > 0.0 ? cloud.a * clamp(2.0 - 4.0 * length(place), 0.0, 1.0) : 0.0;
    backdrop_cover = vec4(mix(color, cloud.rgb, cover), 1.0);
    return vec3(0.0);
}
