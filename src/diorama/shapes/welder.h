#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <vector>

#include "diorama/core/math.h"

namespace dio {

/// Numbers points, and gives a point the number of an earlier one that is within a tolerance on each axis.
class Welder {
public:
    /// With a tolerance of zero, only equal points are one.
    explicit Welder(double tolerance) : tolerance_(tolerance) {}

    std::uint32_t add(const DVec3& point);
    /// The number of each.
    std::vector<std::uint32_t> add(std::span<const Vec3> points);
    [[nodiscard]] const std::vector<DVec3>& points() const { return points_; }

private:
    double tolerance_;
    std::vector<DVec3> points_;
    std::vector<std::uint32_t> earlier_;                   ///< For each point, the one before it in its cell.
    tsl::robin_map<std::uint64_t, std::uint32_t> latest_;  ///< By the hash of a cell.
};

}  // namespace dio
