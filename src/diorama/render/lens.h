#pragma once

#include "diorama/asset/light.h"
#include "diorama/core/geometry.h"

namespace dio {

/// A camera, worked out for one viewport. View space has X right, Y up, and looks along -Z.
struct Lens {
    DVec3 eye{0};
    Quat rotation = no_rotation;
    bool orthographic = false;
    /// Half the picture's width and height: in meters if orthographic, else at a depth of one meter.
    Vec2 half_size{1};
    double near_plane = 0.01;
    double far_plane = infinity;
    LayerMask layers = all_layers;
    /// The part of the picture that is wanted, as its left, bottom, right and top from -1 to 1. The rest may stay
    /// empty.
    Vec4 window{-1, -1, 1, 1};

    bool operator==(const Lens&) const = default;

    [[nodiscard]] Vec3 forward() const { return rotation * Vec3(0, 0, -1); }
    [[nodiscard]] FrustumPlanes frustum() const;
    /// From positions relative to the eye, along the world's axes, to clip space.
    [[nodiscard]] Mat4 view_projection(double near_depth, double far_depth) const;
    /// `place` runs from -1 to 1 across the picture, Y up. The ray has unit direction and starts on the near plane.
    [[nodiscard]] Ray ray(const Vec2& place) const;
    /// The place in the picture in X and Y, and the depth in meters in Z.
    [[nodiscard]] DVec3 project(const DVec3& point) const;
};

}  // namespace dio
