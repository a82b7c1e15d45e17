#pragma once

#include "diorama/actor/pose_stream.h"

namespace dio {

/// What an OSC message or bundle says of a pose. Anything else in it, or anything malformed, is passed over.
[[nodiscard]] PoseSample read_osc_poses(std::span<char> packet);
/// Bundles that each fit an Ethernet frame.
[[nodiscard]] std::vector<std::string> write_osc_poses(const PoseSample& sample);

}  // namespace dio
