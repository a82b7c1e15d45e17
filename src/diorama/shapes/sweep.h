#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/shapes/profile.h"

namespace dio {

/// A place on the path of a sweep. The path goes on along cross(x, y).
struct Station {
    Vec3 origin{0};
    Vec3 x{1, 0, 0};  ///< Where the profile's axes point; of unit length.
    Vec3 y{0, 1, 0};
    float scale = 1;
    float flare = 0;             ///< Growth of the scale for each meter of the path.
    float along = 0;             ///< 0 to 1, for textures.
    Vec3 miter{0};               ///< The profile is stretched this way, by the square of its length.
    Quat shading = no_rotation;  ///< Turns the normals, for the two sides of a sharp corner.

    [[nodiscard]] Vec3 place(const Vec2& point) const {
        const Vec3 offset = (x * point.x + y * point.y) * scale;
        return origin + offset + miter * dot(offset, miter);
    }
};

/// Appends the surface that a profile leaves on its way through the stations.
void append_sweep(Mesh& mesh, const Profile& profile, std::span<const Station> stations);

/// Covers the loop that the pieces form, for a lid.
[[nodiscard]] Mesh fill_profiles(std::span<const Profile> pieces);

/// Appends what fill_outline() made, laid on a station and facing along the path or back.
void append_lid(Mesh& mesh, const Mesh& filled, const Station& station, bool faces_ahead);

}  // namespace dio
