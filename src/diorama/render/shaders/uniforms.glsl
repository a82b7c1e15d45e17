// Mirrors render/uniforms.h. Positions are relative to the eye, along the world's axes.
// No member may have the name of a global: one that a user's shader takes is renamed, and in its stage alone.

struct Light {
    vec4 place;
    vec4 color;
    vec4 specular;
    vec4 cone;
    vec4 attenuation;
    vec4 shadow;
};

layout(std140) uniform DioFrame {
    mat4 view_projection;
    vec4 eye;
    vec4 forward;
    vec4 right;
    vec4 up;
    vec4 viewport;
    vec4 clusters;
    vec4 cluster_grid;
    vec4 lens;
    vec4 depths;
    vec4 viewer;
    vec4 paint;
    vec4 light_counts;
    vec4 shadow_texels;
    vec4 lighting[53];
    vec4 cascades[20];
    vec4 shadow_planes[4];
    vec4 projectors[36];
    vec4 sections[12];
} frame;

#ifndef STEADY_WORDS
#define STEADY_WORDS(word)
#endif
vec4 lighting_word(int word) { return STEADY_WORDS(word) frame.lighting[word]; }
vec3 ambient() { return lighting_word(0).rgb; }
float environment_intensity() { return lighting_word(0).w; }
vec3 ambient_slope() { return lighting_word(1).rgb; }
float exposure() { return lighting_word(1).w; }
vec3 fog_color() { return lighting_word(2).rgb; }
vec4 fog_range() { return lighting_word(3); }
vec4 lamp_attenuation() { return lighting_word(52); }
// Four parallel lights, then four local ones.
#define DIRECT_WORD(number, word) lighting_word(4 + 6 * (number) + word)
#define DIRECT_LIGHT(n) Light(DIRECT_WORD(n, 0), DIRECT_WORD(n, 1), DIRECT_WORD(n, 2), DIRECT_WORD(n, 3), DIRECT_WORD(n, 4), DIRECT_WORD(n, 5))

layout(std140) uniform DioStyle {
    vec4 emissive;
    vec4 strengths;
    vec4 given_parameters;
    vec4 line;
    vec4 specular;
    vec4 ambient_tint;
    vec4 back[4];
    vec4 uv_rows[12];
} style;

// For custom shaders.
vec4 parameters() { return style.given_parameters; }
float scene_time() { return frame.eye.w; }
float pass_share() { return style.line.w; }
vec3 camera_position() { return frame.eye.xyz + frame.viewer.xyz; }
vec3 camera_right() { return normalize(frame.right.xyz); }
vec3 camera_up() { return normalize(frame.up.xyz); }
vec3 camera_forward() { return frame.forward.xyz; }
vec3 ambient_color() { return ambient(); }
vec2 viewport_size() { return 1.0 / frame.viewport.zw; }

// Meters along the view's axis, from a depth buffer's value.
float meters_of(float stored) {
    vec2 range = frame.depths.xy;
    return frame.lens.z > 0.5 ? mix(range.x, range.y, stored) : range.x * range.y / mix(range.y, range.x, stored);
}

// From 0 to 1 across the viewport, Y up.
vec2 viewport_share(vec2 pixel) { return (pixel - frame.viewport.xy) * frame.viewport.zw; }
