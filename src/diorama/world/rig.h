#pragma once

#include "diorama/formats/posing.h"

namespace dio {

class BakedClip;
using SharedClip = std::shared_ptr<const Clip>;

/// All that the poses of one model share: what moves each mesh, and the clips. Immutable, and safe on any thread.
///
/// A renderer gets a pose as a record of Vec4s: three rows for each joint of each skin, three for each mesh
/// without a skin, a sphere for each mesh, and then the lists of morph weights. All count from origin().
class Rig {
public:
    /// A sphere in a node's space.
    struct Ball {
        std::uint32_t node;
        DVec3 center;
        float radius;
        float stretch;  ///< From the mesh's space to the node's.
    };
    /// What moves one of the parts.
    struct Binding {
        std::uint32_t node = no_index;  ///< Of the model.
        bool skinned = false;
        bool mirrored = false;              ///< By its skin.
        float stretch = 1;                  ///< Of its skin, at rest.
        std::uint32_t shaper = no_index;    ///< Its place in shapers(), if it has morph targets.
        std::uint32_t rows_at = 0;          ///< In a record.
        std::uint32_t sphere_at = 0;        ///< In a record.
        std::vector<Ball> balls{};          ///< Together they hold the mesh, before morphing.
        std::vector<float> target_reach{};  ///< The longest offset of each morph target.

        [[nodiscard]] bool deforms() const { return skinned || shaper != no_index; }
    };
    /// The values that one track can take.
    struct Range {
        std::uint32_t node;
        TrackKind kind;
        Aabb box;                    ///< Of positions or scales.
        float weight_sum;            ///< Of the sizes of morph weights, at most.
        std::uint32_t weight_count;  ///< Of those that are not zero, at most.
    };

    /// The model must be valid, and the clips must fit it. Throws past the limit on morph targets.
    /// `clip_files` are those that the clips were read from, besides the model's.
    Rig(SharedModel model, std::vector<SharedClip> clips, std::span<const std::filesystem::path> clip_files = {});
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig();

    [[nodiscard]] const ModelData& model() const { return *model_; }
    /// The model's meshes, lights and cameras, and the groups that hold them, but no bones. All lie in the model's
    /// space: a light or camera has its place at rest for a transform, and the others have none.
    [[nodiscard]] const ModelData& parts() const { return parts_; }
    /// One for each of the parts.
    [[nodiscard]] std::span<const Binding> bindings() const { return bindings_; }
    /// The parts that are lights or cameras, and that clips or bones can move.
    [[nodiscard]] std::span<const std::uint32_t> fixtures() const { return fixtures_; }
    /// The nodes whose weights shape meshes.
    [[nodiscard]] std::span<const std::uint32_t> shapers() const { return shapers_; }
    [[nodiscard]] std::span<const SharedClip> clips() const { return clips_; }
    [[nodiscard]] std::span<const Range> ranges(std::uint32_t clip) const { return ranges_[clip]; }
    [[nodiscard]] const LocalPose& rest() const { return rest_; }
    [[nodiscard]] std::span<const Affine> rest_placements() const { return rest_placements_; }
    [[nodiscard]] const DVec3& origin() const { return origin_; }

    /// Without the lists of morph weights.
    [[nodiscard]] std::size_t record_size() const { return record_size_; }
    /// Writes that much of a record.
    void write_record(const LocalPose& pose, std::span<const Affine> placements, std::span<Vec4> record) const;
    /// A sphere around a part's mesh in a pose, in the model's space, found without reading vertices.
    [[nodiscard]] BoundingSphere sphere(const Binding& binding, const LocalPose& pose,
                                        std::span<const Affine> placements) const;
    /// The first call makes it. Null if the clip is too long, or the model is one of vertex frames.
    [[nodiscard]] const BakedClip* baked(std::uint32_t clip) const;

private:
    struct Bakery;
    void choose_parts();
    void bind(Binding& binding, std::vector<std::uint32_t>& skin_rows);

    SharedModel model_;
    std::vector<SharedClip> clips_;
    LocalPose rest_;
    std::vector<Affine> rest_placements_;
    ModelData parts_;
    std::vector<Binding> bindings_;
    std::vector<std::uint32_t> fixtures_;
    std::vector<std::uint32_t> shapers_;
    std::vector<std::pair<const Skin*, std::uint32_t>> skins_;  ///< Those in use, and their places in a record.
    std::vector<std::vector<Range>> ranges_;
    std::vector<Bakery> bakeries_;
    DVec3 origin_{0};
    std::uint32_t record_size_ = 0;
};

/// The smallest sphere that holds both, where a negative radius means none.
[[nodiscard]] BoundingSphere merged(const BoundingSphere& a, const BoundingSphere& b);

}  // namespace dio
