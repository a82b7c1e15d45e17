#include "diorama/shapes/welder.h"

#include <utility>

#include "diorama/core/geometry.h"
#include "diorama/core/hash.h"

namespace dio {

std::uint32_t Welder::add(const DVec3& point) {
    constexpr std::uint32_t none = ~0U;
    // Cells are wide, and round numbers lie in their middles, so most points need only look in their own.
    const auto cell_of = [&](const DVec3& at) {
        return tolerance_ > 0 ? glm::floor(at / (16 * tolerance_) + 0.5) : at;
    };
    const auto key_of = [](const DVec3& cell) {
        Hash hash;
        for (int axis = 0; axis < 3; ++axis) hash.add_number(cell[axis] + 0.0);
        return hash.value();
    };
    const Aabb cells{cell_of(point - tolerance_), cell_of(point + tolerance_)};
    const glm::uvec3 wide = glm::notEqual(cells.min, cells.max);
    for (unsigned corner = 0; corner < 8; ++corner) {
        if ((corner & ~(wide.x + 2 * wide.y + 4 * wide.z)) != 0) continue;
        const auto found = latest_.find(key_of(cells.corner(corner)));
        for (std::uint32_t other = found == latest_.end() ? none : found->second; other != none;
             other = earlier_[other]) {
            if (nearly_equal(points_[other], point, tolerance_)) return other;
        }
    }
    const auto number = static_cast<std::uint32_t>(points_.size());
    points_.push_back(point);
    earlier_.push_back(std::exchange(latest_.try_emplace(key_of(cell_of(point)), none).first.value(), number));
    return number;
}

std::vector<std::uint32_t> Welder::add(std::span<const Vec3> points) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(points.size());
    for (const Vec3& point : points) numbers.push_back(add(DVec3(point)));
    return numbers;
}

}  // namespace dio
