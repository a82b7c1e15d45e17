#pragma once

#include "diorama/world/pose.h"

namespace dio {

/// Finds where a rig's parts can be at any moment of a recipe, without working out one pose: a bone can
/// turn any way, but it ends no farther from its parent than it is long. So what is out of view costs nothing.
class Reach {
public:
    void find(const Rig& rig, const Recipe& recipe);

    /// One for each part, in the model's space.
    [[nodiscard]] std::span<const BoundingSphere> spheres() const { return spheres_; }
    /// The most morph weights that one mesh can have at once.
    [[nodiscard]] std::uint32_t most_weights() const { return most_weights_; }

private:
    /// What one node can do, and then where that can take it.
    struct Freedom {
        Aabb positions{};
        float scale = 0;
        bool fixed = true;
        float weight_sum = 0;
        std::uint32_t weight_count = 0;
        BoundingSphere origin{};
        float stretch = 0;
    };

    void collect(const Rig& rig, const Recipe& recipe);
    void follow_bones(const Rig& rig);

    std::vector<Freedom> nodes_;
    std::vector<BoundingSphere> spheres_;
    std::uint32_t most_weights_ = 0;
};

}  // namespace dio
