#include "diorama/formats/gltf_animation.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/gltf_accessor.h"

namespace dio::gltf {
namespace {

/// Channels may share their data, so the file's size does not bound this.
constexpr std::size_t most_key_numbers = std::size_t{1} << 27U;

std::vector<float> read_key_numbers(Document& document, const JsonField& index, std::size_t& total) {
    const Accessor accessor = read_accessor(document, index);
    total += accessor.count * accessor.width;
    if (total > most_key_numbers) index.refuse(fmt::format("animations may hold {} numbers at most", most_key_numbers));
    std::vector<float> numbers(accessor.count * accessor.width);
    for (std::size_t at = 0; at < numbers.size(); ++at)
        numbers[at] = static_cast<float>(accessor.number(at / accessor.width, at % accessor.width));
    return numbers;
}

Interpolation read_interpolation(const JsonField& name) {
    if (!name) return Interpolation::linear;
    const auto* found = std::ranges::find(interpolation_names, name.text());
    if (found == interpolation_names.end()) name.refuse("expected STEP, LINEAR or CUBICSPLINE");
    return static_cast<Interpolation>(found - interpolation_names.begin());
}

}  // namespace

std::vector<Skin> read_skins(Document& document, std::span<const std::uint32_t> places) {
    std::vector<Skin> skins;
    for (const JsonField& entry : document.root()["skins"].items()) {
        Skin& skin = skins.emplace_back();
        for (const JsonField& joint : entry["joints"].items()) skin.joints.push_back(places[joint.count()]);
        skin.inverse_binds.resize(skin.joints.size());
        const JsonField index = entry["inverseBindMatrices"];
        if (!index) continue;
        const Accessor matrices = read_accessor(document, index);
        if (matrices.count < skin.joints.size() || matrices.width != 16)
            index.refuse("it does not have a matrix for each joint");
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
            DMat4 matrix;
            for (int at = 0; at < 16; ++at)
                matrix[at / 4][at % 4] = matrices.number(joint, static_cast<std::size_t>(at));
            skin.inverse_binds[joint] = to_affine(matrix);
        }
    }
    return skins;
}

std::vector<Clip> read_clips(Document& document, std::span<const std::uint32_t> places) {
    std::vector<Clip> clips;
    std::size_t total = 0;
    for (const JsonField& animation : document.root()["animations"].items()) {
        Clip clip{std::string(animation["name"].text())};
        if (clip.name.empty()) clip.name = fmt::format("clip_{}", clips.size());
        for (const JsonField& channel : animation["channels"].items()) {
            const JsonField target = channel["target"];
            const auto* path = std::ranges::find(path_names, target["path"].text());
            if (!target["node"] || path == path_names.end()) continue;
            static_cast<void>(document.item("nodes", target["node"]));
            const JsonField sampler = Document::item(animation["samplers"], channel["sampler"]);
            Track track{places[target["node"].count()], static_cast<TrackKind>(path - path_names.begin()),
                        read_interpolation(sampler["interpolation"])};
            track.times = read_key_numbers(document, sampler["input"], total);
            track.values = read_key_numbers(document, sampler["output"], total);
            if (track.node == no_index || track.times.empty()) continue;
            clip.seconds = std::max(clip.seconds, track.times.back());
            clip.frames = std::max(clip.frames, static_cast<std::uint32_t>(track.times.size()));
            clip.tracks.push_back(std::move(track));
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace dio::gltf
