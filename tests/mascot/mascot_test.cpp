#include "support/support.h"

namespace dio {
namespace {

/// The mesh of a model that has one, in the model's space.
Mesh shape_at(const ModelData& model, std::string_view clip_name, double seconds) {
    const auto clip = std::ranges::find(model.clips, clip_name, &Clip::name);
    const ModelData still = posed(model, clip == model.clips.end() ? nullptr : &*clip, seconds);
    const auto node = std::ranges::find_if(still.nodes, [](const ModelNode& each) { return each.mesh != nullptr; });
    Mesh mesh = node->mesh->data();
    transform(mesh, still.placements()[node - still.nodes.begin()]);
    return mesh;
}

/// Of any corner of any triangle.
float farthest_apart(const Mesh& one, const Mesh& other) {
    EXPECT_EQ(one.corner_count(), other.corner_count());
    float farthest = 0;
    for (std::size_t corner = 0; corner < std::min(one.corner_count(), other.corner_count()); ++corner)
        farthest =
            std::max(farthest, distance(one.positions[one.vertex(corner)], other.positions[other.vertex(corner)]));
    return farthest;
}

double lowest_of(const Mesh& mesh) { return tight_bounds(mesh, {}).min.y; }

TEST(Mascot, StandsOnTheGroundAndFacesForward) {
    Scene scene;
    const auto fox = scene.add<Actor>({.model = mascot()});
    EXPECT_EQ(mascot(), mascot());
    EXPECT_NEAR(fox->bounds().min.y, 0, 1e-6);
    EXPECT_NEAR(fox->bounds().max.y, 1.5, 0.01);
    EXPECT_NEAR(fox->bounds().center().x, 0, 1e-6);
    EXPECT_GT(fox->bone_transform("left_hand").origin.x, 0.2);
    EXPECT_LT(fox->bone_transform("tail_tip").origin.z, -0.2);
    EXPECT_THAT(fox->clips(), ElementsAre("stand", "walk", "run", "jump", "wave"));
    EXPECT_EQ(fox->bones().size(), 24);
}

TEST(Mascot, HoldsItsBlasterAlongItsForearm) {
    Scene scene;
    const auto fox = scene.add<Actor>({.model = mascot()});
    const Node blaster = fox->socket("right_grip").add<Actor>({.model = mascot_blaster()});
    const DVec3 forearm = fox->bone_transform("right_hand").origin - fox->bone_transform("right_forearm").origin;
    EXPECT_TRUE(is_near(blaster.world_transform().basis[2], normalize(forearm), 0.01));
    EXPECT_TRUE(blaster.contains(blaster.world_position()));
}

TEST(Mascot, MovesOnlyItsFaceToBlinkAndSmile) {
    const Mesh& mesh = mascot()->nodes.back().mesh->data();
    ASSERT_EQ(mesh.targets.size(), 2);
    for (const MorphTarget& target : mesh.targets) {
        Aabb moved;
        for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
            if (target.positions[at] != Vec3(0)) moved.add(mesh.positions[at]);
        }
        EXPECT_GT(moved.size().x, 0.05) << target.name;
        EXPECT_GT(moved.min.z, 0.1) << target.name;
        EXPECT_EQ(moved.min.y > 1.05, target.name == "blink");
    }
}

TEST(Mascot, LoopsWithNoSeam) {
    for (const Clip& clip : mascot()->clips) {
        std::vector<Mesh> frames;
        frames.reserve(clip.frames);
        for (std::uint32_t frame = 0; frame < clip.frames; ++frame)
            frames.push_back(shape_at(*mascot(), clip.name, frame * clip.frame_seconds()));
        EXPECT_LT(farthest_apart(frames.front(), frames.back()), 1e-5) << clip.name;
        frames.pop_back();

        // Nothing changes its speed more suddenly at the end than it does elsewhere.
        std::vector<float> jerks;
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            Mesh between = frames[(frame + frames.size() - 1) % frames.size()];
            for (std::size_t at = 0; const Vec3& after : frames[(frame + 1) % frames.size()].positions) {
                between.positions[at] = lerp(between.positions[at], after, 0.5);
                ++at;
            }
            jerks.push_back(farthest_apart(between, frames[frame]));
        }
        EXPECT_LT(jerks[0], 1.2 * *std::max_element(jerks.begin() + 2, jerks.end() - 1)) << clip.name;
    }
}

TEST(Mascot, NeitherSlidesNorSinks) {
    constexpr int steps = 70;  // Few of them fall on keys.
    for (const Clip& clip : mascot()->clips) {
        const double speed = clip.name == "walk" ? mascot_walk_speed : (clip.name == "run" ? mascot_run_speed : 0);
        const double step = clip.seconds / steps;
        int grounded = 0;
        Mesh before = shape_at(*mascot(), clip.name, 0);
        for (int at = 1; at <= steps; ++at) {
            Mesh now = shape_at(*mascot(), clip.name, at * step);
            EXPECT_GT(lowest_of(now), -0.002) << clip.name << " " << at;
            grounded += lowest_of(now) < 0.002 ? 1 : 0;
            for (std::size_t vertex = 0; vertex < now.positions.size(); ++vertex) {
                if (std::max(now.positions[vertex].y, before.positions[vertex].y) > 0.001) continue;
                const DVec3 slip = DVec3(now.positions[vertex] - before.positions[vertex]) + DVec3(0, 0, speed * step);
                ASSERT_LT(std::hypot(slip.x, slip.z), 0.002) << clip.name << " " << at;
            }
            before = std::move(now);
        }
        const bool flies = clip.name == "run" || clip.name == "jump";
        EXPECT_GT(grounded, steps / 2) << clip.name;
        EXPECT_EQ(grounded < steps, flies) << clip.name << " " << grounded;
    }
}

TEST(Mascot, PlaysAlikeFromGltfAndMd2) {
    const Folder folder;
    // MD2 rounds to 255 steps of each side of a frame's box, which is 1.6 by 1 by 1 meters at most.
    for (const auto& [name, tolerance] : {std::pair("fox.glb", 1e-5), {"fox.md2", 0.0045}}) {
        const LogCapture log;
        ASSERT_EQ(error_of(save_model(*mascot(), folder / name)), "");
        EXPECT_THAT(log.messages, IsEmpty()) << "It is within Quake 2's own limits, and loses nothing.";
        const SharedModel loaded = or_throw(load_model(folder / name));
        ASSERT_EQ(loaded->clips.size(), 5);
        EXPECT_EQ(loaded->materials.at(0).texture.image->image, mascot()->materials[0].texture.image->image);
        for (std::size_t at = 0; const Clip& clip : mascot()->clips) {
            EXPECT_NEAR(loaded->clips[at++].seconds, clip.seconds, 1e-5) << name << " " << clip.name;
            for (const double seconds : {0.0, 0.2, 0.5}) {
                EXPECT_LT(
                    farthest_apart(shape_at(*loaded, clip.name, seconds), shape_at(*mascot(), clip.name, seconds)),
                    tolerance)
                    << name << " " << clip.name << " " << seconds;
            }
        }
    }
}

}  // namespace
}  // namespace dio
