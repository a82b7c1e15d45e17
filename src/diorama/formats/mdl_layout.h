#pragma once

#include "diorama/formats/binary_reader.h"
#include "diorama/formats/game_files.h"

/// The records of Half-Life's models. Offsets count from the file's start.
namespace dio::mdl {

struct List {
    std::int32_t count;
    std::int32_t at;

    template <class T>
    [[nodiscard]] std::vector<T> read(const BinaryReader& file) const {
        return count == 0 ? std::vector<T>() : file.at(at).read<T>(count);
    }
};

/// Follows the signature.
struct Header {
    std::int32_t version;
    std::array<char, 64> name;
    std::int32_t length;
    std::array<Vec3, 5> eye_and_bounds;
    std::int32_t flags;
    List bones, controllers, hit_boxes, sequences, sequence_groups, textures;
    std::int32_t texels_at, skin_slots;
    List skin_families, body_parts, attachments;
};

/// Its six channels are a position and angles about X, Y and Z.
struct Bone {
    std::array<char, 32> name;
    std::int32_t parent, flags;
    std::array<std::int32_t, 6> controllers;
    std::array<float, 6> values, scales;
};

struct Sequence {
    std::array<char, 32> name;
    float rate;
    std::int32_t flags, activity, activity_weight;
    List events;
    std::int32_t frames;
    std::array<std::int32_t, 15> motion_and_bounds;
    std::int32_t blends, channels_at;
    std::array<std::int32_t, 7> blend_ranges;
    std::int32_t group;
    std::array<std::int32_t, 4> transitions;
};

/// A byte for each texel lies at `at`, and then 256 colors.
struct PalettedTexture {
    std::array<char, 64> name;
    std::uint32_t flags;
    std::int32_t width, height, at;
};

struct BodyPart {
    std::array<char, 64> name;
    std::int32_t choices, base, choices_at;
};

/// Its positions and normals are in the spaces of their bones.
struct Choice {
    std::array<char, 64> name;
    std::int32_t type;
    float radius;
    List surfaces;
    std::int32_t positions, position_bones_at, positions_at;
    std::int32_t normals, normal_bones_at, normals_at;
    List groups;
};

struct Surface {
    std::int32_t triangles, commands_at, skin_slot;
    List normals;
};

struct Corner {
    std::uint16_t position, normal;
    std::int16_t x, y;  ///< Texels.
};

struct Attachment {
    std::array<char, 32> name;
    std::int32_t type, bone;
    Vec3 position;
    Mat3 unused;
};

static_assert(sizeof(Bone) == 112 && sizeof(Sequence) == 176 && sizeof(Choice) == 112 && sizeof(Attachment) == 88);

/// Adds a clip for each sequence. `joints` are the bones' nodes, which take the first frame as their rest pose.
void read_sequences(const Source& source, const Header& header, std::span<const Bone> bones,
                    std::span<const std::uint32_t> joints, const Siblings& siblings, ModelData& model);

}  // namespace dio::mdl
