#pragma once

#include "diorama/formats/source.h"

/// Quake 3's models. A tag's node is turned so that another model stands rightly as its child.
namespace dio {

[[nodiscard]] ModelData read_md3(const Source& source);
/// The legs, torso and head that lie beside an animation.cfg, joined at their tags.
[[nodiscard]] ModelData read_md3_player(const Source& list);

}  // namespace dio
