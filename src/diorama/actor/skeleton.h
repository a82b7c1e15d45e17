#pragma once

#include "diorama/actor/names.h"
#include "diorama/formats/model_data.h"

namespace dio {

/// The bones of a model by name, and their turns away from rest. A turn is about the model's axes as the
/// bone's parent carries them, so that it means the same on any skeleton, whichever way its bones' own axes lie.
class Skeleton {
public:
    /// The model must outlive it.
    explicit Skeleton(const ModelData& model);

    /// Nodes that are joints, that clips move, or that mark a place; parents first.
    [[nodiscard]] std::span<const std::uint32_t> bones() const { return std::span(nodes_).first(bone_count_); }
    /// Any node of the model, bones first. no_index if there is none.
    [[nodiscard]] std::uint32_t find(std::string_view name) const;
    /// The same, but throws if there is none.
    [[nodiscard]] std::uint32_t bone(std::string_view name) const { return nodes_[names_.at(name)]; }

    /// A node's rotation in its parent's space after a turn, and the inverse of that.
    [[nodiscard]] Quat turned(std::uint32_t node, const Quat& turn) const;
    [[nodiscard]] Quat turn_of(std::uint32_t node, const Quat& rotation) const;
    /// Its position in its parent's space after a move.
    [[nodiscard]] DVec3 moved(std::uint32_t node, const Vec3& offset) const;
    /// Where its parent lies in the model at rest.
    [[nodiscard]] Affine frame(std::uint32_t node) const;
    [[nodiscard]] const Affine& placement(std::uint32_t node) const { return placements_[node]; }

private:
    const ModelData* model_;
    std::vector<Affine> placements_;
    std::vector<std::uint32_t> nodes_;  ///< In the order of the names.
    std::size_t bone_count_ = 0;
    NameTable names_{"bone"};
};

/// A rotation about the axes outside a frame, as one about the axes inside it. The frame may mirror.
[[nodiscard]] Quat within(const Mat3& frame, const Quat& rotation);
/// The rotation of a frame, with any mirror taken out so that within() is right.
[[nodiscard]] Quat rotation_of(const Mat3& frame);

}  // namespace dio
