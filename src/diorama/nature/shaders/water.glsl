// The parameters are the waves' steepness, one over the clarity, one over the shore's depth, and the foam.
// Displayed colors are mixed as their squares, which are nearly light.
uniform mat3 water_turn;     // From the world to the node.
uniform vec4 water_rows[6];  // From positions to places in the two layers of waves, and in the ripples.
uniform vec2 water_view;     // The refraction, and whether the eye is below.
uniform sampler2D water_waves;
uniform sampler2D water_reflection;
uniform sampler2D water_bed;
#if BED_SOURCE == 1
uniform sampler2D water_bed_color;
#endif
#if RIPPLED
uniform sampler2D water_ripples;
#endif

vec3 relief_in(sampler2D image, vec4 across, vec4 down) {
    return texture(image, vec2(dot(across, vec4(v_position, 1.0)), dot(down, vec4(v_position, 1.0)))).rgb - 128.0 / 255.0;
}

void finish(Surface surface, inout Pixel pixel) {
    vec3 swell = relief_in(water_waves, water_rows[0], water_rows[1]);
    vec3 chop = relief_in(water_waves, water_rows[2], water_rows[3]);
    vec2 slope = (swell.xy * vec2(0.65, 1.0) + chop.x * vec2(0.8, 0.6) + chop.y * vec2(-0.6, 0.8)) * parameters().x;
#if RIPPLED
    slope += relief_in(water_ripples, water_rows[4], water_rows[5]).xy * 1.5;
#endif
    vec3 tilt = vec3(-slope.x, 0.0, -slope.y) * water_turn;
    vec3 up = vec3(0.0, 1.0, 0.0) * water_turn;
    vec3 normal = normalize(up + tilt);
    float steepness = abs(dot(surface.to_eye, up));
    float grazing = 1.0 - min(abs(dot(surface.to_eye, normal)), 1.0);
    float fresnel = 0.03 + 0.9 * grazing * grazing * grazing * (0.3 + 0.7 * grazing);

    vec2 uv = screen_uv();
    float depth = surface_depth();
    float way = min(max(textureLod(water_bed, uv, 0.0).r - depth, 0.0), 1e6) / dot(surface.to_eye, -camera_forward());
    if (water_view.y > 0.5) way = length(v_position);
    float below = way * steepness;
    vec2 shift = vec2(dot(tilt, camera_right()) * 0.12, dot(tilt, surface.to_eye - camera_up()) * 0.3) * min(below + 0.15, 1.0);
    shift = clamp(shift, -0.04, 0.04);
    vec4 mirrored = textureLod(water_reflection, vec2(1.0 - uv.x, uv.y) + shift, 0.0);
    mirrored.rgb *= mirrored.rgb;
    fresnel *= mirrored.a;

    Light sun = DIRECT_LIGHT(0);
    vec3 sunlight = sun.color.rgb * min(frame.light_counts.x, 1.0);
    vec3 light = (ambient() + ambient_slope() + sunlight * (0.6 * max(dot(sun.place.xyz, normal), 0.0))) * exposure();
    // Far waves are lost in a pixel, and spread the glint instead. Whatever darkens the reflection hides the sun too.
    vec3 halfway = normalize(surface.to_eye + sun.place.xyz) - normal;
    float spread = 0.0004 + parameters().x * min(0.004 + depth * 0.0006, 0.05);
    float glint = spread / (spread + dot(halfway, halfway));
    glint *= glint * glint * (0.05 + fresnel) * (0.02 / (spread + 0.004)) * clamp(mirrored.r * 12.0 / (sunlight.r + 0.01) - 2.0, 0.0, 1.0);

    // Light goes down to the bed as well as up from it.
    float clear = exp(-(way + below) * 0.5 * parameters().y);
    vec3 through = vec3(clear * clear * clear, clear, clear * (0.85 + 0.15 * clear)) * (1.0 - fresnel);
    float edge = min(below * parameters().z, 1.0);
    float foam = parameters().w * clamp(0.9 - below * parameters().z * 0.7 + 2.5 * (chop.z + chop.x), 0.0, 1.0);
    vec3 own = surface.color.rgb * light * ((1.0 - clear) * (1.0 - fresnel)) + mirrored.rgb * fresnel + sunlight * glint;
    own = mix(own, light * 0.8, foam);
    through *= 1.0 - foam;
    vec2 bend = shift * (water_view.x * 0.6 * min(8.0 / depth, 1.0));
#if BED_SOURCE == 0
    float cover = 1.0 - through.g;
    pixel.light = own / max(cover, 0.02);
    pixel.color = vec4(sqrt(clamp(pixel.light, 0.0, 1.0)), cover * edge);
#elif BED_SOURCE == 1
    // In the shallows, and where the picture has nothing, a share of it gives way to the sharp bed that is behind.
    vec4 bed = textureLod(water_bed_color, uv + bend, 0.0);
    pixel.light = own + bed.rgb * bed.rgb * through;
    float sharp = min(mix(sqrt(through.g), through.r * through.r, bed.a), 0.98);
    pixel.color = vec4((sqrt(clamp(pixel.light, 0.0, 1.0)) - bed.rgb * sharp) / (1.0 - sharp), (1.0 - sharp) * edge);
#else
    vec3 bed = seen_below(uv, bend, depth);
    pixel.light = own + bed * bed * through;
    pixel.color = vec4(sqrt(clamp(pixel.light, 0.0, 1.0)), edge);
#endif
    pixel.light /= max(exposure(), 1e-3);
}
