#pragma once

#include "diorama/formats/model_data.h"
#include "diorama/scene/node.h"

namespace dio {

/// The meshes, lights and cameras of a node and the visible nodes below it, ready for save_model().
[[nodiscard]] ModelData to_model(Node top);

}  // namespace dio
