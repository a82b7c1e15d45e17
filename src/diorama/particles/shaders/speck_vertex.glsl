// A quad for each particle or span of a ribbon, or one triangle around a dot. Light, tone mapping and fog are worked out
// here, so that the fragment stage only mixes.

// These mirror layer_uniforms.h.
struct Lamp {
    vec4 place;
    vec4 color;
    vec4 cone;
    vec4 attenuation;
};

struct Layer {
    vec4 inner;
    vec4 outer;
    vec4 inner_end;
    vec4 outer_end;
    vec4 size;
    vec4 turning;
    vec4 fading;
    vec4 cells;
    vec4 even_light;
    vec4 sun_color;
    vec4 to_sun;
    Lamp first_lamp;
    Lamp second_lamp;
};

layout(std140) uniform Batch {
    ivec4 first;
    Layer layers[32];
};
uniform usampler2D specks;

out vec4 v_place;  // In the shape; meters of depth; one over the softness.
out vec4 v_inner;
out vec4 v_outer;
out vec3 v_light;

#if ONE_LAYER
#define LAYER layers[0]
#else
#define LAYER layers[speck.w & 31u]
#endif

vec3 lamp_light(Lamp lamp, vec3 position) {
    vec3 way = position - lamp.place.xyz;
    float gap = max(length(way), 1e-6);
    float used = min(gap * gap * lamp.place.w, 1.0);
    float fade = (1.0 - used * used) * clamp(dot(lamp.cone, vec4(way / gap, 1.0)), 0.0, 1.0);
    return lamp.color.rgb * (fade * fade / max(dot(lamp.attenuation.xyz, vec3(1.0, gap, gap * gap)), 0.01));
}

void main() {
    int number = gl_VertexID / CORNERS;
    // Two triangles: bit N of each number is a coordinate of corner N.
    ivec2 corner = (ivec2(44, 26) >> (gl_VertexID - CORNERS * number)) & 1;
    int at = first.x + (RIBBON == 1 ? 2 * (number + corner.y) + corner.x : number);
    uvec4 speck = texelFetch(specks, ivec2(at & 2047, at >> 11), 0);
    vec3 position = uintBitsToFloat(speck.xyz);
    float age = float(speck.w >> 17) / 32767.0;
#if CORNERS == 3
    vec2 place = vec2(-1.7320508, -1.0) + vec2(corner.x) * vec2(3.4641016, 0.0) + vec2(corner.y) * vec2(1.7320508, 3.0);
#else
    vec2 place = vec2(corner) * 2.0 - 1.0;
#endif
    vec4 fading = LAYER.fading;
    float opacity = (fading.x > 0.0 ? min(age * fading.x, 1.0) : 1.0) * (1.0 - fading.y * age * age);
    float depth = dot(position, frame.forward.xyz);
    vec3 light = LAYER.even_light.rgb;

#if RIBBON
    place.y = 0.0;
    light += LAYER.sun_color.rgb;
#else
    uint own = (speck.w >> 5) & 4095u;
    vec4 random = vec4((own * uvec4(1u, 1237u, 2741u, 3301u)) & 4095u) / 4096.0;
    vec4 size = LAYER.size;
    vec4 turning = LAYER.turning;
    vec2 half_size = size.xy * mix(1.0, size.z, age) * (1.0 + size.w * (2.0 * random.y - 1.0));
    // One that is thinner than a pixel would flicker, so it is drawn wider and fainter.
    float clip_scale = length(vec3(frame.view_projection[0].y, frame.view_projection[1].y, frame.view_projection[2].y));
    float pixel = 2.0 * frame.viewport.w * (frame.lens.z > 0.5 ? 1.0 : max(depth, 1e-6)) / clip_scale;
    vec2 drawn = max(half_size, pixel);
    opacity *= half_size.x / drawn.x * half_size.y / drawn.y;
    // One that is about to pass the eye would fill the picture.
    float nearness = frame.lens.z > 0.5 ? 1.0 : clamp(depth / min(drawn.x, drawn.y) - 0.5, 0.0, 1.0);
    opacity *= nearness;

    float angle = random.x * turning.x + (2.0 * random.z - 1.0) * turning.y * age;
    vec2 axis = vec2(cos(angle), sin(angle));
    mat2 turn = mat2(axis, -axis.y, axis.x);
    vec2 offset = turn * (place * drawn) * vec2(1.0, mix(1.0, turning.w, age));
    vec3 right = camera_right();
    vec3 up = camera_up();
    if (nearness > 0.0) position += right * offset.x + up * offset.y;
    // Brighter on the side of the sun, as a ball would be.
    vec3 to_sun = LAYER.to_sun.xyz;
    light += LAYER.sun_color.rgb * (1.0 + 0.5 * dot(turn * place, vec2(dot(to_sun, right), dot(to_sun, up))));
#if SPRITE
    place = place * vec2(0.5, -0.5) + 0.5;
#elif SHEET
    int cell = int(LAYER.cells.x + random.w * LAYER.cells.y);
    place = (vec2(cell & 3, cell >> 2) + place * vec2(0.492, -0.492) + 0.5) * 0.25;
#endif
#endif
#if LAMPS
    light += lamp_light(LAYER.first_lamp, position) + lamp_light(LAYER.second_lamp, position);
#endif

    vec4 inner = mix(LAYER.inner, LAYER.inner_end, age) * vec4(light, opacity);
    vec4 outer = mix(LAYER.outer, LAYER.outer_end, age) * vec4(light, opacity);
    float fog = fog_amount(FOG, fog_range(), position, frame.forward.xyz);
    // Fog takes its share of what a particle covers, and what it adds is lost.
    vec4 haze = vec4(fog_color() * fog, 1.0) * fading.z;
    v_inner = (vec4(to_display(inner.rgb) * (1.0 - fog), 0.0) + haze) * inner.a;
    v_outer = (vec4(to_display(outer.rgb) * (1.0 - fog), 0.0) + haze) * outer.a;
    v_light = (inner.rgb * (1.0 - fog) + fog_color() * haze.rgb / max(exposure(), 1e-3)) * inner.a;
    v_place = vec4(place, depth, fading.w);
    gl_Position = frame.view_projection * vec4(position, 1.0);
}
