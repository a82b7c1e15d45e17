#pragma once

#include <diorama/formats/model_files.h>

#include "support/support.h"

/// A plain reading of a ModelData, for the tests of exchange formats.
namespace dio::exchange_test {

inline ModelData load_text(const std::string& name, std::string bytes, const Folder& folder = Folder()) {
    return *or_throw(load_model(folder.write(name, std::move(bytes))));
}

inline std::string refusal(const std::string& name, std::string bytes) {
    return error_of([&] { load_text(name, bytes); });
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

inline const ModelNode& first_mesh(const ModelData& model) {
    const auto found = std::ranges::find_if(model.nodes, [](const ModelNode& node) { return bool(node.mesh); });
    if (found == model.nodes.end()) throw Error("it has no mesh");
    return *found;
}

/// Each track at its last key that is not after `time`.
inline ModelData at_key(ModelData model, float time, std::size_t clip = 0) {
    for (const Track& track : model.clips.at(clip).tracks) {
        const auto passed = std::ranges::upper_bound(track.times, time + 1e-5F) - track.times.begin();
        const float* key = &track.values[track.width() * static_cast<std::size_t>(std::max(passed - 1, 0L))];
        ModelNode& node = model.nodes[track.node];
        if (track.kind == TrackKind::position) node.transform.position = {key[0], key[1], key[2]};
        if (track.kind == TrackKind::rotation) node.transform.rotation = {key[3], key[0], key[1], key[2]};
        if (track.kind == TrackKind::scale) node.transform.scale = {key[0], key[1], key[2]};
        if (track.kind == TrackKind::weights) node.weights.assign(key, key + track.width());
    }
    return model;
}

/// Where the corners of all meshes lie, after morphs and skins.
inline std::vector<DVec3> corners_of(const ModelData& model) {
    const std::vector<Affine> placed = model.placements();
    std::vector<DVec3> corners;
    for (std::size_t at = 0; at < placed.size(); ++at) {
        const ModelNode& node = model.nodes[at];
        const std::vector<float>& weights = model.nodes[node.weights_from == no_index ? at : node.weights_from].weights;
        for (std::size_t corner = 0; node.mesh && corner < node.mesh->data().corner_count(); ++corner) {
            const Mesh& mesh = node.mesh->data();
            const std::uint32_t vertex = mesh.vertex(corner);
            Vec3 position = mesh.positions[vertex];
            for (std::size_t target = 0; target < weights.size(); ++target)
                position += weights[target] * mesh.targets.at(target).positions.at(vertex);
            DVec3& sum = corners.emplace_back(node.skin == no_index ? placed[at].apply(position) : DVec3(0));
            for (std::size_t slot = 0; node.skin != no_index && slot < most_influences; ++slot) {
                const Skin& skin = model.skins[node.skin];
                const auto& [joints, shares] = mesh.influences[vertex];
                const Affine moved = placed[skin.joints[joints.at(slot)]] * skin.inverse_binds[joints.at(slot)];
                sum += double{shares.at(slot)} * moved.apply(position);
            }
        }
    }
    return corners;
}

/// The model is one triangle with these corners in this winding, from any of them on.
inline testing::AssertionResult is_triangle(const ModelData& model, const std::array<DVec3, 3>& expected) {
    const std::vector<DVec3> corners = corners_of(model);
    for (std::size_t first = 0; corners.size() == 3 && first < 3; ++first) {
        const auto fits = [&](std::size_t at) {
            return nearly_equal(corners[(first + at) % 3], expected.at(at), 1e-4);
        };
        if (fits(0) && fits(1) && fits(2)) return testing::AssertionSuccess();
    }
    testing::AssertionResult result = testing::AssertionFailure() << "its corners are";
    for (const DVec3& corner : corners) result << ' ' << to_string(corner);
    return result;
}

/// Each cut or changed copy loads, or is refused by name.
inline void expect_safe_when_damaged(const std::string& name, const std::string& bytes, std::size_t step) {
    const LogCapture quiet;
    const Folder folder;
    const auto read = std::ranges::find(model_formats(), extension_of(name), &ModelFormat::extension)->read;
    for (std::size_t at = 0; at < bytes.size(); at += step) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
        for (const std::string& copy : {bytes.substr(0, at), changed})
            EXPECT_THAT(error_of([&] { read({name, folder / name, copy}); }),
                        testing::AnyOf(IsEmpty(), HasSubstr(name)))
                << "at byte " << at;
    }
}

}  // namespace dio::exchange_test
