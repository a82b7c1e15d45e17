#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// What a LevelOfDetail shows between two distances from the camera.
struct DetailRange {
    Node master{};  ///< As Impostor::master. With none it is that of the level before.
    float min_distance = 0;
    float max_distance = 1e30F;
    bool visible = true;
    std::optional<Material> material{};  ///< In place of the master's.

    bool operator==(const DetailRange&) const = default;
    static void describe(PropertyList<DetailRange>& list);
};

/// Shows other nodes by the camera's distance from its origin. Rays hit its first visible level.
struct LevelOfDetail {
    std::vector<DetailRange> levels{};
    float fade = 0.1F;  ///< Levels dissolve over this share of each of their limits, around it; 0 to 1.
    /// The share by which the distance must turn back before the levels follow; 0 to 0.5. Snapshots have none.
    float hysteresis = 0.05F;

    bool operator==(const LevelOfDetail&) const = default;
    void settle(Node& node) const;
    static void describe(PropertyList<LevelOfDetail>& list);
};

/// Throws if a level ends before it begins.
[[nodiscard]] SharedFigure make_figure(const LevelOfDetail& detail);

}  // namespace dio
