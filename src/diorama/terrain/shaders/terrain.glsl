// The attribute terrain_place has the place in the tile's map from 0 to 1, the height, and how far the parent's surface
// lies above that. The instance is how many steps the tile still is from its own shape.
#stage vertex
void displace(inout Vertex vertex) { vertex.position.y += terrain_place.w * float(vertex.instance) / TERRAIN_STEPS; }

#stage fragment
uniform sampler2D terrain_map;
uniform sampler2D terrain_parent_map;
uniform vec4 terrain_tile;  // Its corner in the parent's map, how often the grain repeats, and whether that fades in.
uniform mat3 terrain_axes;
uniform vec4 terrain_sun;  // Toward it, in the node's axes; and how much of it a hill takes away.
#if TERRAIN_COVER
uniform sampler2D terrain_grain;
uniform vec3 terrain_colors[5];  // Grass, dry grass, rock, sand and snow.
uniform vec4 terrain_lines;      // The sand's height, one over its band, and the same for snow.
uniform float terrain_rock_level;
#endif

vec2 terrain_texel(vec2 place) { return place * (128.0 / 129.0) + 0.5 / 129.0; }

void shade(inout Surface surface) {
    vec4 map = textureLod(terrain_map, terrain_texel(terrain_place.xy), 0.0);
    float lag = 0.0;
#if TERRAIN_BLENDS
    lag = float(surface.instance) / TERRAIN_STEPS;
    map = mix(map, textureLod(terrain_parent_map, terrain_texel(terrain_place.xy * 0.5 + terrain_tile.xy), 0.0), lag);
#endif
    map.xyz = map.xyz * (255.0 / 127.0) - 1.0;
    vec3 normal = vec3(map.x, sqrt(max(1.0 - dot(map.xy, map.xy), 0.0)), map.y);

#if TERRAIN_COVER
    vec4 grain = vec4(0.0);
#if TERRAIN_GRAIN
    grain = (texture(terrain_grain, terrain_place.xy * terrain_tile.z, -0.6) - 0.5) * (1.0 - lag * terrain_tile.w);
#endif
    float up = (terrain_place.z - terrain_lines.z) * terrain_lines.w + map.z * 0.7;
    float steep = terrain_rock_level - normal.y + grain.y * 0.12 + map.z * 0.03;
    float rock = clamp(0.5 + steep * 12.0 + max(up * 0.9 + 2.2, 0.0), 0.0, 1.0);
    float sand = clamp(0.5 + (terrain_lines.x - terrain_place.z) * terrain_lines.y + map.z * 0.6 + grain.x, 0.0, 1.0);
    float snow = clamp(0.5 + (up - max(steep, 0.0) * 7.0) * 4.0, 0.0, 1.0);
    vec3 color = mix(terrain_colors[0], terrain_colors[1], clamp(0.75 + up * 0.09 + map.z * 0.6 + grain.x * 0.5, 0.0, 1.0));
    color = mix(color * (1.0 + grain.x * 0.9), terrain_colors[3] * (1.0 + grain.x * 0.3), sand);
    color = mix(color, terrain_colors[2] * (1.0 + grain.y * 1.1 + map.z * 0.35), rock);
    surface.color.rgb *= mix(color, terrain_colors[4], snow);
    normal.xz -= grain.zw * (0.25 + rock * (1.0 - snow) * 0.9);
#endif

    // Behind a hill, the normal turns until the sun only grazes it.
    float hidden = clamp((map.w - terrain_sun.y) * 16.0 + 0.3, 0.0, 1.0) * terrain_sun.w;
    normal -= terrain_sun.xyz * (max(dot(normal, terrain_sun.xyz), 0.0) * hidden);
#if TERRAIN_BUMPS
    surface.normal = normalize(terrain_axes * (normal - vec3(0.0, 1.0, 0.0)) + surface.normal);
#else
    surface.normal = normalize(terrain_axes * normal);
#endif
}

#if TERRAIN_MATTE
// A highlight so wide would not show, and costs as much as all else.
vec3 lit(Surface surface, Lamp lamp) {
    return surface.color.rgb * lamp.color * (max(dot(surface.normal, lamp.direction), 0.0) * lamp.strength);
}
#endif
