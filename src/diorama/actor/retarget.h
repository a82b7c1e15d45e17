#pragma once

#include "diorama/actor/actor.h"
#include "diorama/formats/model_data.h"

namespace dio {

struct Retargeted {
    std::vector<Clip> clips;
    std::vector<std::string> unmatched_bones;  ///< Those of the source that its clips move.
};

/// The clips of one valid model, made for another's skeleton, which keeps its bone lengths. Bones are paired by the
/// list, then by name, with no regard to letter case or to a prefix such as "rig:". Throws if none can be paired.
[[nodiscard]] Retargeted retarget(const ModelData& source, const ModelData& target,
                                  std::span<const BoneMatch> matches = {});

}  // namespace dio
