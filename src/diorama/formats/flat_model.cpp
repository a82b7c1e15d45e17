#include "diorama/formats/flat_model.h"

#include <fmt/compile.h>

#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/posing.h"

namespace dio {
namespace {

bool has_vertices(const ModelNode& node) { return node.mesh && !node.mesh->box().empty(); }

}  // namespace

void for_each_flat_surface(const ModelData& model, const FunctionRef<void(const FlatSurface&)>& visit) {
    if (std::ranges::none_of(model.nodes, has_vertices))
        fail("there is no mesh to save, and this format holds nothing else");
    const LocalPose rest = rest_pose(model);
    const std::vector<Affine> placements = model.placements();
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        if (!has_vertices(node)) continue;
        const auto [mesh, placement] = posed_mesh(model, index, rest, placements);
        FlatSurface surface{node, mesh->data(), placement.origin};
        if (placement.basis != Mat3(1)) transform(surface.mesh, {.basis = placement.basis});
        visit(surface);
    }
}

bool needs_doubles(const ModelData& model) {
    const std::vector<Affine> placements = model.placements();
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        if (has_vertices(node) && origin_for(transformed(node.mesh->box(), placements[index])) != DVec3(0)) return true;
    }
    return false;
}

void append_position(std::string& text, const DVec3& position, bool doubles) {
    std::array<char, 96> buffer{};
    const Vec3 narrow = position;
    text.append(buffer.data(),
                doubles ? fmt::format_to(buffer.data(), FMT_COMPILE(" {} {} {}"), position.x, position.y, position.z)
                        : fmt::format_to(buffer.data(), FMT_COMPILE(" {} {} {}"), narrow.x, narrow.y, narrow.z));
}

}  // namespace dio
