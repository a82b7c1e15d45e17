#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// Four equal triangles, with a corner toward +Y.
struct Tetrahedron {
    float radius = 0.5F;  ///< Meters from the center to each corner; above zero.

    static void describe(PropertyList<Tetrahedron>& list);
};

/// Eight equal triangles, with its corners on the axes.
struct Octahedron {
    float radius = 0.5F;  ///< Meters from the center to each corner; above zero.

    static void describe(PropertyList<Octahedron>& list);
};

/// Twelve equal pentagons.
struct Dodecahedron {
    float radius = 0.5F;  ///< Meters from the center to each corner; above zero.

    static void describe(PropertyList<Dodecahedron>& list);
};

/// Twenty equal triangles.
struct Icosahedron {
    float radius = 0.5F;  ///< Meters from the center to each corner; above zero.

    static void describe(PropertyList<Icosahedron>& list);
};

/// A pyramid with its tip cut off, and the origin halfway up.
struct Frustum {
    Vec2 base_size{1};    ///< Meters along X and Z; above zero.
    Vec2 top_size{0.5F};  ///< Meters along X and Z; zero or more.
    float height = 1;     ///< Meters along Y; above zero.

    static void describe(PropertyList<Frustum>& list);
};

/// Each throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Tetrahedron& solid);
[[nodiscard]] Mesh make_mesh(const Octahedron& solid);
[[nodiscard]] Mesh make_mesh(const Dodecahedron& solid);
[[nodiscard]] Mesh make_mesh(const Icosahedron& solid);
[[nodiscard]] Mesh make_mesh(const Frustum& frustum);

}  // namespace dio
