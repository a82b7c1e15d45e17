#include "diorama/scene/surface_height.h"

#include "diorama/scene/queries.h"

namespace dio {

std::optional<double> height_at(Node ground, double x, double z, double below) {
    const std::optional<BoundingSphere> sphere = bounding_sphere(ground);
    if (!sphere) return std::nullopt;
    // An endless terrain reaches beyond its sphere.
    const std::optional<Hit> hit =
        ground.cast({{x, std::min(sphere->center.y + 2 * sphere->radius, below), z}, {0, -1, 0}});
    return hit ? std::optional(hit->point.y) : std::nullopt;
}

}  // namespace dio
