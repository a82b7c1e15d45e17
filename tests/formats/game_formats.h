#pragma once

#include <diorama/asset/mesh_tools.h>
#include <diorama/formats/binary.h>
#include <diorama/formats/model_files.h>

#include "support/support.h"

namespace dio::games {

/// The values' bytes, one after the other. Strings go in as they are.
template <class... Values>
std::string pack(const Values&... values) {
    std::string bytes;
    [[maybe_unused]] const auto add = [&]<class T>(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            bytes += std::string_view(value);
        } else {
            append_value(bytes, value);
        }
    };
    (add(values), ...);
    return bytes;
}

template <class T>
std::string all_as(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) append_value(bytes, static_cast<T>(number));
    return bytes;
}
inline std::string bytes8(std::initializer_list<int> numbers) { return all_as<std::uint8_t>(numbers); }
inline std::string shorts(std::initializer_list<int> numbers) { return all_as<std::uint16_t>(numbers); }
inline std::string floats(std::initializer_list<int> numbers) { return all_as<float>(numbers); }
inline std::string field(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}
inline int size_of(const std::string& bytes) { return static_cast<int>(bytes.size()); }

inline const ModelNode& first_surface(const ModelData& model) {
    const auto found = std::ranges::find_if(model.nodes, [](const ModelNode& node) { return node.mesh != nullptr; });
    if (found == model.nodes.end()) throw Error("no node has a mesh");
    return *found;
}

/// As it lies in the model, undeformed.
inline Mesh placed_mesh(const ModelData& model, const ModelNode& node) {
    Mesh mesh = node.mesh->data();
    transform(mesh, model.placements()[static_cast<std::size_t>(&node - model.nodes.data())]);
    return mesh;
}

inline Vec3 facing(const Mesh& mesh, std::size_t triangle = 0) {
    const auto [a, b, c] = mesh.triangle(triangle);
    return normalize(cross(b - a, c - a));
}

inline const Track& track_of(const Clip& clip, std::uint32_t node, TrackKind kind) {
    const auto found =
        std::ranges::find_if(clip.tracks, [&](const Track& track) { return track.node == node && track.kind == kind; });
    if (found == clip.tracks.end()) throw Error("there is no such track");
    return *found;
}

inline Vec3 key_of(const Track& track, std::size_t key) {
    return {track.values.at(3 * key), track.values.at(3 * key + 1), track.values.at(3 * key + 2)};
}
inline Quat turn_of(const Track& track, std::size_t key) {
    return {track.values.at(4 * key + 3), track.values[4 * key], track.values[4 * key + 1], track.values[4 * key + 2]};
}

inline std::vector<std::string> clip_names(const ModelData& model) {
    std::vector<std::string> names;
    names.reserve(model.clips.size());
    for (const Clip& clip : model.clips) names.push_back(clip.name + ":" + std::to_string(clip.frames));
    return names;
}

inline Rgba8 first_texel(const ModelData& model) {
    const Texture& texture = model.material_of(first_surface(model)).texture;
    return texture.usable() ? texture.image->image.at(0, 0) : Rgba8{0, 0, 0, 0};
}

class GameFormats : public testing::Test {
protected:
    ModelData load(const std::string& name, const std::string& bytes, const std::string& variant = {}) {
        return *or_throw(load_model(folder.write(name, bytes), variant));
    }
    std::string refusal(const std::string& name, const std::string& bytes) {
        return error_of(load_model(folder.write(name, bytes)));
    }
    void paint(const std::string& name, const Color& color) {
        or_throw(save_image(Image({2, 2}, to_rgba8(color)), folder / name));
    }

    /// Each cut of the file, and each change of one byte, loads or is refused by name.
    void expect_to_withstand_damage(const std::string& name, const std::string& bytes) {
        const auto format = std::ranges::find(model_formats(), extension_of(name), &ModelFormat::extension);
        int refusals = 0;
        const auto read = [&](std::string damaged) {
            const std::string message = error_of([&] { format->read({name, folder / name, std::move(damaged)}); });
            refusals += message.empty() ? 0 : 1;
            EXPECT_TRUE(message.empty() || message.find(extension_of(name)) != std::string::npos) << message;
        };
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            read(bytes.substr(0, at));
            for (const char byte : {'\x7F', '\xFF'}) read(std::string(bytes).replace(at, 1, 1, byte));
        }
        EXPECT_GT(refusals, 0);
    }

    Folder folder;
    LogCapture log;
};

}  // namespace dio::games
