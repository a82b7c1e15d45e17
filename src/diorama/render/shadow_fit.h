#pragma once

#include "diorama/render/frame.h"

/// Where shadow maps look. shaders/shadows.glsl finds places in them by the same rules.
namespace dio {

inline constexpr std::size_t most_cascades = 4;

[[nodiscard]] Vec3 direction_of(const PlacedLight& placed);
/// Meters beyond which the light changes no pixel.
[[nodiscard]] float reach_of(const Light& light, float exposure);

/// Takes -Z along a parallel light's rays.
[[nodiscard]] Quat sun_rotation(const Vec3& direction);
[[nodiscard]] glm::dmat3 axes_of(const Quat& rotation);

/// What a sun's cascades must cover.
struct SunView {
    const Lens& lens;
    double near_depth;
    double far_depth;
    Quat rotation;
    Aabb receivers;   ///< Along the sun's axes; empty if it is not known.
    double distance;  ///< As in ShadowOptions.
    int size;         ///< Texels a side.
};

struct Cascade {
    double end = 0;  ///< Meters from the eye.
    Lens lens;       ///< Its window is the part that the view needs.
};

struct Cascades {
    std::array<Cascade, most_cascades> list;  ///< Far to near.
    std::size_t count = 0;
    double fade_end = infinity;  ///< Meters from the eye at which the shadows are gone.
};

/// Each cascade stays as it was for as long as it covers the view, and else moves by whole texels. So edges do not
/// crawl, and what has been drawn into it stays good.
void fit_cascades(const SunView& view, Cascades& cascades);
/// As CascadeUniforms::places, for positions relative to `eye`.
[[nodiscard]] Vec4 cascade_place(const Lens& cascade, const DVec3& eye);

/// Whether a lamp needs six maps, rather than one.
[[nodiscard]] bool shines_all_around(const Light& light);
/// `border` is the share of the map's side that the filter needs around its edge.
[[nodiscard]] Lens lamp_lens(const PlacedLight& placed, int face, float border, float reach);
/// False only if nothing that the view sees can lie in the lamp's.
[[nodiscard]] bool may_meet(const Lens& lamp, const Lens& view, double near_depth, double far_depth);

}  // namespace dio
