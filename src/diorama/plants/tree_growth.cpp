// From a tree's numbers to its branches and sprays.
#include <algorithm>

#include "diorama/plants/dice.h"
#include "diorama/plants/tree.h"
#include "diorama/plants/tube.h"

namespace dio {
namespace plants {
namespace {

constexpr Vec3 skyward{0, 1, 0};

class Growth {
public:
    explicit Growth(const Tree& tree) : tree_(tree), dice_(tree.seed) {}

    TreeMeshes grow() && {
        // The foot reaches into the ground, so that it does not float on a slope.
        const float radius = tree_.branch_radius;
        const TubeEnd collar{{0, std::min(2 * radius, tree_.branch_size / 4), 0}, no_rotation, radius};
        add_tube(meshes_.branches, {{0, -2 * radius, 0}, no_rotation, 1.7F * radius, 0.6F}, collar,
                 tree_.branch_facets);
        branch(collar, turned(no_rotation, 0, 6 * noise()), tree_.branch_size - collar.center.y, 0, 1);
        add_leaves();
        return std::move(meshes_);
    }

private:
    float noise() { return tree_.branch_noise * dice_.either_way(); }

    static Quat turned(const Quat& rotation, float around, float away) {
        const Vec3 axis = rotate(Vec3(1, 0, 0), skyward, around);
        return rotation * rotation_about(axis, away);
    }

    void branch(const TubeEnd& from, const Quat& heading, float length, int level, float thickness) {
        const bool last = level == tree_.depth;
        const float radius = tree_.branch_radius * thickness;
        const TubeEnd to{from.center + heading * skyward * length, heading, radius * (last ? 0.25F : 0.8F),
                         from.v - length / (2 * pi * radius)};
        const int facets = std::max(3, tree_.branch_facets - 2 * level);
        if (level == 1 || level == 2) {
            // Limbs curve upward.
            const Vec3 sag = (dice_.in_cube() * tree_.branch_noise * 0.12F - skyward * 0.11F) * length;
            const TubeEnd knee{lerp(from.center, to.center, 0.5) + sag, heading, (from.radius + to.radius) / 2,
                               (from.v + to.v) / 2};
            add_tube(meshes_.branches, from, knee, facets);
            add_tube(meshes_.branches, knee, to, facets);
        } else {
            add_tube(meshes_.branches, from, to, facets);
        }
        if (tree_.leaf_threshold > 0 && (last || thickness < tree_.leaf_threshold)) sprays_.push_back(to.center);
        if (last) return;

        const int forks = std::max(4 - level, 2);
        const float twist = tree_.branch_twist * static_cast<float>(level) + 50 * noise() + spin_;
        const float full = level == 0 ? tree_.branch_size : length;
        for (int fork = 0; fork < forks; ++fork) {
            const bool main = fork == 0;
            const float around =
                twist + 360.0F * static_cast<float>(fork) / static_cast<float>(std::max(forks - 1, 2)) + 30 * noise();
            const float away = main ? tree_.branch_angle * (1 - tree_.leader) : tree_.branch_spread;
            // Branches that would droop turn back toward the light.
            Quat onward = turned(heading, around, away * (1 + 0.5F * noise()));
            const Vec3 way = onward * skyward;
            const Vec3 hinge = normalize_or(cross(way, skyward), {1, 0, 0});
            onward = rotation_about(hinge, 16 * std::max(0.2F - way.y, 0.0F)) * onward;

            const float share = main ? 0.74F + 0.24F * tree_.leader : 0.82F - 0.16F * tree_.leader;
            const float thinner = thickness * (main ? 0.68F + 0.08F * tree_.leader : 0.56F);
            const TubeEnd start = main ? to : TubeEnd{to.center, onward, tree_.branch_radius * thinner, 0};
            branch(start, onward, full * share * (1 + 0.3F * noise()), level + 1, thinner);
        }
    }

    /// Sprays face outward, so that few of them close the crown, and are darker the deeper they lie in it.
    void add_leaves() {
        if (tree_.leaf_size == 0) return;
        Aabb crown;
        for (const Vec3& spray : sprays_) crown.add(DVec3(spray));
        const Vec3 reach = Vec3(crown.size()) / 2.0F + tree_.leaf_size * 0.3F;
        // The upper ones are drawn first, since they hide the most.
        std::ranges::sort(sprays_, std::greater(),
                          [](const Vec3& spray) { return std::tuple(spray.y, spray.x, spray.z); });
        Mesh& mesh = meshes_.leaves;
        mesh.attributes = {{"spray"}};
        for (const Vec3& spray : sprays_) {
            const Vec3 middle(crown.center());
            const Vec3 center = spray + dice_.in_cube() * (0.22F * tree_.leaf_size);
            const Vec3 facing = normalize_or((center - middle) / reach + dice_.in_cube() * 0.75F, skyward);
            const Vec3 right = normalize_or(cross(dice_.in_cube(), facing), {1, 0, 0});
            const float half = tree_.leaf_size * dice_.between(0.4F, 0.6F);
            const float roll = 2 * pi * dice_.share();
            const float tone = dice_.between(0.86F, 1);
            const float warmth = dice_.between(0.88F, 1);
            const auto at = static_cast<std::uint32_t>(mesh.positions.size());
            for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
                const Vec3 position = center + (right * corner.x + cross(facing, right) * corner.y) * half;
                const Vec3 outward = (position - middle) / reach;
                const float light = tone * std::clamp(0.66F + 0.3F * length(outward) + 0.12F * outward.y, 0.6F, 1.0F);
                mesh.positions.push_back(position);
                mesh.attributes[0].values.emplace_back(position - center, roll + std::atan2(corner.y, corner.x));
                mesh.normals.push_back(normalize_or(outward + 0.25F * facing + 0.3F * skyward, skyward));
                mesh.colors.push_back({light * warmth, light * (0.5F + 0.5F * warmth), light * 0.95F});
                mesh.uvs.push_back(corner * Vec2(0.5F, -0.5F) + 0.5F);
            }
            mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + 2, at, at + 2, at + 3});
        }
    }

    const Tree& tree_;
    Dice dice_;
    float spin_ = 180 * noise();
    TreeMeshes meshes_;
    std::vector<Vec3> sprays_;
};

}  // namespace
}  // namespace plants

TreeMeshes grow_tree(const Tree& tree) {
    check_properties(tree);
    return plants::Growth(tree).grow();
}

}  // namespace dio
