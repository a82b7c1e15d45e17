// Holds actors against a plain implementation of the glTF 2.0 specification, which shares no code with the engine.
#include <diorama/formats/binary.h>
#include <diorama/formats/data_uri.h>
#include <fmt/ranges.h>

#include <numeric>
#include <random>

#include "actor/figures.h"

namespace dio {
namespace {

using Numbers = std::vector<float>;

/// A chain of eight joints with keys at 0.25, 1 and 2 seconds, and a triangle soup with two morph targets.
struct Specimen {
    static constexpr std::size_t joints = 8;
    static constexpr std::size_t vertices = 36;

    Specimen(unsigned seed, std::string how) : random(seed), interpolation(std::move(how)) {
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            const Numbers own = numbers(joints, 0.05F, 1);
            for (const float weight : own) weights.push_back(weight / std::accumulate(own.begin(), own.end(), 0.0F));
        }
        const std::size_t values = interpolation == "CUBICSPLINE" ? 9 : 3;
        for (std::size_t joint = 0; joint < joints; ++joint) {
            const Mat4 bind = glm::translate(Mat4(1), Vec3(numbers(1, -1, 1)[0], 0.2F, 0)) *
                              glm::mat4_cast(rotation_about({0, 1, 0}, 20));
            binds.insert(binds.end(), &bind[0][0], &bind[0][0] + 16);
            Numbers rotations = numbers(4 * values, -0.25F, 0.25F);
            for (std::size_t at = 0; at < rotations.size(); at += 4) {
                // Every other key has the opposite sign, which is the same rotation.
                const Vec4 unit = normalize(Vec4(rotations[at], rotations[at + 1], rotations[at + 2], 1)) *
                                  (at == 4 && values == 3 ? -1.0F : 1.0F);
                std::copy_n(&unit.x, 4, &rotations[at]);
            }
            tracks.push_back({numbers(3 * values, -0.3F, 0.3F), rotations, numbers(3 * values, 0.9F, 1.1F)});
        }
        morphing = numbers(2 * values, -1, 1);
    }

    Numbers numbers(std::size_t count, float low, float high) {
        Numbers list(count);
        for (float& number : list) number = std::uniform_real_distribution(low, high)(random);
        return list;
    }

    [[nodiscard]] std::string text() const {
        std::string bytes;
        std::vector<std::string> accessors;
        const auto add = [&]<class T>(const std::vector<T>& list, std::size_t width, std::string_view type) {
            accessors.push_back(
                fmt::format(R"({{"bufferView": 0, "byteOffset": {}, "componentType": {}, "count": {}, "type": "{}"}})",
                            bytes.size(), sizeof(T) == 1 ? 5121 : 5126, list.size() / width, type));
            bytes += bytes_of(std::span(list));
            return accessors.size() - 1;
        };
        std::string attributes = fmt::format(R"("POSITION": {})", add(positions, 3, "VEC3"));
        for (std::size_t set = 0; set < 2; ++set) {
            std::vector<std::uint8_t> which;
            Numbers shares;
            for (std::size_t at = 0; at < 4 * vertices; ++at) {
                which.push_back(static_cast<std::uint8_t>(4 * set + at % 4));
                shares.push_back(weights[at / 4 * joints + which.back()]);
            }
            attributes += fmt::format(R"(, "JOINTS_{}": {})", set, add(which, 4, "VEC4"));
            attributes += fmt::format(R"(, "WEIGHTS_{}": {})", set, add(shares, 4, "VEC4"));
        }
        const std::size_t input = add(times, 1, "SCALAR");
        std::vector<std::string> nodes;
        std::vector<std::string> samplers;
        std::vector<std::string> channels;
        const auto animate = [&](std::size_t node, std::string_view path, std::size_t output) {
            channels.push_back(fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})",
                                           samplers.size(), node, path));
            samplers.push_back(
                fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})", input, output, interpolation));
        };
        for (std::size_t joint = 0; joint < joints; ++joint) {
            nodes.push_back(joint + 1 < joints ? fmt::format(R"({{"children": [{}]}})", joint + 1) : "{}");
            animate(joint, "translation", add(tracks[joint][0], 3, "VEC3"));
            animate(joint, "rotation", add(tracks[joint][1], 4, "VEC4"));
            animate(joint, "scale", add(tracks[joint][2], 3, "VEC3"));
        }
        // The transform of a skinned mesh's own node must have no effect.
        nodes.emplace_back(R"({"name": "soup", "mesh": 0, "skin": 0, "translation": [50, 0, 0]})");
        animate(joints, "weights", add(morphing, 1, "SCALAR"));
        const std::size_t first = add(offsets[0], 3, "VEC3");
        const std::size_t second = add(offsets[1], 3, "VEC3");
        const std::size_t matrices = add(binds, 16, "MAT4");
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 8]}}], "nodes": [{}],
            "meshes": [{{"primitives": [{{"attributes": {{{}}}, "material": 0, "targets": [{{"POSITION": {}}}, {{"POSITION": {}}}]}}]}}],
            "materials": [{{"doubleSided": true}}], "skins": [{{"joints": [0, 1, 2, 3, 4, 5, 6, 7], "inverseBindMatrices": {}}}],
            "animations": [{{"samplers": [{}], "channels": [{}]}}], "accessors": [{}],
            "bufferViews": [{{"buffer": 0, "byteLength": {}}}], "buffers": [{{"byteLength": {}, "uri": "{}"}}]}})",
                           fmt::join(nodes, ","), attributes, first, second, matrices, fmt::join(samplers, ","),
                           fmt::join(channels, ","), fmt::join(accessors, ","), bytes.size(), bytes.size(),
                           encode_data_uri("application/octet-stream", bytes));
    }

    /// Appendix C.
    [[nodiscard]] glm::dvec4 sample(const Numbers& values, int width, double time) const {
        const bool cubic = interpolation == "CUBICSPLINE";
        const auto value = [&](std::size_t key, std::size_t part) {
            glm::dvec4 result(0);
            for (int axis = 0; axis < width; ++axis)
                result[axis] = values[(cubic ? 3 * key + part : key) * width + axis];
            return result;
        };
        if (time <= times[0] || time >= times[2]) return value(time <= times[0] ? 0 : 2, 1);
        const std::size_t key = time < times[1] ? 0 : 1;
        const double span = times[key + 1] - times[key];
        const double t = (time - times[key]) / span;
        const glm::dvec4 from = value(key, 1);
        const glm::dvec4 to = value(key + 1, 1);
        if (interpolation == "STEP") return from;
        if (cubic) {
            return (2 * t * t * t - 3 * t * t + 1) * from + span * (t * t * t - 2 * t * t + t) * value(key, 2) +
                   (-2 * t * t * t + 3 * t * t) * to + span * (t * t * t - t * t) * value(key + 1, 0);
        }
        if (width != 4) return (1 - t) * from + t * to;
        const double angle = std::acos(std::abs(dot(from, to)));
        return (std::sin(angle * (1 - t)) * from + glm::sign(dot(from, to)) * std::sin(angle * t) * to) /
               std::sin(angle);
    }

    [[nodiscard]] std::vector<Vec3> vertices_at(double time) const {
        std::vector<DMat4> matrices;
        DMat4 global(1);
        for (std::size_t joint = 0; joint < joints; ++joint) {
            const glm::dvec4 q = normalize(sample(tracks[joint][1], 4, time));
            global = glm::scale(glm::translate(global, DVec3(sample(tracks[joint][0], 3, time))) *
                                    glm::mat4_cast(glm::dquat(q.w, q.x, q.y, q.z)),
                                DVec3(sample(tracks[joint][2], 3, time)));
            DMat4 bind;
            for (int at = 0; at < 16; ++at) bind[at / 4][at % 4] = binds[16 * joint + at];
            matrices.push_back(global * bind);
        }
        const glm::dvec4 shares = sample(morphing, 2, time);
        std::vector<Vec3> result;
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            glm::dvec4 position(0, 0, 0, 1);
            for (int axis = 0; axis < 3; ++axis) {
                const std::size_t at = 3 * vertex + axis;
                position[axis] = positions[at] + shares.x * offsets[0][at] + shares.y * offsets[1][at];
            }
            DMat4 skin(0);
            for (std::size_t joint = 0; joint < joints; ++joint)
                skin += matrices[joint] * double{weights[vertex * joints + joint]};
            result.emplace_back(skin * position);
        }
        return result;
    }

    std::mt19937 random;
    std::string interpolation;
    Numbers times{0.25F, 1, 2};
    Numbers positions = numbers(3 * vertices, -3, 3);
    std::array<Numbers, 2> offsets{numbers(3 * vertices, -1, 1), numbers(3 * vertices, -1, 1)};
    Numbers weights;
    Numbers binds;
    Numbers morphing;
    std::vector<std::array<Numbers, 3>> tracks;
};

class GltfSpecification : public Actors, public testing::WithParamInterface<const char*> {
protected:
    void expect_vertices(Ref<Actor> figure, double time) {
        figure.set(&Actor::time, time);
        const SharedMesh ours = figure.find("soup").mesh();
        const std::vector<Vec3> expected = specimen.vertices_at(time);
        for (std::size_t at = 0; at < expected.size(); ++at)
            ASSERT_TRUE(is_near(ours->data().positions[at], expected[at], 2e-5)) << time;
    }

    Specimen specimen{7, GetParam()};
    Ref<Actor> actor =
        scene.add<Actor>({.file = folder.write("a.gltf", specimen.text()), .clip = "0", .playback = Playback::once});
};

TEST_P(GltfSpecification, VerticesAgreeOnTheCpu) {
    for (const double time : {0.0, 0.25, 0.4, 0.99, 1.0, 1.7, 2.0}) expect_vertices(actor, time);
}

TEST_P(GltfSpecification, DepthsAgreeOnTheGpu) {
    for (const double time : {0.6, 1.7}) {
        actor.set(&Actor::time, time);
        actor.set_visible(true);
        const DataImages ours = or_throw(view.data_images());
        actor.set_visible(false);
        const Node plain = scene.add<Geometry>({Mesh{specimen.vertices_at(time)}});
        plain.set_material({.double_sided = true});
        const DataImages expected = or_throw(view.data_images());
        plain.remove();
        int covered = 0;
        int differing = 0;
        for (std::size_t at = 0; at < ours.depth.pixels().size(); ++at) {
            covered += expected.depth.pixels()[at] > 0 && expected.depth.pixels()[at] < 20 ? 1 : 0;
            const bool same = ours.depth.pixels()[at] == expected.depth.pixels()[at] ||
                              std::abs(ours.depth.pixels()[at] - expected.depth.pixels()[at]) < 0.01F;
            differing += same ? 0 : 1;
        }
        EXPECT_GT(covered, 300);
        // Weights have 16 bits, which can tip a pixel on an edge.
        EXPECT_LE(differing, 4);
    }
}

TEST_P(GltfSpecification, AnExportHoldsTheSameAnimation) {
    actor.set(&Actor::time, 0.7);
    or_throw(scene.save(folder / "b.glb"));
    actor.remove();
    const auto again = scene.add<Actor>({.file = folder / "b.glb", .clip = "0", .playback = Playback::once});
    for (const double time : {0.0, 0.4, 1.7}) expect_vertices(again, time);

    const Node still = scene.add<Model>({.file = folder / "b.glb"});
    EXPECT_TRUE(is_near(still.find("soup").mesh()->data().positions[5], specimen.vertices_at(0.7)[5], 2e-5));
}

INSTANTIATE_TEST_SUITE_P(Modes, GltfSpecification, testing::Values("STEP", "LINEAR", "CUBICSPLINE"));

TEST_F(Actors, VertexFramesExportAsMorphTargetsThatLoop) {
    const Node original = scene.add<Actor>({.model = shared_model(frames_model())});
    or_throw(scene.save(folder / "frames.glb"));
    original.remove();
    EXPECT_NEAR(scene.add<Actor>({.file = folder / "frames.glb", .clip = "slide", .time = 0.35}).bounds().min.x, 1.5,
                1e-5);
}

TEST_F(Actors, AFlatFormatGetsThePosedVertices) {
    const Node original = add_arm({.clip = "bend", .playback = Playback::once, .time = 1});
    or_throw(scene.save(folder / "arm.stl"));
    original.remove();
    EXPECT_TRUE(is_near(scene.add<Model>({.file = folder / "arm.stl"}).bounds().max, {2.5, 2, 0}));
}

}  // namespace
}  // namespace dio
