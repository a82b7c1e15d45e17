// The parameters are how fast the haze thins with height, the relief above which there are clouds, and their drift.
uniform mat3 sky_turn;
uniform vec3 sky_sun;
uniform vec3 sky_rim;        // The displayed color of the fog.
uniform vec3 sky_lights[8];  // As in Daylight: zenith, horizon, afterglow, halo, disk, deep, and the clouds' two.
uniform sampler2D sky_clouds;

vec3 backdrop(vec3 direction) {
    vec3 way = sky_turn * direction;
    float up = max(way.y, 0.0);
    float haze = 1.0 / (1.0 + up * parameters().x * (0.6 + 2.0 * up));
    float side = 0.5 + 0.5 * dot(way.xz, sky_sun.xz);
    side *= side;
    vec3 light = mix(sky_lights[0], sky_lights[1], haze) + sky_lights[2] * (side * side * haze * haze);
    float apart = 1.0 - dot(way, sky_sun);
    vec3 halo = sky_lights[3] * (0.0012 / (apart + 0.0006) + 0.012 / (apart + 0.06));
    light += sky_lights[4] * clamp(4.0 - apart * 30000.0, 0.0, 1.0);
#ifdef STARS
    light += starlight(way) * (1.0 - haze);
#endif

    // The clouds lie on a dome, which flattens toward the horizon.
    vec3 relief = textureLod(sky_clouds, way.xz * (0.26 / (up + 0.17)) + vec2(parameters().z, 0.3), 0.0).rgb;
    float thickness = (relief.b - parameters().y) * 3.0;
    float cover = clamp(thickness, 0.0, 1.0);
    float sunny = clamp(0.95 - 0.42 * thickness - dot(relief.rg - 0.5, 1.1 * sky_sun.xz - 0.9 * way.xz), 0.0, 1.0);
    vec3 cloud = mix(sky_lights[7], sky_lights[6] * (0.75 + 0.35 * side), sunny);
    light = mix(light, cloud, cover * cover * (3.0 - 2.0 * cover) * min(up * 6.0, 0.96)) + halo;

    float below = clamp(-2.5 * way.y - 0.1, 0.0, 1.0);
    float rim = max(1.0 - up * 16.0, 0.0);
    backdrop_cover = vec4(sky_rim, rim * rim * rim * (1.0 - below));
    return way.y < 0.0 ? sky_lights[5] : light;
}
