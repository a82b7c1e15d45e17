#pragma once

#include "diorama/scene/node.h"

namespace dio {

struct RayOptions {
    double reach = infinity;  ///< Meters.
    LayerMask layers = all_layers;
    Node ignore{};  ///< The ray passes through this node and all below it.
};

struct ClipSummary {
    std::string name{};
    double seconds = 0;
    std::size_t frames = 0;
};

/// What a node and the visible nodes below it draw, with nothing culled and at full detail.
struct Summary {
    std::size_t nodes = 0;  ///< Hidden ones too.
    std::size_t triangles = 0;
    std::size_t lines = 0;
    std::size_t points = 0;
    double area = 0;                                     ///< Square meters.
    Aabb bounds{};                                       ///< Tight, in world space.
    std::vector<std::filesystem::path> files{};          ///< That they were read from.
    std::vector<std::filesystem::path> missing_files{};  ///< That those name in vain.
    std::size_t joints = 0;                              ///< The bones that skins use.
    std::vector<ClipSummary> clips{};                    ///< Of each model and actor in turn.
};

/// Reads every vertex.
[[nodiscard]] Summary summarize(Node top);

/// A sphere around a node and the visible nodes below it, found without reading vertices.
[[nodiscard]] std::optional<BoundingSphere> bounding_sphere(Node top);

}  // namespace dio
