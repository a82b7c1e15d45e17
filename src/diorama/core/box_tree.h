#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "diorama/core/function_ref.h"
#include "diorama/core/geometry.h"

namespace dio {

/// An immutable bounding volume hierarchy, eight boxes wide, for nodes and for triangles alike.
/// It is complete and implicit: every box covers one run of the items, which the build reorders.
class BoxTree {
public:
    static constexpr std::uint32_t width = 8;
    using Lanes = std::array<float, width>;

    struct Item {
        Vec3 center;
        std::uint32_t id;
    };
    struct Box {
        Vec3 low{std::numeric_limits<float>::infinity()};
        Vec3 high{-std::numeric_limits<float>::infinity()};

        void add(const Box& other) { *this = {(glm::min)(low, other.low), (glm::max)(high, other.high)}; }
    };
    /// Items `first` up to `end`, in the order that the build left them in.
    struct Run {
        std::uint32_t first;
        std::uint32_t end;
    };

    BoxTree() = default;
    /// `leaf_box` returns the box around a run of at most `leaf_size` reordered items. It is called
    /// once for each leaf, on any thread.
    BoxTree(std::span<Item> items, std::uint32_t leaf_size, const FunctionRef<Box(Run)>& leaf_box);

    /// Visits runs that hold all the items touching the volume, none much shorter than `shortest_run`.
    void visit(const std::array<Vec4, 6>& planes, std::uint32_t shortest_run, const FunctionRef<void(Run)>& take) const;

    /// Visits the leaves that come within `slack` of the ray, roughly near to far. `take` may shorten `reach`.
    template <class Take>
    void visit(const Vec3& origin, const Vec3& direction, float slack, const float& reach, const Take& take) const {
        // A huge factor stands in for infinity, which would make NaN of an origin on a box's face.
        const Vec3 speed = glm::clamp(1.0F / direction, -1e30F, 1e30F);
        const glm::bvec3 backward = glm::lessThan(speed, Vec3(0));
        const Vec3 margin = glm::sign(speed) * slack;
        const Vec3 enter_from = origin + margin;
        const Vec3 leave_from = origin - margin;
        const auto measure = [&](const Branch& branch, Lanes& enter) {
            Lanes leave;
            enter.fill(0);
            leave.fill(reach);
            for (int axis = 0; axis < 3; ++axis) {
                const Lanes& front = backward[axis] ? branch.high[axis] : branch.low[axis];
                const Lanes& back = backward[axis] ? branch.low[axis] : branch.high[axis];
                for (std::uint32_t lane = 0; lane < width; ++lane) {
                    const float in = (front[lane] - enter_from[axis]) * speed[axis];
                    const float out = (back[lane] - leave_from[axis]) * speed[axis];
                    enter[lane] = in > enter[lane] ? in : enter[lane];
                    leave[lane] = out < leave[lane] ? out : leave[lane];
                }
            }
            std::uint32_t mask = 0;
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                mask |= static_cast<std::uint32_t>(enter[lane] <= leave[lane] * 1.000001F) << lane;
            }
            return mask;
        };
        search(measure, reach, take);
    }

    /// Visits the leaves within `reach` of a point, roughly near to far. `take` may shorten `reach`.
    template <class Take>
    void visit(const Vec3& point, const float& reach, const Take& take) const {
        const auto measure = [&](const Branch& branch, Lanes& gap) {
            std::uint32_t mask = 0;
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                const Box box = branch.box(lane);
                gap[lane] = length((glm::max)((glm::max)(box.low - point, point - box.high), Vec3(0)));
                mask |= static_cast<std::uint32_t>(gap[lane] <= reach) << lane;
            }
            return mask;
        };
        search(measure, reach, take);
    }

    [[nodiscard]] std::size_t bytes() const { return branches_.size() * sizeof(Branch); }

private:
    struct alignas(64) Branch {
        std::array<Lanes, 3> low;
        std::array<Lanes, 3> high;

        [[nodiscard]] Box box(std::uint32_t lane) const {
            return {{low[0][lane], low[1][lane], low[2][lane]}, {high[0][lane], high[1][lane], high[2][lane]}};
        }
    };
    /// A box of the tree. Those of level 0 are leaves.
    struct Place {
        std::uint32_t level;
        std::uint32_t index;
        float distance;
    };
    static constexpr std::size_t deepest_stack = std::size_t{11} * width;

    [[nodiscard]] const Branch& children_of(Place place) const {
        return branches_[level_starts_[place.level - 1] + place.index];
    }
    [[nodiscard]] Run run_of(Place place) const {
        const std::uint64_t span = std::uint64_t{leaf_size_} << (3 * place.level);
        const std::uint64_t end = (place.index + 1) * span;
        return {static_cast<std::uint32_t>(place.index * span),
                static_cast<std::uint32_t>(end < count_ ? end : count_)};
    }
    [[nodiscard]] Place top() const { return {static_cast<std::uint32_t>(level_starts_.size()), 0, 0}; }

    template <class Measure, class Take>
    void search(const Measure& measure, const float& reach, const Take& take) const {
        if (count_ == 0) return;
        std::array<Place, deepest_stack> stack;
        std::size_t size = 0;
        stack[size++] = top();
        while (size > 0) {
            const Place place = stack[--size];
            if (place.distance > reach) continue;
            if (place.level == 0) {
                if (const Run run = run_of(place); run.first < run.end) take(run);
                continue;
            }
            if (run_of(place).first >= count_) continue;
            Lanes distances;
            const std::size_t base = size;
            for (std::uint32_t mask = measure(children_of(place), distances); mask != 0; mask &= mask - 1) {
                const auto lane = static_cast<std::uint32_t>(std::countr_zero(mask));
                std::size_t at = size++;
                for (; at > base && stack[at - 1].distance < distances[lane]; --at) stack[at] = stack[at - 1];
                stack[at] = {place.level - 1, place.index * width + lane, distances[lane]};
            }
        }
    }

    std::uint32_t count_ = 0;
    std::uint32_t leaf_size_ = 1;
    std::vector<std::uint32_t> level_starts_;
    std::vector<Branch> branches_;
};

}  // namespace dio
