#pragma once

#include "diorama/actor/actor.h"
#include "diorama/actor/aiming.h"
#include "diorama/actor/follow_bone.h"
#include "diorama/actor/follow_path.h"
#include "diorama/actor/live_pose.h"
#include "diorama/actor/rigging.h"
#include "diorama/actor/show_bones.h"

namespace dio {

/// Linking Diorama::actor calls it.
void register_actors();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
