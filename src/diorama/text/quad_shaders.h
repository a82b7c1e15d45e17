#pragma once

#include <string_view>

/// The GLSL of QuadBatch. GLYPHS is defined for distance fields, and not for images; CUT where there are sections.
namespace dio::lettering {

inline constexpr std::string_view quad_vertex_shader = R"glsl(
layout(std140) uniform Quads {
    mat4 to_clip;
    vec4 fog_color;  // W: the FogMode.
    vec4 fog_range;  // Start, one over its length, density, and whether it is radial.
    vec4 forward;
    vec4 planes[6];
};
uniform sampler2D picture;

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 down;
layout(location = 3) in vec4 source;
layout(location = 4) in vec4 color;
layout(location = 5) in vec3 extra;  // Z: a bit for each plane that cuts it.

#ifdef CUT
out vec3 v_beyond[2];
#endif
out vec2 v_uv;
flat out vec4 v_limits;
flat out vec4 v_color;
flat out vec4 v_extra;

void main() {
    // Two triangles: bit N of each number is a coordinate of corner N.
    vec2 share = vec2((ivec2(44, 26) >> gl_VertexID) & 1);
    vec4 position = vec4(corner + share.x * across + share.y * down, 1.0);
    gl_Position = to_clip * position;
#ifdef CUT
    for (int at = 0; at < 6; ++at)
        v_beyond[at / 3][at % 3] = ((int(extra.z) >> at) & 1) == 1 ? dot(planes[at], position) : -1.0;
#endif
    // So that text wins against a wall that it lies on.
    gl_Position.z -= 2e-5 * gl_Position.w;

    vec4 texels = floor(source * 65535.0 + 0.5);
    float fog = fog_amount(int(fog_color.w), fog_range, corner + 0.5 * (across + down), forward.xyz);
#ifdef GLYPHS
    vec2 size = vec2(textureSize(picture, 0));
    v_uv = (texels.xy + 0.5 + share * (texels.zw - 1.0)) / size;
    v_color = vec4(mix(color.rgb, fog_color.rgb, fog), 1.0) * color.a;
    // The field's value at the edge, and how much it changes across the whole texture.
    v_extra = vec4(extra.x, extra.y * size.x, 0.0, 0.0);
#else
    vec2 size = extra.xy;
    v_uv = (texels.xy + share * texels.zw) / size;
    v_color = vec4(color.rgb * (1.0 - fog), 1.0) * color.a;
    v_extra = vec4(fog_color.rgb * fog * color.a, 0.0);
#endif
    v_limits = vec4(texels.xy + 0.5, texels.xy + texels.zw - 0.5) / size.xyxy;
}
)glsl";

inline constexpr std::string_view quad_fragment_shader = R"glsl(
uniform sampler2D picture;

#ifdef CUT
in vec3 v_beyond[2];
#endif
in vec2 v_uv;
flat in vec4 v_limits;
flat in vec4 v_color;
flat in vec4 v_extra;
out vec4 result;

void main() {
    vec4 texel = texture(picture, clamp(v_uv, v_limits.xy, v_limits.zw));
#ifdef GLYPHS
    vec4 steps = vec4(dFdx(v_uv), dFdy(v_uv));
    // The edge blurs over one pixel, but no further than the field reaches.
    float blur = min(sqrt(0.5 * dot(steps, steps)) * v_extra.y, 2.0 * v_extra.x);
    result = v_color * clamp((texel.r - v_extra.x) / max(blur, 1e-6) + 0.5, 0.0, 1.0);
#else
    result = texel * v_color + v_extra * texel.a;
#endif
#ifdef CUT
    for (int at = 0; at < 2; ++at) {
        vec3 kept = clamp(0.5 - v_beyond[at] / (fwidth(v_beyond[at]) + 1e-20), 0.0, 1.0);
        result *= kept.x * kept.y * kept.z;
    }
#endif
}
)glsl";

}  // namespace dio::lettering
