#pragma once

#include "diorama/plants/grass.h"
#include "diorama/plants/impostor.h"
#include "diorama/plants/l_system.h"
#include "diorama/plants/level_of_detail.h"
#include "diorama/plants/scatter.h"
#include "diorama/plants/tree.h"

namespace dio {

/// Linking Diorama::plants calls it.
void register_plants();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
