#pragma once

#include "diorama/world/rig.h"

namespace dio {

/// What a pose is made of. From rest, the clips count in order, then the bones, then the morphs.
struct Recipe {
    struct Layer {
        std::uint32_t clip = no_index;  ///< Of the rig; no_index for the rest pose.
        Moment moment{};
        float weight = 1;
        /// What the clip does not move goes toward rest, rather than staying as it is.
        bool whole = false;
        std::shared_ptr<const std::vector<float>> mask{};  ///< A factor for each node.
    };
    struct Bone {
        std::uint32_t node = 0;
        std::optional<DVec3> position{};  ///< Each in the parent's space.
        std::optional<Quat> rotation{};
        std::optional<Vec3> scale{};
        float weight = 1;
    };
    struct Morph {
        std::uint32_t node = 0;
        TargetWeight value{};
    };

    std::vector<Layer> layers;
    std::vector<Bone> bones;
    std::vector<Morph> morphs;
};

/// One state of a rig. Nothing is worked out until a picture or a query needs it.
class Pose {
public:
    explicit Pose(std::shared_ptr<const Rig> rig) : rig_(std::move(rig)) {}

    [[nodiscard]] const Rig& rig() const { return *rig_; }
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    /// For changing moments and weights alone, which leaves the reach as it is.
    [[nodiscard]] std::span<Recipe::Layer> retime() {
        worked_out_ = false;
        return recipe_.layers;
    }
    /// For any change.
    [[nodiscard]] Recipe& edit() {
        worked_out_ = false;
        reach_stale_ = true;
        return recipe_;
    }

    /// Whether edit() was called since the last update_reach().
    [[nodiscard]] bool reach_stale() const { return reach_stale_; }
    /// For each part, a sphere that holds it at any moment and weight of the layers.
    std::span<const BoundingSphere> update_reach();

    [[nodiscard]] const LocalPose& local() const;
    /// Of each node, in the model's space.
    [[nodiscard]] std::span<const Affine> placements() const;
    /// These two are of a part that has a mesh. The first call of mesh() for a pose reads all vertices.
    [[nodiscard]] BoundingSphere sphere(std::uint32_t part) const;
    [[nodiscard]] const PosedMesh& mesh(std::uint32_t part) const;

    /// Vec4s in each list of morph weights of a record. Each holds two pairs of a target's number and weight.
    [[nodiscard]] std::uint32_t list_size() const { return list_size_; }
    [[nodiscard]] std::size_t record_size() const { return rig_->record_size() + rig_->shapers().size() * list_size_; }
    /// With an error allowed, in the model's units, it may come from a BakedClip. The reach must be up to date.
    void write_record(float allowed_error, std::span<Vec4> record) const;

private:
    void work_out(LocalPose& pose, std::vector<Affine>& placements) const;
    void refresh() const;
    bool write_baked(float allowed_error, std::span<Vec4> record) const;
    void write_lists(const LocalPose& pose, std::span<Vec4> record) const;

    std::shared_ptr<const Rig> rig_;
    Recipe recipe_;
    std::uint32_t list_size_ = 0;
    bool reach_stale_ = true;
    mutable bool worked_out_ = false;
    mutable LocalPose local_;
    mutable std::vector<Affine> placements_;
    mutable std::vector<PosedMesh> meshes_;
};

}  // namespace dio
