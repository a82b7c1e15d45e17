#pragma once

#include <span>

#include "diorama/asset/mesh.h"
#include "diorama/core/function_ref.h"

/// These take valid, indexed lists of triangles.
namespace dio {

/// Calls `visit` for each pair of corners whose edges join the same two places in opposite directions.
void for_each_edge_pair(const Mesh& mesh, const FunctionRef<void(std::size_t corner, std::size_t other)>& visit);

/// Numbers from 0 that are joined into groups. Each group goes by its lowest.
class JoinedNumbers {
public:
    explicit JoinedNumbers(std::size_t count);

    [[nodiscard]] std::size_t group(std::size_t number);
    void join(std::size_t a, std::size_t b);

private:
    std::vector<std::size_t> lower_;
};

/// The triangles of a mesh, parted so that no surface lies back to back with another.
struct MeshSides {
    static constexpr std::uint32_t none = ~0U;

    explicit MeshSides(const Mesh& mesh);

    std::vector<std::uint32_t> front;   ///< Indices; those of one-sided surfaces too.
    std::vector<std::uint32_t> back;    ///< Indices.
    std::vector<std::uint32_t> behind;  ///< For each vertex of a front, that of its back, or `none`.
};

}  // namespace dio
