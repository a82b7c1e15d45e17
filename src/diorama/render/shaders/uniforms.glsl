// Mirrors render/uniforms.h. Positions are relative to the eye, along the world's axes.

struct Light {
    vec4 place;
    vec4 color;
    vec4 specular;
    vec4 cone;
    vec4 attenuation;
};

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 eye;
    vec4 forward;
    vec4 right;
    vec4 up;
    vec4 viewport;
    vec4 clusters;
    vec4 lighting[44];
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
// Four parallel lights, then four local ones.
#define DIRECT_LIGHT(number) Light(lighting_word(4 + 5 * number), lighting_word(5 + 5 * number), lighting_word(6 + 5 * number), lighting_word(7 + 5 * number), lighting_word(8 + 5 * number))

layout(std140) uniform Style {
    vec4 emissive;
    vec4 strengths;
    vec4 parameters;
    vec4 line;
    vec4 specular;
    vec4 ambient;
    vec4 back[4];
    vec4 uv_rows[10];
} style;

// For custom shaders.
vec4 parameters() { return style.parameters; }
float scene_time() { return frame.eye.w; }

// From 0 to 1 across the viewport, Y up.
vec2 viewport_share(vec2 pixel) { return (pixel - frame.viewport.xy) * frame.viewport.zw; }
