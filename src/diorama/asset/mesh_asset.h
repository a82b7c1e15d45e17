#pragma once

#include "diorama/asset/mesh.h"

namespace dio {

class TriangleTree;
struct DetailLevel;
class MeshAsset;

/// A checked, immutable mesh that any number of nodes draw from one copy. Cheap to pass around.
class SharedMesh : public std::shared_ptr<const MeshAsset> {
public:
    SharedMesh() = default;
    /// Throws if validate() fails.
    SharedMesh(Mesh mesh);
    SharedMesh(std::shared_ptr<const MeshAsset> asset) : shared_ptr(std::move(asset)) {}
};

/// A mesh, and what the engine derives from it on first use. Safe on any thread.
class MeshAsset final : public Asset {
public:
    explicit MeshAsset(Mesh mesh);
    ~MeshAsset() override;

    /// Strips, fans and loops have become plain lists.
    [[nodiscard]] const Mesh& data() const { return mesh_; }
    [[nodiscard]] const Aabb& box() const { return box_; }
    [[nodiscard]] const BoundingSphere& sphere() const { return sphere_; }
    /// The first call builds it, at about 0.1 s for a million triangles.
    [[nodiscard]] const TriangleTree& triangle_tree() const;

    /// Fine to coarse. The first call builds them, at about 2 s for a million triangles.
    [[nodiscard]] const std::vector<DetailLevel>& detail_levels() const;
    /// Null until they are built. A call starts that on a background thread, unless one is at work already.
    [[nodiscard]] const std::vector<DetailLevel>* detail_levels_if_ready() const;

    /// Whether it is closed, with its fronts outside. The first call reads all triangles.
    [[nodiscard]] bool is_solid() const;

    /// What edges_of(), creases_of() and ribbons_of() make of it, on the first call.
    [[nodiscard]] const SharedMesh& edges() const;
    [[nodiscard]] const SharedMesh& creases() const;
    [[nodiscard]] const SharedMesh& ribbons() const;

private:
    struct Derived;

    Mesh mesh_;
    Aabb box_;
    BoundingSphere sphere_;
    std::unique_ptr<Derived> derived_;
};

template <>
struct PropertyTraits<SharedMesh> : detail::AssetTraits<MeshAsset, PropertyKind::mesh> {
    static bool equal(const SharedMesh& a, const SharedMesh& b) { return a.get() == b.get(); }
};

}  // namespace dio
