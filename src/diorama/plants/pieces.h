#pragma once

#include <mutex>

#include "diorama/scene/figure.h"
#include "diorama/scene/node.h"

namespace dio::plants {

/// One mesh of what is repeated.
struct Piece {
    SharedMesh mesh;
    Material material;
    Affine placement{};

    bool operator==(const Piece& other) const {
        return mesh.get() == other.mesh.get() && placement == other.placement && material == other.material;
    }
};

/// The meshes and trees of a node and of the visible ones below it, with its rotation and scale.
[[nodiscard]] std::vector<Piece> pieces_of(Node master);

/// Pieces that are drawn many times over.
class Assembly {
public:
    explicit Assembly(std::vector<Piece> given);

    /// The numbers of `fading` are from dissolved().
    void draw(Frame& frame, std::span<const Copy> whole, std::span<const Copy> fading, bool casts_shadows = true) const;
    [[nodiscard]] std::optional<FigureHit> cast(const Ray& ray, double reach) const;
    /// All in one mesh, with the materials' mean colors on its vertices.
    [[nodiscard]] StandIn merged() const;

    const std::vector<Piece> pieces;
    Aabb box;

private:
    std::vector<Material> dissolving_;
};

/// The one figure of all nodes that have these properties.
template <class Made, class Properties>
[[nodiscard]] std::shared_ptr<Made> shared_figure(const Properties& properties) {
    static std::mutex mutex;
    static std::vector<std::weak_ptr<Made>> known;
    const std::scoped_lock lock(mutex);
    for (const std::weak_ptr<Made>& entry : known) {
        std::shared_ptr<Made> figure = entry.lock();
        if (figure && figure->properties == properties) return figure;
    }
    std::erase_if(known, [](const auto& entry) { return entry.expired(); });
    const auto figure = std::make_shared<Made>(properties);
    known.push_back(figure);
    return figure;
}

/// The figures of this module keep what they learn from the scene.
template <class Made>
[[nodiscard]] Made& changeable(const Figure& figure) {
    return const_cast<Made&>(static_cast<const Made&>(figure));  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

}  // namespace dio::plants
