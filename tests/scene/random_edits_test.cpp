// Edits a scene and a naive tree alike, and compares them. The naive tree caches nothing.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <random>
#include <unordered_set>

#include "support/support.h"

namespace dio {
namespace {

struct Naive {
    Node node;
    int parent = -1;
    DVec3 position{0};
    DVec3 angles{0};
    DVec3 scale{1};
    bool visible = true;
    bool alive = true;
    bool solid = true;  ///< A unit cube; otherwise a group.
};

class RandomEdits : public testing::TestWithParam<std::tuple<int, int>> {
protected:
    static constexpr double reach = 30;

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random); }
    Vec3 vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
    Naive& at(int index) { return naive[static_cast<std::size_t>(index)]; }

    int any_alive() {
        for (int tries = 0; tries < 20 && !naive.empty(); ++tries) {
            const auto index = static_cast<int>(random() % naive.size());
            if (holds_above(index, &Naive::alive)) return index;
        }
        return -1;
    }
    bool holds_above(int index, bool Naive::* flag) {
        return index < 0 || (at(index).*flag && holds_above(at(index).parent, flag));
    }
    bool is_within(int below, int top) { return below >= 0 && (below == top || is_within(at(below).parent, top)); }
    Node node_at(int index) { return index < 0 ? scene.root() : at(index).node; }

    DMat4 world_of(int index) {
        if (index < 0) return DMat4(1);
        const Naive& item = at(index);
        DMat4 matrix = glm::translate(world_of(item.parent), item.position);
        for (const int axis : {1, 0, 2}) matrix = glm::rotate(matrix, radians(item.angles[axis]), glm::dmat3(1)[axis]);
        return glm::scale(matrix, item.scale);
    }

    void add(int parent) {
        Naive item{.node = {},
                   .parent = parent,
                   .position = vector(-1, 1) * (parent < 0 ? 40.0F : 3.0F),
                   .angles = vector(-180, 180),
                   .solid = random() % 5 != 0};
        const NodeOptions options{.position = item.position, .rotation = item.angles};
        item.node = item.solid ? Node(node_at(parent).add<Cube>({}, options)) : node_at(parent).add<Group>({}, options);
        naive.push_back(item);
    }

    void edit() {
        const int index = any_alive();
        const int other = random() % 3 == 0 ? -1 : any_alive();
        const auto choice = random() % 10;
        if (index < 0 || choice < 2) {
            add(other);
            return;
        }
        Naive& item = at(index);
        if (choice == 2) {
            item.alive = false;
            item.node.remove();
        } else if (choice == 3 && !is_within(other, index)) {
            item.parent = other;
            item.node.set_parent(node_at(other));
        } else if (choice == 4) {
            item.node.set_visible(item.visible = !item.visible);
        } else if (choice == 5) {
            item.node.set_rotation(item.angles = vector(-360, 360));
        } else if (choice == 6) {
            item.node.set_scale(item.scale = vector(0.6, 1.5) * Vec3(random() % 2 == 0 ? 1 : -1, 1, 1));
        } else {
            item.node.set_position(item.position = vector(-20, 20));
        }
    }

    /// The cubes that are shown, with their matrices.
    std::vector<std::pair<Node, DMat4>> compare_transforms() {
        std::vector<std::pair<Node, DMat4>> shown;
        for (int index = 0; index < std::ssize(naive); ++index) {
            const Naive& item = at(index);
            EXPECT_EQ(static_cast<bool>(item.node), holds_above(index, &Naive::alive));
            if (!item.node) continue;
            const DMat4 world = world_of(index);
            EXPECT_TRUE(is_near(item.node.to_world({1, 2, 3}), world * glm::dvec4(1, 2, 3, 1), 2e-3));
            if (item.solid && holds_above(index, &Naive::visible)) shown.emplace_back(item.node, world);
        }
        return shown;
    }

    void compare_visible(const std::vector<std::pair<Node, DMat4>>& shown) {
        camera.set_position(vector(-20, 20));
        view.draw();
        const std::vector<Node> list = view.visible_nodes();
        const std::unordered_set<Node> visible(list.begin(), list.end());
        std::size_t found = 0;
        for (const auto& [node, world] : shown) {
            // The camera sees a box of 2 * reach a side. Culling may keep what is merely close to it.
            const DVec3 center = DVec3(world[3]) - camera.position() + DVec3(0, 0, reach);
            const DVec3 extent =
                (glm::abs(DVec3(world[0])) + glm::abs(DVec3(world[1])) + glm::abs(DVec3(world[2]))) / 2.0;
            const DVec3 gaps = glm::abs(center) - reach;
            const DVec3 inner = gaps - extent;
            const bool seen = visible.contains(node);
            found += seen ? 1 : 0;
            EXPECT_TRUE(seen || std::max({inner.x, inner.y, inner.z}) > -1e-3);
            EXPECT_TRUE(!seen || std::max({gaps.x, gaps.y, gaps.z}) < 3 * length(extent));
        }
        EXPECT_EQ(found, visible.size());
    }

    void compare_rays(const std::vector<std::pair<Node, DMat4>>& shown) {
        for (int count = 0; count < 3 && !shown.empty(); ++count) {
            const DVec3 origin = normalize(DVec3(vector(-1, 1))) * 1000.0;
            const Ray ray{origin, normalize(DVec3(shown[random() % shown.size()].second[3]) - origin)};
            double nearest = infinity;
            for (const auto& [node, world] : shown) {
                const DMat4 undo = inverse(world);
                const Ray local{undo * glm::dvec4(ray.origin, 1), undo * glm::dvec4(ray.direction, 0)};
                nearest = std::min(nearest, intersect(local, Aabb{DVec3(-0.5), DVec3(0.5)}).value_or(infinity));
            }
            EXPECT_NEAR(scene.cast(ray).value_or(Hit{}).distance, nearest, 0.01);
        }
    }

    std::mt19937 random{static_cast<unsigned>(std::get<0>(GetParam()))};
    std::vector<Naive> naive;
    Scene scene;
    Ref<Camera> camera = scene.add<Camera>(
        {.projection = Projection::orthographic, .height = 2 * reach, .near_plane = 0, .far_plane = 2 * reach});
    View view{scene, {8, 8}};
};

TEST_P(RandomEdits, AgreeWithANaiveTree) {
    const int size = std::get<1>(GetParam());
    for (int count = 0; count < size; ++count) add(count % 4 == 0 ? any_alive() : -1);
    for (int round = 0; round < (size < 1000 ? 80 : 3) && !HasFailure(); ++round) {
        for (auto count = random() % (size / 8); count > 0; --count) {
            edit();
            // Queries in between bring parts of the scene up to date at odd moments.
            if (random() % 16 == 0) static_cast<void>(scene.cast({}));
        }
        const auto shown = compare_transforms();
        compare_visible(shown);
        compare_rays(shown);
    }
}

INSTANTIATE_TEST_SUITE_P(Small, RandomEdits, testing::Combine(testing::Range(1, 6), testing::Values(100)));
// Large enough for threads, and for still nodes to settle into trees.
INSTANTIATE_TEST_SUITE_P(Large, RandomEdits, testing::Combine(testing::Values(6), testing::Values(30000)));

}  // namespace
}  // namespace dio
