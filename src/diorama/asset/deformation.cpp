#include "diorama/asset/deformation.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

void add_offsets(std::span<const Vec3> offsets, float weight, std::span<Vec3> values) {
    for (std::size_t at = 0; at < std::min(offsets.size(), values.size()); ++at) values[at] += offsets[at] * weight;
}

Affine blend_joints(const Influences& influences, std::span<const Affine> joints) {
    Affine sum{Mat3(0), DVec3(0)};
    for (std::size_t at = 0; at < most_influences && influences.weights[at] > 0; ++at) {
        const Affine& joint = joints[influences.joints[at]];
        sum.basis += joint.basis * influences.weights[at];
        sum.origin += joint.origin * double{influences.weights[at]};
    }
    return sum;
}

}  // namespace

Mesh deformed(const Mesh& mesh, std::span<const TargetWeight> weights, std::span<const Affine> joints, bool mirrored) {
    Mesh result{mesh.positions,  mesh.normals, mesh.colors,   mesh.uvs,   mesh.second_uvs, mesh.tangents,
                mesh.attributes, mesh.indices, mesh.topology, mesh.usage, mesh.facing};
    for (const auto& [target, weight] : weights) {
        if (target >= mesh.targets.size()) continue;
        add_offsets(mesh.targets[target].positions, weight, result.positions);
        add_offsets(mesh.targets[target].normals, weight, result.normals);
    }
    for (std::size_t at = 0; at < mesh.influences.size() && !joints.empty(); ++at) {
        const Affine affine = blend_joints(mesh.influences[at], joints);
        result.positions[at] = affine.apply(result.positions[at]);
        if (!result.normals.empty()) result.normals[at] = affine.normal_basis() * result.normals[at];
        if (result.tangents.empty()) continue;
        Vec4& tangent = result.tangents[at];
        tangent = {normalize_or(affine.basis * Vec3(tangent), Vec3(tangent)), tangent.w};
    }
    // A wild pose may overflow, and a mesh must be finite.
    for (Vec3& position : result.positions) position = is_finite(position) ? position : Vec3(0);
    for (Vec3& normal : result.normals) normal = normalize_or(mirrored ? -normal : normal, {0, 1, 0});
    if (mirrored) flip(result);
    return result;
}

void add_influences(const Influences& source, float share, Influences& sum) {
    for (std::size_t at = 0; at < most_influences; ++at) sum.add(source.joints[at], source.weights[at] * share);
}

void check_target_count(std::size_t targets, std::size_t vertices) {
    constexpr std::size_t most_targets = 65535;
    constexpr std::size_t most_in_all = std::size_t{1} << 25U;
    if (targets > most_targets || targets * vertices > most_in_all)
        fail("it has {} morph targets of {} vertices; the limits are {} targets, and {} vertices in all", targets,
             vertices, most_targets, most_in_all);
}

}  // namespace dio
