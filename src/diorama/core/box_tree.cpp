#include "diorama/core/box_tree.h"

#include <algorithm>

#include "diorama/core/parallel.h"

namespace dio {
namespace {

int longest_axis(std::span<const BoxTree::Item> items) {
    BoxTree::Box box;
    const std::size_t stride = items.size() / 32 + 1;
    for (std::size_t index = 0; index < items.size(); index += stride)
        box.add({items[index].center, items[index].center});
    const Vec3 size = box.high - box.low;
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

/// Moves the `count` items that are lowest along an axis to the front. Branch-free partitions do
/// nearly all the work, at a third of the time of std::nth_element, which finishes it.
void select_lowest(std::span<BoxTree::Item> items, std::size_t count, int axis) {
    for (int round = 0; round < 40 && items.size() > 4; ++round) {
        const float a = items.front().center[axis];
        const float b = items[items.size() / 2].center[axis];
        const float c = items.back().center[axis];
        const float pivot = std::max(std::min(a, b), std::min(std::max(a, b), c));
        std::size_t below = 0;
        for (BoxTree::Item& item : items) {
            const bool lower = item.center[axis] < pivot;
            std::swap(item, items[below]);
            below += static_cast<std::size_t>(lower);
        }
        if (below == count) return;
        if (below == 0) break;
        items = below > count ? items.first(below) : items.subspan(below);
        if (below < count) count -= below;
    }
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [axis](const BoxTree::Item& item) { return item.center[axis]; });
}

/// Orders the items as a k-d tree whose cuts fall on powers of two of leaves. Recurses 32 deep at most.
void arrange(std::span<BoxTree::Item> items, std::size_t leaf_size) {
    if (items.size() <= leaf_size) return;
    const std::size_t cut = std::bit_floor((items.size() - 1) / leaf_size) * leaf_size;
    select_lowest(items, cut, longest_axis(items));
    const auto half = [&](std::size_t side) { arrange(side == 0 ? items.first(cut) : items.subspan(cut), leaf_size); };
    if (items.size() > 8192) {
        parallel_each(2, 1, half);
    } else {
        half(0);
        half(1);
    }
}

}  // namespace

BoxTree::BoxTree(std::span<Item> items, std::uint32_t leaf_size, const FunctionRef<Box(Run)>& leaf_box)
    : count_(static_cast<std::uint32_t>(items.size())), leaf_size_(leaf_size) {
    arrange(items, leaf_size);
    std::vector<Box> boxes((items.size() + leaf_size - 1) / leaf_size);
    parallel_each(boxes.size(), 1024,
                  [&](std::size_t leaf) { boxes[leaf] = leaf_box(run_of({0, static_cast<std::uint32_t>(leaf), 0})); });

    branches_.reserve(boxes.size() / (width - 1) + 12);
    while (boxes.size() > 1) {
        level_starts_.push_back(static_cast<std::uint32_t>(branches_.size()));
        const std::size_t parents = (boxes.size() + width - 1) / width;
        boxes.resize(parents * width);
        for (std::size_t parent = 0; parent < parents; ++parent) {
            Branch& branch = branches_.emplace_back();
            Box around;
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                const Box& box = boxes[parent * width + lane];
                around.add(box);
                for (int axis = 0; axis < 3; ++axis) {
                    branch.low[axis][lane] = box.low[axis];
                    branch.high[axis][lane] = box.high[axis];
                }
            }
            boxes[parent] = around;
        }
        boxes.resize(parents);
    }
}

void BoxTree::visit(const std::array<Vec4, 6>& planes, std::uint32_t shortest_run,
                    const FunctionRef<void(Run)>& take) const {
    const auto outside = [&](const Box& box) {
        return std::ranges::any_of(planes, [&](const Vec4& plane) {
            const Vec3 normal(plane);
            return dot(normal, glm::mix(box.low, box.high, glm::greaterThan(normal, Vec3(0)))) + plane.w < 0;
        });
    };
    std::array<Place, deepest_stack> stack;
    std::size_t size = 0;
    if (count_ > 0) stack[size++] = top();
    while (size > 0) {
        const Place place = stack[--size];
        const Run run = run_of(place);
        if (place.level == 0 || run.end - run.first <= shortest_run) {
            take(run);
            continue;
        }
        for (std::uint32_t lane = width; lane-- > 0;) {
            const Place child{place.level - 1, place.index * width + lane, 0};
            if (run_of(child).first < count_ && !outside(children_of(place).box(lane))) stack[size++] = child;
        }
    }
}

}  // namespace dio
