#include "diorama/actor/rigging.h"

#include <algorithm>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

struct BoneSegment {
    std::uint32_t joint;
    Vec3 start;
    Vec3 way;
    float reach;  ///< In multiples of `way`.

    [[nodiscard]] float distance_squared_to(const Vec3& point) const {
        const float along = way == Vec3(0) ? 0 : std::clamp(dot(point - start, way) / dot(way, way), 0.0F, reach);
        return distance_squared(point, start + way * along);
    }
};

std::vector<std::uint32_t> parents_of(std::span<const Joint> joints) {
    if (joints.empty() || joints.size() > most_joints) fail("a skeleton needs from 1 to {} joints", most_joints);
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    std::vector<std::uint32_t> parents;
    for (const auto& [name, parent, position] : joints) {
        const auto found = parent.empty() ? numbers.end() : numbers.find(parent);
        if (!parent.empty() && found == numbers.end())
            fail("joint {}: its parent {} is not before it", in_quotes(name), in_quotes(parent));
        if (!is_finite(position)) fail("joint {}: its position is not finite", in_quotes(name));
        parents.push_back(parent.empty() ? no_index : found->second);
        numbers.emplace(name, parents.size() - 1);
    }
    return parents;
}

std::vector<BoneSegment> segments_of(std::span<const Joint> joints) {
    const std::vector<std::uint32_t> parents = parents_of(joints);
    std::vector<BoneSegment> segments;
    std::vector<bool> has_children(joints.size());
    for (auto joint = static_cast<std::uint32_t>(joints.size()); joint-- > 0;) {
        const std::uint32_t parent = parents[joint];
        const Vec3 way = parent == no_index ? Vec3(0) : joints[joint].position - joints[parent].position;
        if (!has_children[joint]) segments.push_back({joint, joints[joint].position, way, 2});
        if (parent == no_index) continue;
        segments.push_back({parent, joints[parent].position, way, 1});
        has_children[parent] = true;
    }
    return segments;
}

}  // namespace

void bind_to_bones(Mesh& mesh, std::span<const Joint> joints, float softness) {
    or_throw(validate(mesh));
    if (!(softness >= 0 && std::isfinite(softness)))
        fail("bind_to_bones: the softness must be 0 or more, not {}", softness);
    const std::vector<BoneSegment> segments = segments_of(joints);
    mesh.influences.assign(mesh.positions.size(), {});
    parallel_for(mesh.positions.size(), 2048, [&](std::size_t first, std::size_t end) {
        std::vector<float> squares(joints.size());
        for (std::size_t vertex = first; vertex < end; ++vertex) {
            std::ranges::fill(squares, std::numeric_limits<float>::max());
            for (const BoneSegment& segment : segments)
                squares[segment.joint] =
                    std::min(squares[segment.joint], segment.distance_squared_to(mesh.positions[vertex]));
            const float nearest = std::ranges::min(squares);
            Influences& influences = mesh.influences[vertex];
            for (std::size_t joint = 0; joint < squares.size(); ++joint) {
                // By Pythagoras this is how far along the limb the vertex lies past the joint, however thick that is.
                const float past = std::sqrt(squares[joint] - nearest);
                const float share = past == 0 ? 1 : std::max(1 - past / std::max(softness, 1e-30F), 0.0F);
                influences.add(joint, share * share / (2 - share * share));
            }
            std::fill(influences.weights.begin() + 4, influences.weights.end(), 0.0F);
            influences.normalize();
        }
    });
}

std::uint32_t add_skeleton(ModelData& model, std::span<const Joint> joints) {
    const std::vector<std::uint32_t> parents = parents_of(joints);
    std::vector<std::uint32_t> nodes;
    for (std::size_t at = 0; at < joints.size(); ++at) {
        const bool top = parents[at] == no_index;
        nodes.push_back(
            model.add({.name = joints[at].name,
                       .parent = top ? no_index : nodes[parents[at]],
                       .transform = {joints[at].position - (top ? Vec3(0) : joints[parents[at]].position)}}));
    }
    return model.add_skin(std::move(nodes));
}

SharedModel rigged_model(Mesh mesh, const std::vector<Joint>& joints, const Material& material, float softness) {
    if (mesh.influences.empty()) bind_to_bones(mesh, joints, softness);
    const SharedMesh shared = std::move(mesh);
    auto model = std::make_shared<ModelData>();
    const std::uint32_t skin = add_skeleton(*model, joints);
    const std::uint32_t paint = model->add(material);
    model->add({.mesh = shared, .material = paint, .skin = skin});
    return model;
}

std::uint32_t node_named(const ModelData& model, std::string_view name) {
    const auto found = std::ranges::find(model.nodes, name, &ModelNode::name);
    if (found == model.nodes.end()) fail("the model has no node {}", in_quotes(name));
    return static_cast<std::uint32_t>(found - model.nodes.begin());
}

MorphTarget morph_target(std::string name, const Mesh& mesh, const Mesh& shape) {
    if (shape.positions.size() != mesh.positions.size()) {
        fail("morph target {}: it has {} vertices, and its mesh has {}", in_quotes(name), shape.positions.size(),
             mesh.positions.size());
    }
    MorphTarget target{std::move(name)};
    std::ranges::transform(shape.positions, mesh.positions, std::back_inserter(target.positions), std::minus());
    std::ranges::transform(shape.normals, mesh.normals, std::back_inserter(target.normals), std::minus());
    return target;
}

}  // namespace dio
