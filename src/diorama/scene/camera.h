#pragma once

#include "diorama/render/lens.h"
#include "diorama/scene/node.h"

namespace dio {

enum class Projection : std::uint8_t {
    perspective,
    infinite,  ///< Perspective with no far plane.
    /// Perspective in which things keep their size in pixels: a larger view shows more.
    /// `fov` is the angle that 720 pixels span.
    keep_fov,
    orthographic,
    /// For 2D: a meter is a pixel, and the camera stands at the view's bottom left corner.
    /// It sees as far behind itself as ahead.
    pixels,
};
constexpr auto enum_names(Projection /*tag*/) {
    return std::to_array<std::string_view>({"perspective", "infinite", "keep_fov", "orthographic", "pixels"});
}

/// The side of the picture that `fov` and `height` measure, and that keeps its framing at any aspect.
enum class FitSide : std::uint8_t { height, width, shorter };
constexpr auto enum_names(FitSide /*tag*/) { return std::to_array<std::string_view>({"height", "width", "shorter"}); }

/// Looks along its own -Z. Its scale is ignored.
struct Camera {
    Projection projection = Projection::perspective;
    float fov = 45;          ///< Degrees; above 0 and below 180.
    float focal_length = 0;  ///< Millimeters, on film 24 mm high. Above 0, it replaces `fov`.
    float height = 10;       ///< Meters that an orthographic picture spans.
    FitSide fit = FitSide::height;
    float zoom = 1;  ///< Magnifies the picture, in any projection.
    float near_plane = 0.01F;
    float far_plane = 1e8F;  ///< Meters beyond which nothing is drawn.
    Node target{};           ///< The camera stays aimed at it.
    Vec3 up{0, 1, 0};        ///< The world's up, for aiming at the target.
    LayerMask seen_layers = all_layers;

    static constexpr bool faces_negative_z = true;
    /// Turns to its target, if it has one.
    void settle(Node& node) const;
    static void describe(PropertyList<Camera>& list);
};

/// What a camera at `placement` sees in a picture of `size`.
[[nodiscard]] Lens make_lens(const Camera& camera, const Affine& placement, Size size);

/// Where a camera must stand, looking along `direction`, for the sphere to fill a picture of `size`.
[[nodiscard]] DVec3 framing_position(const Camera& camera, const BoundingSphere& sphere, const Vec3& direction,
                                     Size size);

}  // namespace dio
