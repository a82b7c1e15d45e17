#include <algorithm>
#include <map>

#include "diorama/core/fail.h"
#include "diorama/formats/gltf_animation.h"
#include "diorama/formats/gltf_output.h"
#include "diorama/formats/posing.h"

namespace dio::gltf {
namespace {

/// A track of weights or frames as glTF has it: with a weight for each of a mesh's targets in each key.
Track with_all_weights(const Track& track, std::size_t targets) {
    const std::size_t width = track.width();
    const std::size_t count = track.values.size() / width;
    Track full{track.node, TrackKind::weights, track.interpolation, track.times, std::vector<float>(count * targets)};
    for (std::size_t at = 0; at < count; ++at) {
        if (track.kind == TrackKind::weights) {
            std::copy_n(&track.values[at * width], std::min(width, targets), &full.values[at * targets]);
        } else if (const auto frame = static_cast<std::size_t>(track.values[at]); frame < targets) {
            full.values[at * targets + frame] = 1;
        }
    }
    return full;
}

/// A glTF animation ends with its last key, and has no way back to its first.
void close_track(Track& track, const Clip& clip) {
    if (track.times.back() >= clip.seconds) return;
    const std::size_t size = track.values.size() / track.times.size();
    const auto key = std::span(track.values).subspan(clip.wraps ? 0 : track.values.size() - size, size);
    track.add(clip.seconds, std::vector(key.begin(), key.end()));
}

class AnimationWriter {
public:
    AnimationWriter(Output& output, const ModelData& model) : output_(output), model_(model) {
        for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
            Json& entry = output.json["nodes"][node];
            if (!entry.contains("mesh")) continue;
            if (skin_of(model, model.nodes[node]) != nullptr) entry["skin"] = model.nodes[node].skin;
            const std::uint32_t shaper = weights_node(model, node);
            if (shaper == no_index) continue;
            shaped_[shaper].push_back(node);
            std::vector<float> weights = model.nodes[shaper].weights;
            weights.resize(model.nodes[node].mesh->data().targets.size());
            if (!model.nodes[shaper].weights.empty()) entry["weights"] = weights;
        }
    }

    void add(const Skin& skin) {
        std::vector<Mat4> matrices;
        matrices.reserve(skin.inverse_binds.size());
        for (const Affine& bind : skin.inverse_binds) matrices.emplace_back(to_matrix(bind));
        const std::size_t accessor = output_.add_accessor(matrices, Component::float32, "MAT4", Use::other);
        append(output_.json["skins"], {{"joints", skin.joints}, {"inverseBindMatrices", accessor}});
    }

    void add(const Clip& clip) {
        Json animation{{"name", clip.name}};
        for (const Track& track : clip.tracks) {
            if (track.kind != TrackKind::weights && track.kind != TrackKind::frame) {
                add_channel(animation, clip, track, track.node);
                continue;
            }
            for (const std::uint32_t node : shaped_[track.node])
                add_channel(animation, clip, with_all_weights(track, model_.nodes[node].mesh->data().targets.size()),
                            node);
        }
        if (animation.contains("channels")) append(output_.json["animations"], std::move(animation));
    }

private:
    std::size_t add_times(std::vector<float> times) {
        // They must not be negative, and no two may be equal.
        float least = 0;
        for (float& time : times) {
            time = std::max(time, least);
            least = std::nextafter(time, 2 * time + 1);
        }
        const auto [known, added] = times_.try_emplace(times);
        if (!added) return known->second;
        known->second = output_.add_accessor(times, Component::float32, "SCALAR", Use::other);
        output_.json["accessors"].back().update(
            {{"min", Json::array({times.front()})}, {"max", Json::array({times.back()})}});
        return known->second;
    }

    void add_channel(Json& animation, const Clip& clip, Track track, std::uint32_t node) {
        if ((clip.wraps && track.times.size() > 1) || !animation.contains("channels")) close_track(track, clip);
        const bool weights = track.kind == TrackKind::weights;
        const std::size_t input = add_times(track.times);
        const std::size_t output = output_.add_accessor(
            track.values, Component::float32, weights ? "SCALAR" : fmt::format("VEC{}", track.width()), Use::other);
        if (!weights) output_.json["accessors"][output]["count"] = track.values.size() / track.width();
        const std::size_t sampler =
            append(animation["samplers"],
                   {{"input", input},
                    {"output", output},
                    {"interpolation", interpolation_names.at(static_cast<std::size_t>(track.interpolation))}});
        append(animation["channels"],
               {{"sampler", sampler},
                {"target", {{"node", node}, {"path", path_names.at(static_cast<std::size_t>(track.kind))}}}});
    }

    Output& output_;
    const ModelData& model_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> shaped_;  ///< By the node that has their weights.
    std::map<std::vector<float>, std::size_t> times_;
};

}  // namespace

void write_deformation(Output& output, const Mesh& mesh, Json& primitive) {
    const bool many = std::ranges::any_of(mesh.influences, [](const Influences& vertex) { return vertex.count() > 4; });
    for (std::size_t set = 0; set < (many ? 2 : 1) && !mesh.influences.empty(); ++set) {
        std::vector<std::array<std::uint16_t, 4>> joints(mesh.influences.size());
        std::vector<std::array<float, 4>> weights(mesh.influences.size());
        for (std::size_t at = 0; at < joints.size(); ++at) {
            std::copy_n(&mesh.influences[at].joints[4 * set], 4, joints[at].begin());
            std::copy_n(&mesh.influences[at].weights[4 * set], 4, weights[at].begin());
        }
        Json& attributes = primitive["attributes"];
        attributes[fmt::format("JOINTS_{}", set)] =
            output.add_accessor(joints, Component::uint16, "VEC4", Use::vertices);
        attributes[fmt::format("WEIGHTS_{}", set)] =
            output.add_accessor(weights, Component::float32, "VEC4", Use::vertices);
    }
    for (const auto& [name, positions, normals] : mesh.targets) {
        Json target{{"POSITION", output.add_positions(positions.empty() ? std::vector(mesh.positions.size(), Vec3(0))
                                                                        : positions)}};
        if (!normals.empty() && !mesh.normals.empty())
            target["NORMAL"] = output.add_accessor(normals, Component::float32, "VEC3", Use::vertices);
        append(primitive["targets"], std::move(target));
    }
}

void write_animation(Output& output, const ModelData& model) {
    AnimationWriter writer(output, model);
    for (const Skin& skin : model.skins) writer.add(skin);
    for (const Clip& clip : model.clips) writer.add(clip);
}

}  // namespace dio::gltf
