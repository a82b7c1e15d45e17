// The shell's radius is 1. The parameters are the planet's, the opacity, whether it blends by color, and whether the
// eye is within it.
uniform vec4 air_viewer;  // A point, or with W at 0 the direction toward it.
uniform vec4 air_sun;     // W is the brightness at the edge of the night.
uniform vec4 air_colors[2];

void finish(Surface surface, inout Pixel pixel) {
    float planet = parameters().x;
    vec3 way = normalize(surface.local_position * air_viewer.w - air_viewer.xyz);
    // Distances along the ray count from where it passes the center.
    vec3 passing = surface.local_position - way * dot(surface.local_position, way);
    float miss = dot(passing, passing);
    float leave = sqrt(max(1.0 - miss, 0.0));
    float enter = parameters().w > 0.5 ? dot(air_viewer.xyz, way) : -leave;
    if (miss < planet * planet && enter < 0.0) leave = -sqrt(planet * planet - miss);
    vec3 lowest = passing + way * min(max(0.0, enter), leave);
    float height = clamp((length(lowest) - planet) / (1.0 - planet), 0.0, 1.0);

    float depth = max(leave - enter, 0.0) / (2.0 * sqrt(1.0 - planet * planet) + 1e-6) * (1.0 - height) * (1.0 - height);
    float day = clamp(air_sun.w + 1.4 * dot(lowest, air_sun.xyz) / (length(lowest) + 1e-6), 0.0, 1.0);
    vec4 color = mix(air_colors[1], air_colors[0], min(depth * 1.3, 1.0));
    float cover = (1.0 - exp(-parameters().y * depth)) * day * color.a;
    pixel.color = vec4(color.rgb * (parameters().z > 0.5 ? cover : 1.0), cover);
    pixel.light = pixel.color.rgb * pixel.color.rgb;
}
