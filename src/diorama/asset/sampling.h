#pragma once

#include "diorama/asset/clip.h"

/// From clips to poses. The clips must be valid, and their tracks must name nodes of the pose.
namespace dio {

struct TargetWeight {
    std::uint32_t target;
    float weight;
};

/// Each node of a model in its parent's space, and the morph targets that shape its mesh.
struct LocalPose {
    std::vector<Transform> transforms;
    std::vector<std::vector<TargetWeight>> weights;  ///< Empty if the model has no morph targets.
};

/// A point in a clip. Before the first key and after the last, those keys hold.
struct Moment {
    float seconds = 0;
    /// The length of a loop whose last key leads back to its first, or 0.
    float wraps_at = 0;
};

/// Of a position or scale track, and of a rotation track.
[[nodiscard]] Vec3 vector_at(const Track& track, Moment moment);
[[nodiscard]] Quat rotation_at(const Track& track, Moment moment);
/// Adds `share` of what a track of weights or frames holds to a list.
void add_weights_at(const Track& track, Moment moment, float share, std::vector<TargetWeight>& weights);

/// Moves what the clip has tracks for `share` of the way to them. A mask that is not empty has a
/// further factor for each node. Either list of the pose may be empty, and then stays so.
void apply_clip(const Clip& clip, Moment moment, float share, std::span<const float> mask, LocalPose& pose);
/// Moves all of a pose `share` of the way to another of the same model.
void blend_poses(const LocalPose& other, float share, LocalPose& pose);

/// Spherical, the short way round.
[[nodiscard]] Quat blend_rotations(const Quat& from, const Quat& to, float share);

}  // namespace dio
