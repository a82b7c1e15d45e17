#pragma once

#include "diorama/formats/model_data.h"

namespace dio {

/// A mesh as it lies in the model, for formats that have no transforms.
struct FlatSurface {
    const ModelNode& node;
    Mesh mesh;  ///< Turned and scaled. Its positions count from `origin`.
    DVec3 origin;

    [[nodiscard]] DVec3 position(std::size_t vertex) const { return origin + DVec3(mesh.positions[vertex]); }
};

/// Visits each node that has a mesh. Throws if there is none.
void for_each_flat_surface(const ModelData& model, const FunctionRef<void(const FlatSurface&)>& visit);

/// Whether the model is so far from zero for its size that its positions need doubles.
[[nodiscard]] bool needs_doubles(const ModelData& model);

/// Appends " x y z", each in the fewest digits that read back as the same float or double.
void append_position(std::string& text, const DVec3& position, bool doubles);

}  // namespace dio
