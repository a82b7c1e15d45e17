#pragma once

#include "diorama/mascot/pieces.h"

namespace dio::fox {

/// Each from 0 to 1.
struct Expression {
    float blink = 0;
    float smile = 0;
};

/// The eyes and the mouth, with the same vertices for any expression.
[[nodiscard]] Mesh face(const Expression& expression);
/// Without the face.
[[nodiscard]] Mesh head();
/// From the scarf down.
[[nodiscard]] Mesh body();
[[nodiscard]] Mesh blaster();

}  // namespace dio::fox
