#include "diorama/world/spatial_index.h"

#include "diorama/core/parallel.h"

namespace dio {
namespace {

constexpr std::uint32_t leaf_size = 16;
/// Below this many spheres, a scan costs a frame less than ten microseconds, and a tree does not pay.
constexpr std::size_t worth_settling = 16384;
/// Fewer new spheres than this are scanned until they have shown that they rest, which spares their first frame the
/// tree.
constexpr std::size_t settled_at_once = 4 * worth_settling;
/// Rounds of changes for which a sphere must have held still.
constexpr std::uint32_t resting_epochs = 64;
/// Building a tree costs about as much as this many scans.
constexpr std::size_t scans_per_build = 300;
constexpr float gone = -std::numeric_limits<float>::infinity();

void append(SphereArrays& spheres, NodeId node, const Vec4& sphere) {
    const std::size_t at = spheres.size();
    spheres.resize(at + 1);
    spheres.set_sphere(at, sphere);
    spheres.nodes[at] = node;
}

template <class Visit>
void for_each_bit(std::uint32_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

float to_float(double value) { return static_cast<float>(std::clamp(value, -1e37, 1e37)); }

}  // namespace

void SpatialIndex::place(NodeId node, const BoundingSphere& sphere) {
    if (try_move(node, sphere)) return;
    last_moves_.push_back(contains(node) ? epoch_ : never);
    remove(node);
    slots_[node] = static_cast<std::uint32_t>(loose_.size());
    dio::append(loose_, node, padded(sphere));
    ++arrivals_;
}

void SpatialIndex::remove(NodeId node) {
    const std::uint32_t slot = slots_[node];
    if (slot == absent) return;
    if (slot <= position_mask) {
        const std::size_t last = loose_.size() - 1;
        loose_.set_sphere(slot, loose_.sphere(last));
        loose_.nodes[slot] = loose_.nodes[last];
        last_moves_[slot] = last_moves_[last];
        slots_[loose_.nodes[slot]] = slot;
        loose_.resize(last);
        last_moves_.resize(last);
    } else {
        const std::uint32_t number = (slot >> position_bits) - 1;
        Tree& tree = trees_[number];
        tree.spheres.radius[slot & position_mask] = gone;
        if (--tree.live == 0) {
            tree = {};
            trees_in_use_ &= ~(1U << number);
        }
    }
    slots_[node] = absent;
}

bool SpatialIndex::has_rested(std::size_t position, std::uint32_t epochs) const {
    return (last_moves_[position] == never || epoch_ - last_moves_[position] >= epochs) &&
           std::isfinite(loose_.radius[position]);
}

void SpatialIndex::commit() {
    ray_scans_ = 0;
    if (arrivals_ >= settled_at_once || epoch_ % resting_epochs == resting_epochs - 1) {
        arrivals_ = 0;
        std::size_t rested = 0;
        for (std::size_t at = 0; at < loose_.size(); ++at) rested += has_rested(at, resting_epochs) ? 1 : 0;
        if (rested >= worth_settling) settle(resting_epochs);
    }
    ++epoch_;
}

void SpatialIndex::settle(std::uint32_t epochs_at_rest) {
    // The flat list's arrays become the settlers', since after a large load nearly all are that.
    FlatArray<std::uint32_t> last_moves;
    SphereArrays movers;
    std::size_t count = 0;
    for (std::size_t at = 0; at < loose_.size(); ++at) {
        if (has_rested(at, epochs_at_rest)) {
            loose_.set_sphere(count, loose_.sphere(at));
            loose_.nodes[count++] = loose_.nodes[at];
        } else {
            slots_[loose_.nodes[at]] = static_cast<std::uint32_t>(movers.size());
            dio::append(movers, loose_.nodes[at], loose_.sphere(at));
            last_moves.push_back(last_moves_[at]);
        }
    }
    loose_.resize(count);
    last_moves_ = std::move(last_moves);
    SphereArrays resting = std::exchange(loose_, std::move(movers));
    if (count == 0) return;

    for (std::uint32_t before = ~trees_in_use_; before != trees_in_use_;) {
        before = trees_in_use_;
        const bool crowded = std::popcount(trees_in_use_) == std::ssize(trees_);
        for_each_bit(trees_in_use_, [&](std::uint32_t number) {
            Tree& tree = trees_[number];
            if (!crowded && tree.live > 2 * resting.size() && 2 * tree.live > tree.spheres.size()) return;
            for (std::size_t at = 0; at < tree.spheres.size(); ++at) {
                if (tree.spheres.radius[at] != gone)
                    dio::append(resting, tree.spheres.nodes[at], tree.spheres.sphere(at));
            }
            tree = {};
            trees_in_use_ &= ~(1U << number);
        });
    }
    build_tree(resting);
}

void SpatialIndex::build_tree(const SphereArrays& spheres) {
    const auto number = static_cast<std::uint32_t>(std::countr_one(trees_in_use_));
    trees_in_use_ |= 1U << number;
    Tree& tree = trees_[number];
    tree.live = spheres.size();
    tree.spheres.resize(spheres.size());

    FlatArray<BoxTree::Item> items;
    items.resize(spheres.size());
    parallel_each(items.size(), 32768,
                  [&](std::size_t at) { items[at] = {Vec3(spheres.sphere(at)), static_cast<std::uint32_t>(at)}; });
    tree.boxes = BoxTree(items, leaf_size, [&](BoxTree::Run run) {
        BoxTree::Box box;
        for (std::uint32_t at = run.first; at < run.end; ++at) {
            const auto [center, source] = items[at];
            const float radius = spheres.radius[source];
            tree.spheres.set_sphere(at, {center, radius});
            tree.spheres.nodes[at] = spheres.nodes[source];
            slots_[spheres.nodes[source]] = (number + 1) << position_bits | at;
            box.add({center - radius, center + radius});
        }
        return box;
    });
}

void SpatialIndex::find(const FrustumPlanes& frustum, FlatArray<NodeId>& found) const {
    std::array<Vec4, 6> planes{};
    for (std::size_t side = 0; side < planes.size(); ++side) {
        planes[side] = {frustum[side].normal, to_float(frustum[side].offset + 1e-6 * std::abs(frustum[side].offset))};
    }
    found.clear();
    const auto scan = [&](const SphereArrays& spheres, std::size_t first, std::size_t end) {
        found.reserve(found.size() + end - first + sphere_test_overrun);
        found.resize(found.size() + spheres_in_volume(spheres, first, end, planes, found.end()));
    };
    for_each_bit(trees_in_use_, [&](std::uint32_t number) {
        const Tree& tree = trees_[number];
        tree.boxes.visit(planes, 64 * leaf_size, [&](BoxTree::Run run) { scan(tree.spheres, run.first, run.end); });
    });
    scan(loose_, 0, loose_.size());
}

void SpatialIndex::find(const Ray& ray, double reach, const FunctionRef<double(NodeId)>& test) {
    constexpr std::size_t chunk = 256;
    if (++ray_scans_ == scans_per_build && loose_.size() > chunk) settle(0);

    const double slack = 1e-6 * manhattan_distance(ray.origin, DVec3(0));
    RayProbe probe{glm::clamp(ray.origin, -1e37, 1e37), ray.direction, to_float(slack), to_float(reach + slack)};
    const auto scan = [&](const SphereArrays& spheres, std::size_t first, std::size_t end) {
        std::array<NodeId, chunk + sphere_test_overrun> found;
        for (const NodeId node : std::span(found).first(spheres_on_ray(spheres, first, end, probe, found.data()))) {
            probe.reach = to_float(test(node) + slack);
        }
    };
    for_each_bit(trees_in_use_, [&](std::uint32_t number) {
        const Tree& tree = trees_[number];
        tree.boxes.visit(probe.origin, probe.direction, probe.slack, probe.reach,
                         [&](BoxTree::Run run) { scan(tree.spheres, run.first, run.end); });
    });
    for (std::size_t first = 0; first < loose_.size(); first += chunk) {
        scan(loose_, first, std::min(first + chunk, loose_.size()));
    }
}

std::size_t SpatialIndex::bytes() const {
    std::size_t total = slots_.bytes() + 6 * last_moves_.bytes();
    for_each_bit(trees_in_use_, [&](std::uint32_t number) {
        total += 5 * trees_[number].spheres.x.bytes() + trees_[number].boxes.bytes();
    });
    return total;
}

}  // namespace dio
