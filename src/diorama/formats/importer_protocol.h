#pragma once

#include <array>
#include <tuple>

#include "diorama/formats/binary.h"
#include "diorama/formats/model_data.h"

/// What the engine and `diorama-import` say to each other over a socket. Both compile this file, and neither
/// side's bytes are ever stored.
namespace dio::importer {

/// Changes with anything below, so that a helper of another build is refused.
inline constexpr std::string_view protocol_version = "1";

/// The engine begins with the model's `file`. The helper ends with a `model` or a `refusal`.
enum class MessageKind : std::uint64_t {
    file,        ///< From the engine: the bytes that were asked for.
    no_file,     ///< From the engine.
    want_file,   ///< A name as the model has it.
    want_names,  ///< An extension. The reply is a `file` of those in the model's folder, each ended by a zero.
    missing,     ///< The name of a file that the model needs.
    warning,
    refusal,
    model,
};

struct MessageHeader {
    MessageKind kind;
    std::uint64_t size;
};

/// What the helper may use on files of this many bytes in all.
[[nodiscard]] constexpr std::uint64_t processor_seconds(std::uint64_t bytes) { return 5 + bytes / 250'000; }
[[nodiscard]] constexpr std::uint64_t memory_bytes(std::uint64_t bytes) { return (1U << 30U) + 256 * bytes; }

struct Node {
    std::string name{};
    std::uint32_t parent = no_index;
    Transform transform{};
    std::vector<std::uint32_t> parts{};
    std::uint32_t light = no_index;
    std::uint32_t camera = no_index;
};

/// Faces of one material.
struct Part {
    std::string name{};
    Mesh mesh{};                         ///< Its indices are the corners of the faces.
    std::vector<std::uint32_t> sizes{};  ///< 1 for a point, 2 for a line, more for a polygon.
    std::uint32_t material = no_index;
    Skin skin{};  ///< A joint of no_index is the node that shows the part.
    std::vector<float> weights{};
};

enum class Slot : std::uint8_t { color, opacity, normal, bump, emissive, occlusion, metallic, roughness };

struct Map {
    Slot slot = Slot::color;
    std::string file{};
    std::uint32_t embedded = no_index;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool second_uvs = false;
    Vec2 scale{1};
    Vec2 offset{0};
};

struct Surface {
    std::string name{};
    Color color{0.8F, 0.8F, 0.8F};
    Color emissive = colors::black;
    float metallic = 0;
    float roughness = 0.5F;
    AlphaMode alpha = AlphaMode::automatic;
    bool double_sided = false;
    bool unlit = false;
    std::vector<Map> maps{};
};

/// An image file's bytes, or with a width, rows of Rgba8.
struct Embedded {
    std::string bytes{};
    std::uint32_t width = 0;
};

/// A ModelData before its faces are cut into triangles and its images are loaded.
struct Answer {
    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Surface> surfaces;
    std::vector<Embedded> images;
    std::vector<Light> lights;
    std::vector<ModelCamera> cameras;
    std::vector<Clip> clips;
};

/// The fields that travel, in order. A type that is not listed is numbers only, and travels as it lies in memory.
inline auto fields(Answer& a) { return std::tie(a.nodes, a.parts, a.surfaces, a.images, a.lights, a.cameras, a.clips); }
inline auto fields(Node& a) { return std::tie(a.name, a.parent, a.transform, a.parts, a.light, a.camera); }
inline auto fields(Transform& a) { return std::tie(a.position, a.rotation, a.scale); }
inline auto fields(Affine& a) { return std::tie(a.basis, a.origin); }
inline auto fields(Part& a) { return std::tie(a.name, a.mesh, a.sizes, a.material, a.skin, a.weights); }
inline auto fields(Mesh& a) {
    return std::tie(a.positions, a.normals, a.colors, a.uvs, a.second_uvs, a.indices, a.influences, a.targets);
}
inline auto fields(MorphTarget& a) { return std::tie(a.name, a.positions, a.normals); }
inline auto fields(Skin& a) { return std::tie(a.joints, a.inverse_binds); }
inline auto fields(Map& a) {
    return std::tie(a.slot, a.file, a.embedded, a.wrap_u, a.wrap_v, a.second_uvs, a.scale, a.offset);
}
inline auto fields(Surface& a) {
    return std::tie(a.name, a.color, a.emissive, a.metallic, a.roughness, a.alpha, a.double_sided, a.unlit, a.maps);
}
inline auto fields(Embedded& a) { return std::tie(a.bytes, a.width); }
inline auto fields(Light& a) {
    return std::tie(a.kind, a.color, a.intensity, a.direction, a.attenuation, a.cone, a.softness, a.ambient);
}
inline auto fields(ModelCamera& a) { return std::tie(a.orthographic, a.fov, a.height, a.near_plane, a.far_plane); }
inline auto fields(Clip& a) { return std::tie(a.name, a.seconds, a.frames, a.tracks); }
inline auto fields(Track& a) { return std::tie(a.node, a.kind, a.times, a.values); }

/// The last value of each type that has only a few.
constexpr bool last_of(bool /*tag*/) { return true; }
constexpr Slot last_of(Slot /*tag*/) { return Slot::roughness; }
constexpr Wrap last_of(Wrap /*tag*/) { return Wrap::border; }
constexpr AlphaMode last_of(AlphaMode /*tag*/) { return AlphaMode::add; }
constexpr LightKind last_of(LightKind /*tag*/) { return LightKind::parallel; }
constexpr TrackKind last_of(TrackKind /*tag*/) { return TrackKind::weights; }

template <class T>
concept Record = requires(T& value) { fields(value); };
template <class T>
concept List = requires(T& value) { value.resize(0); };

template <class T>
void encode(T& value, std::string& bytes) {
    if constexpr (Record<T>) {
        std::apply([&](auto&... field) { (encode(field, bytes), ...); }, fields(value));
    } else if constexpr (List<T>) {
        using Item = typename T::value_type;
        append_value(bytes, std::uint64_t{value.size()});
        if constexpr (Record<Item>) {
            for (Item& item : value) encode(item, bytes);
        } else {
            bytes += bytes_of(std::span<const Item>(value));
        }
    } else {
        append_value(bytes, value);
    }
}

/// Takes a value off the front of bytes that may be anything. Indices and numbers are left to the caller to check.
template <class T>
void decode(std::string_view& bytes, T& value) {
    const auto take = [&](std::uint64_t count, std::size_t size) {
        if (count > bytes.size() / size) throw Error("the importer's answer is cut short");
        return std::exchange(bytes, bytes.substr(count * size));
    };
    if constexpr (Record<T>) {
        std::apply([&](auto&... field) { (decode(bytes, field), ...); }, fields(value));
    } else if constexpr (List<T>) {
        using Item = typename T::value_type;
        const auto count = read_value<std::uint64_t>(take(1, sizeof(std::uint64_t)), 0);
        if constexpr (Record<Item>) {
            for (std::uint64_t at = 0; at < count; ++at) decode(bytes, value.emplace_back());
        } else {
            const std::string_view items = take(count, sizeof(Item));
            value.resize(count);
            if (count > 0) std::memcpy(value.data(), items.data(), count * sizeof(Item));
        }
    } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
        static_assert(sizeof(T) == 1);
        const auto number = read_value<std::uint8_t>(take(1, 1), 0);
        if (number > static_cast<std::uint8_t>(last_of(T{}))) throw Error("the importer's answer is damaged");
        value = static_cast<T>(number);
    } else {
        value = read_value<T>(take(1, sizeof(T)), 0);
    }
}

}  // namespace dio::importer
