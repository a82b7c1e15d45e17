#pragma once

#include "diorama/asset/material.h"
#include "diorama/scene/type.h"

namespace dio {

/// A Cube with a material for each side. The sides are its parts, named as these fields are.
struct PaintedCube {
    Vec3 size{1};       ///< Meters along X, Y and Z; above zero.
    Material front{};   ///< Toward +Z.
    Material back{};    ///< Toward -Z.
    Material right{};   ///< Toward +X.
    Material left{};    ///< Toward -X.
    Material top{};     ///< Toward +Y.
    Material bottom{};  ///< Toward -Y.

    static void describe(PropertyList<PaintedCube>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Parts make_parts(const PaintedCube& cube);

}  // namespace dio
