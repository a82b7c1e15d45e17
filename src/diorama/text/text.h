#pragma once

#include "diorama/text/flat_text.h"
#include "diorama/text/hud.h"
#include "diorama/text/space_text.h"

namespace dio {

/// Linking the module calls it. No font is opened until some text needs it.
void register_text();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
