#pragma once

#include <map>

#include "diorama/actor/pose_stream.h"

namespace dio {

/// Lets a stream take over the bones of an Actor, or turn the nodes below any other node by their names.
/// It is not saved with the scene.
struct LivePose {
    PoseStream stream{};
    std::vector<BoneMatch> bones{};  ///< From the stream's names, where the figure's differ.
    float smoothing = 0.04F;         ///< Seconds in which a bone makes two thirds of a move; 0 for none.
    float timeout = 1;               ///< Seconds of silence after which a bone fades back; 0 for never.
    float weight = 1;                ///< 0 to 1.

    /// What it keeps from step to step.
    struct Memory {
        struct Bone {
            BoneSample goal;
            BoneSample shown;
            float silence = 0;
        };
        struct Limb {
            Node node;
            Transform rest;
            Mat3 frame;  ///< Its parent's axes in the figure, at rest.
        };
        std::uint64_t mark = 0;
        std::map<std::string, Bone> bones;
        std::map<std::string, std::pair<float, float>> morphs;  ///< Each weight, and its silence.
        std::map<std::string, Limb> limbs;                      ///< By their names in lower case.
    } memory{};

    void update(Node& node, const Tick& tick);
};

/// An actor's pose as a tracker would give it, to be recorded or sent: all its bones, and the weight of each named
/// morph target. A bone that stands where it does at rest has no offset.
[[nodiscard]] PoseSample sample_pose(Ref<Actor> actor);

}  // namespace dio
