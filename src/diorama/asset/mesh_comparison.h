#pragma once

#include <stop_token>

#include "diorama/asset/detail_levels.h"
#include "diorama/asset/triangle_tree.h"

namespace dio {

/// Compares simpler meshes with a reference mesh, at its vertices and at its triangles' centers.
class MeshComparison {
public:
    /// The reference must be indexed triangles, and must outlive this.
    explicit MeshComparison(const Mesh& reference, std::stop_token stop = {});

    /// `simpler` must have the same kinds of vertex data as the reference.
    [[nodiscard]] DetailError error_of(const Mesh& simpler) const;

    struct Flaws {
        float error = 0;                      ///< The greatest at any place of the reference, textured.
        std::vector<std::uint32_t> vertices;  ///< Those of the reference where it is nearly as great.
    };
    [[nodiscard]] Flaws flaws_of(const Mesh& simpler) const;

    /// Moves the vertices of `simpler` so that its faces pass through the reference surface, where
    /// collapsing edges leaves them all inside it. That halves the error, and keeps round things their size.
    void fit(Mesh& simpler) const;

private:
    const Mesh* reference_;
    TriangleTree tree_;
    std::stop_token stop_;
};

}  // namespace dio
