uniform vec3 fur;  // The length, the density, and the shade at the root.
varying vec3 fur_axis;

#stage vertex
uniform vec3 fur_droop;

void displace(inout Vertex vertex) {
    float height = pass_share();
    fur_axis = vertex.normal;
    vertex.offset += (vertex.world_normal + fur_droop * height) * height * fur.x;
}

#stage fragment
void shade(inout Surface surface) {
    // Each cell of space holds one strand, which runs along the mesh's normal and thins toward its tip.
    vec3 place = surface.local_position * fur.y;
    uvec3 cell = uvec3(ivec3(floor(place)));
    uint bits = (cell.x * 1597334673u ^ cell.y * 3812015801u ^ cell.z * 2798796415u) * 1597334673u;
    vec4 chance = vec4(uvec4(bits >> 24, bits >> 16, bits >> 8, bits >> 12) & 255u) / 255.0;
    vec3 axis = normalize(fur_axis + 1e-9);
    vec3 across = fract(place) - 0.35 - 0.3 * chance.xyz;
    across -= axis * dot(across, axis);
    float height = pass_share() / (0.55 + 0.45 * chance.w);
    surface.color.a = length(across) < 0.62 * sqrt(max(1.0 - height, 0.0)) ? 1.0 : 0.0;
    surface.color.rgb *= mix(fur.z, 1.0, pass_share()) * (0.9 + 0.2 * chance.x);
    surface.roughness = 1.0;
}
