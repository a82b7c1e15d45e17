#pragma once

#include <array>
#include <cstdint>

namespace dio {

inline constexpr std::size_t most_influences = 8;
inline constexpr std::size_t most_joints = 65535;

/// The joints of a skin that move one vertex, heaviest first. A vertex with none stays with joint 0.
struct Influences {
    std::array<std::uint16_t, most_influences> joints{};
    std::array<float, most_influences> weights{};

    /// Keeps the heaviest, and ignores a weight that is not above zero and finite. Throws past most_joints.
    void add(std::size_t joint, float weight);
    /// Makes the weights add up to one, as a SharedMesh does by itself.
    void normalize();
    [[nodiscard]] std::size_t count() const;

    bool operator==(const Influences&) const = default;
};

}  // namespace dio
