#pragma once

#include "diorama/particles/emitter.h"
#include "diorama/particles/fire.h"
#include "diorama/particles/lightning.h"
#include "diorama/particles/node_particles.h"
#include "diorama/particles/trail.h"

namespace dio {

/// Linking Diorama::particles calls it.
void register_particles();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
