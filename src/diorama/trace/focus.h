#pragma once

#include "diorama/trace/charts.h"
#include "diorama/trace/traced_scene.h"

// Spends the texels of a wide ground where things stand on it.
namespace dio::trace {

/// The boxes, in the traced scene's space, of the other casters that are near a body.
[[nodiscard]] std::vector<Aabb> casters_near(const TracedScene& scene, const Body& body);

struct Focus {
    SharedMesh mesh;  ///< The same surface, cut along the bands in which its texels grow.
    Mesh squeezed;    ///< That with the bands narrowed, so that even texels on it are right.

    /// As unwrap() does; the density is that of the finest texels.
    [[nodiscard]] Unwrapping unwrapped(const Mat3& basis, double density, int largest_side) const;
};

/// Nothing unless the casters and the lamps keep to a small part of the body.
[[nodiscard]] std::optional<Focus> focus_of(const TracedScene& scene, const Body& body, std::span<const Vec3> lamps);

}  // namespace dio::trace
