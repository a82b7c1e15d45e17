#pragma once

#include "diorama/scene/node.h"

namespace dio {

namespace land {
class Relief;
}

/// The surface above or below a place, in world space.
struct GroundPoint {
    double height = std::numeric_limits<double>::quiet_NaN();
    Vec3 normal{0, 1, 0};  ///< Smooth, as it is lit.
    float grass = 0;       ///< 1 where the terrain's cover is grass, and 0 on its sand, rock and snow.

    /// False beside a finite terrain, and over a hole.
    [[nodiscard]] bool exists() const { return !std::isnan(height); }
};

/// A terrain's surface as it stood when ground_of() was called: the very triangles that are drawn up close.
/// It is cheap to copy, outlives the node, needs no loaded tiles, and is safe on any thread.
/// Places are the world's X and Z. Calls throw only if a file turns out to be damaged.
class Ground {
public:
    /// No ground anywhere.
    Ground() = default;
    Ground(std::shared_ptr<const land::Relief> relief, const Affine& placement);

    explicit operator bool() const { return relief_ != nullptr; }
    /// False once the terrain has been moved or given other properties.
    bool operator==(const Ground&) const = default;

    [[nodiscard]] GroundPoint at(double x, double z) const;
    /// The same for many, into as many points. Runs of places that lie close together share their reading.
    void at(std::span<const glm::dvec2> places, std::span<GroundPoint> points) const;
    /// Of an endless terrain, the part around its origin.
    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] bool endless() const;
    /// Meters between samples, along the node's X and Z.
    [[nodiscard]] Vec2 spacing() const;

private:
    std::shared_ptr<const land::Relief> relief_;
    Affine placement_;
};

/// That of the node if it is a Terrain, or else of the first visible one below it, as in `ground_of(scene.root())`.
/// It tests false if there is none.
[[nodiscard]] Ground ground_of(Node node);

}  // namespace dio
