#pragma once

#include <array>

#include "diorama/asset/texture.h"
#include "diorama/world/section.h"

/// The C++ side of shaders/uniforms.glsl. Both are laid out as std140.
namespace dio {

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

/// Arrays that shaders read with texelFetch lie in rows of this many texels.
inline constexpr int table_width = 2048;

/// Lights of each kind beyond this many go into clusters.
inline constexpr std::size_t most_direct_lights = 4;

struct LightUniforms {
    Vec4 place;     ///< Toward a parallel light; else the position from the eye, and 1 / range squared.
    Vec4 color;     ///< W: the layers that it lights.
    Vec4 specular;  ///< W: 1 if it is not baked.
    /// Its dot product with (direction to the light, 1) is the spot's share. For a parallel light, this and the next
    /// are the X and Y axes of its shadow maps.
    Vec4 cone;
    Vec4 attenuation;
    Vec4 shadow;  ///< See LightShadow.
};

/// The cascades of one parallel light, nearest first.
struct CascadeUniforms {
    Vec4 ends;  ///< Their squared distances from the eye. W is that at which the shadows have faded.
    /// Added to a position along the light's axes times W, gives the place in the map.
    std::array<Vec4, 4> places;
};

struct ProjectorUniforms {
    LightUniforms light;
    std::array<Vec4, 3> rows;  ///< From positions to U and V times depth, and to that depth.
};

struct LightingUniforms {
    Vec4 ambient;        ///< From the horizon. W: the intensity of the environment, or of the sky in reflections.
    Vec4 ambient_slope;  ///< What the zenith has more. W: the exposure.
    Vec4 fog_color;
    Vec4 fog_range;  ///< Start, one over its length, density, and whether it is radial.
    std::array<LightUniforms, most_direct_lights> parallel_lights;
    std::array<LightUniforms, most_direct_lights> local_lights;
    Vec4 lamp_attenuation;  ///< Of all the packed lamps in clusters.
};

struct FrameUniforms {
    Mat4 view_projection;
    Vec4 eye;  ///< W: the scene's time.
    Vec4 forward;
    Vec4 right;  ///< These two reach the picture's edge from one meter ahead.
    Vec4 up;
    Vec4 viewport;  ///< Its lower left corner in pixels, and one over its size.
    Vec4 clusters;  ///< Scale and offset from depth to layer; the count of lights that are in all clusters.
    Vec4 cluster_grid;
    Vec4 lens;           ///< Its half size, 1 if it is orthographic, and a pixel's height at that size.
    Vec4 depths;         ///< The slice's near and far one.
    Vec4 viewer;         ///< The camera's position from the eye, which differs when shadows are drawn.
    Vec4 paint;          ///< What shadow casters write.
    Vec4 light_counts;   ///< Of the parallel and the local lights outside clusters.
    Vec4 shadow_texels;  ///< One over the side of a sun's map, and of a lamp's.
    LightingUniforms lighting;
    std::array<CascadeUniforms, most_direct_lights> cascades;
    std::array<Vec4, 4> shadow_planes;  ///< For each channel of the mask: in units of its tolerance, or all zero.
    std::array<ProjectorUniforms, 4> projectors;
    std::array<std::array<Vec4, 2>, most_sections> sections;  ///< A plane, and the layers that it cuts.
};

struct StyleUniforms {
    Vec4 emissive{0};   ///< W: the alpha cutoff.
    Vec4 strengths{0};  ///< Normal scale, occlusion strength, point size, lightmap strength.
    Vec4 parameters{0};
    Vec4 line{0};      ///< Half its width, the dash, the dash with its gap; and the pass's share.
    Vec4 specular{0};  ///< W: the shininess.
    Vec4 ambient{0};
    std::array<Vec4, 4> back{};      ///< Color, emissive, specular and ambient.
    std::array<Vec4, 12> uv_rows{};  ///< Two for each texture. W: the UV set.

    bool operator==(const StyleUniforms&) const = default;
};

/// Of shaders/layers.glsl.
struct LayerUniforms {
    std::array<Mat4, most_texture_layers> planes;
    std::array<Vec4, 2 * most_texture_layers> uv_rows;
    std::array<Vec4, most_texture_layers> blend_colors;
};

}  // namespace dio
