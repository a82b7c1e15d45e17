#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/shapes/welder.h"

namespace dio {

/// Sews convex pieces of a mesh's triangles into a closed surface.
class Patchwork {
public:
    /// Corners within `tolerance` meters become one.
    explicit Patchwork(double tolerance) : tolerance_(tolerance), welder_(tolerance) {}

    void add(std::span<const DVec3> corners, std::uint32_t triangle);
    /// Gives each edge the corners of other pieces that lie on it. Returns how many edges are still open.
    std::size_t sew();
    /// Covers what is still open: the hairline gaps that tolerances leave.
    void close_gaps();
    /// The pieces as triangles, with the vertex data that `source` has at their corners.
    [[nodiscard]] Mesh to_mesh(Mesh source) const;

private:
    struct Piece {
        std::vector<std::uint32_t> corners;
        std::uint32_t triangle;
        bool sewn = false;  ///< Some corners lie in a line.
    };
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t piece;
    };

    /// Those with no partner that runs the other way.
    [[nodiscard]] std::vector<Edge> open_edges() const;

    double tolerance_;
    Welder welder_;
    std::vector<Piece> pieces_;
};

}  // namespace dio
