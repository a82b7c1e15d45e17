#include "diorama/shapes/sweep.h"

#include "diorama/shapes/lattice.h"
#include "diorama/shapes/outline.h"

namespace dio {

void append_sweep(Mesh& mesh, const Profile& profile, std::span<const Station> stations) {
    const int rows = static_cast<int>(stations.size()) - 1;
    append_lattice(mesh, static_cast<int>(profile.size()) - 1, rows, [&](int column, int row) {
        const ProfilePoint& point = profile[column];
        const Station& station = stations[rows - row];
        const Vec3 outward = station.x * point.normal.x + station.y * point.normal.y;
        const Vec3 lean = cross(station.x, station.y) * (station.flare * dot(point.position, point.normal));
        return SurfacePoint{station.place(point.position),
                            station.shading * normalize_or(outward - lean, outward),
                            {point.along, 1 - station.along}};
    });
}

Mesh fill_profiles(std::span<const Profile> pieces) {
    Contour contour;
    for (const Profile& piece : pieces) {
        for (const ProfilePoint& point : piece) contour.push_back(point.position);
    }
    return fill_outline({&contour, 1});
}

void append_lid(Mesh& mesh, const Mesh& filled, const Station& station, bool faces_ahead) {
    if (station.scale == 0) return;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const Vec3 normal = cross(station.x, station.y) * (faces_ahead ? 1.0F : -1.0F);
    for (std::size_t vertex = 0; vertex < filled.positions.size(); ++vertex) {
        const Vec2 uv = filled.uvs[vertex];
        mesh.positions.push_back(station.place(filled.positions[vertex]));
        mesh.normals.push_back(normal);
        mesh.uvs.emplace_back(faces_ahead ? uv.x : 1 - uv.x, uv.y);
    }
    const std::size_t corners = filled.indices.size();
    for (std::size_t corner = 0; corner < corners; ++corner)
        mesh.indices.push_back(first + filled.indices[faces_ahead ? corner : corners - 1 - corner]);
}

}  // namespace dio
