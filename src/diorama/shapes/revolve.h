#pragma once

#include "diorama/shapes/lattice.h"
#include "diorama/shapes/profile.h"

namespace dio {

/// Degrees count counter-clockwise from -Z, seen from above.
struct Turn {
    int slices;
    float start = 0;
    float stop = 360;
    bool solid = true;  ///< Less than a whole turn gets a flat face at each end.
};

/// Throws, naming the properties, unless `stop` is past `start` by a turn at most.
void check_angles(float start, float stop);

/// Turns the pieces of a profile around the Y axis; their X is the distance from it. A texture wraps
/// around each piece, or lies flat on a level one.
[[nodiscard]] Mesh revolve(std::span<const Profile> pieces, const Turn& turn);

/// Adds level pieces from the axis to the first point, and from the last point back to it.
void close_to_axis(std::vector<Profile>& pieces);

}  // namespace dio
