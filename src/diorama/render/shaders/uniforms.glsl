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
    vec4 ambient;
    vec4 ambient_slope;
    vec4 fog_color;
    vec4 fog_range;
    vec4 clusters;
    Light parallel_lights[4];
    Light local_lights[4];
} frame;

layout(std140) uniform Style {
    vec4 emissive;
    vec4 strengths;
    vec4 parameters;
    vec4 uv_rows[10];
} style;

// For custom shaders.
vec4 parameters() { return style.parameters; }
float scene_time() { return frame.eye.w; }

// From 0 to 1 across the viewport, Y up.
vec2 viewport_share(vec2 pixel) { return (pixel - frame.viewport.xy) * frame.viewport.zw; }
