#pragma once

#include "diorama/core/function_ref.h"
#include "diorama/scene/type.h"

namespace dio {

using Heights = std::vector<std::vector<float>>;

/// The default surface: rings around a peak.
[[nodiscard]] Heights ripple_heights();

/// The graph of z = f(x, y), stood upright: x runs along X, y along -Z, and z along Y.
struct HeightField {
    /// Rows from low y to high, each from low x to high, 2 to 2048 each way.
    Heights heights = ripple_heights();
    Vec2 min{-0.5F};  ///< The lowest x and y.
    Vec2 max{0.5F};   ///< The highest x and y.
    /// From the lowest height to the highest; they multiply the material's.
    std::vector<Color> colors{rgb(0x2B5FD9), rgb(0x2EC4B6), rgb(0xFFD23F), rgb(0xEE4266)};
    bool two_sided = true;  ///< Give it an underside.

    static void describe(PropertyList<HeightField>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const HeightField& field);

/// Samples a function at `samples` places each way, 2 to 2048.
[[nodiscard]] HeightField graph_of(const FunctionRef<float(float x, float y)>& function, const Vec2& min,
                                   const Vec2& max, int samples = 65);

}  // namespace dio
