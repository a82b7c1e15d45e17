#pragma once

#include "diorama/asset/mesh.h"

namespace dio::plants {

/// One end of a tube, around the Y axis of its rotation.
struct TubeEnd {
    Vec3 center;
    Quat rotation;
    float radius;
    float v = 0;
};

/// Adds positions, normals, UVs and triangles. U runs from 0 to 1 around it.
inline void add_tube(Mesh& mesh, const TubeEnd& from, const TubeEnd& to, int facets) {
    for (int facet = 0; facet <= facets; ++facet) {
        const float u = static_cast<float>(facet) / static_cast<float>(facets);
        const auto at = static_cast<std::uint32_t>(mesh.positions.size());
        for (const TubeEnd& end : {from, to}) {
            const Vec3 outward = end.rotation * Vec3(std::sin(2 * pi * u), 0, std::cos(2 * pi * u));
            mesh.positions.push_back(end.center + outward * end.radius);
            mesh.normals.push_back(outward);
            mesh.uvs.emplace_back(u, end.v);
        }
        if (facet < facets) mesh.indices.insert(mesh.indices.end(), {at, at + 2, at + 1, at + 1, at + 2, at + 3});
    }
}

}  // namespace dio::plants
