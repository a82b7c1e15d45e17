#include "diorama/shapes/booleans.h"

#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/patchwork.h"
#include "diorama/shapes/shards.h"
#include "diorama/shapes/vertex_mixing.h"

namespace dio {
namespace {

/// Which pieces of each surface an operation keeps. Where the two coincide, only the first's can stay.
struct BooleanRule {
    std::string_view name;
    ShardPlace first;
    ShardPlace shared;
    ShardPlace second;
    bool flips_second = false;
};

void check_solid(const Mesh& mesh, double tolerance, std::string_view tool, std::string_view which) {
    Patchwork surface(tolerance);
    for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        surface.add(std::array<DVec3, 3>{a, b, c}, index);
    }
    if (const std::size_t open = surface.sew(); open > 0)
        fail("{}: the {} mesh is not closed: {} edges have a face on one side only", tool, which, open);
    if (signed_volume(mesh) < -tolerance * surface_area(mesh)) fail("{}: the {} mesh is inside out", tool, which);
}

Mesh combine_solids(Mesh first, Mesh second, const BooleanRule& rule) {
    float largest = std::numeric_limits<float>::min();
    for (Mesh* mesh : {&first, &second}) {
        make_triangle_list(*mesh, rule.name);
        for (const Vec3& at : mesh->positions)
            largest = std::max({largest, std::abs(at.x), std::abs(at.y), std::abs(at.z)});
    }
    // A few times the rounding error of a float, which is all that a turned face is flat to.
    const double tolerance = largest * 5e-7;
    check_solid(first, tolerance, rule.name, "first");
    check_solid(second, tolerance, rule.name, "second");

    const SolidCutter first_cutter(first, tolerance);
    const SolidCutter second_cutter(second, tolerance);
    Mesh both = second;
    if (rule.flips_second) flip(both);
    both = merge(std::array{first, std::move(both)});

    std::vector<std::vector<Shard>> kept(both.triangle_count());
    parallel_each(kept.size(), 256, [&](std::size_t index) {
        const bool of_first = index < first.triangle_count();
        kept[index] = (of_first ? second_cutter : first_cutter).cut(both.triangle(index));
        std::erase_if(kept[index], [&](const Shard& shard) {
            return of_first ? shard.place != rule.first && shard.place != rule.shared : shard.place != rule.second;
        });
    });
    Patchwork surface(tolerance);
    for (std::uint32_t index = 0; index < kept.size(); ++index) {
        for (const Shard& shard : kept[index]) surface.add(shard.corners, index);
    }
    if (surface.sew() > 0) surface.close_gaps();
    return surface.to_mesh(std::move(both));
}

}  // namespace

Mesh unite(const Mesh& first, const Mesh& second) {
    return combine_solids(first, second, {"unite", ShardPlace::outside, ShardPlace::along, ShardPlace::outside});
}

Mesh subtract(const Mesh& first, const Mesh& second) {
    return combine_solids(first, second,
                          {"subtract", ShardPlace::outside, ShardPlace::against, ShardPlace::inside, true});
}

Mesh intersect(const Mesh& first, const Mesh& second) {
    return combine_solids(first, second, {"intersect", ShardPlace::inside, ShardPlace::along, ShardPlace::inside});
}

}  // namespace dio
