#include "diorama/render/scenery.h"

#include <algorithm>
#include <ranges>

namespace dio {
namespace {

Material with_restyling(Material material, const FrameContents::Restyling& restyling) {
    const std::size_t room = most_shader_passes - material.passes.size();
    std::ranges::copy(restyling.passes | std::views::take(room), std::back_inserter(material.passes));
    for (const Uniform& uniform : restyling.uniforms) {
        const std::string_view word = std::string_view(uniform.name).substr(0, uniform.name.find_first_of("[."));
        if (material.shader && material.shader->mentions(word)) set_uniform(material.uniforms, uniform);
        for (ShaderPass& pass : material.passes) {
            if (pass.shader && pass.shader->mentions(word)) set_uniform(pass.uniforms, uniform);
        }
    }
    return material;
}

}  // namespace

bool Selection::shows(const World& world, NodeId node) const {
    for (; node != root_node && node != only; node = world.hierarchy().parent(node)) {
        if (std::ranges::count(hidden, node) > 0) return false;
    }
    return node == only;
}

void Scenery::Held::release(Looks& looks) {
    for (const MeshId mesh : meshes) looks.release_mesh(mesh);
    for (const MaterialId material : materials) looks.release_material(material);
    meshes.clear();
    materials.clear();
}

void Scenery::release(World& world) {
    held_.release(world.looks());
    retiring_.release(world.looks());
}

void Scenery::build(World& world, const Frame& frame, const FunctionRef<NodeId(NodeHandle)>& find) {
    Looks& looks = world.looks();
    retiring_.release(looks);
    std::swap(held_, retiring_);
    loose_.clear();
    restylings_.clear();
    restyled_.clear();

    const FrameContents& contents = frame.contents();
    for (const FrameContents::Restyling& restyling : contents.restylings)
        restylings_.emplace(find(restyling.top), &restyling);
    std::size_t at = 0;
    for (std::uint32_t group = 0; group < contents.geometry.size(); ++group) {
        const FrameContents::Geometry& geometry = contents.geometry[group];
        const MaterialId material = held_.materials.emplace_back(looks.add_material(geometry.material));
        const MeshId mesh = held_.meshes.emplace_back(looks.add_mesh(geometry.mesh));
        const MeshEntry& entry = looks.mesh(mesh);
        for (; at < geometry.end_copy; ++at) {
            const Copy& copy = contents.copies[at];
            if (copy.node >= world.id_limit()) continue;
            if (!selection.is_all() && !selection.shows(world, copy.node)) continue;
            loose_.push_back({&copy,
                              {copy.placement.apply(entry.center), copy.placement.largest_stretch() * entry.radius},
                              mesh,
                              material,
                              group});
        }
    }
    if (restylings_.empty()) retiring_.release(looks);
}

void Scenery::find(const World& world, FrustumPlanes frustum, LayerMask layers, Choice& found) const {
    for (PlaneEquation& plane : frustum) plane.offset += world.looks().largest_margin();
    world.index().find(frustum, found.nodes);
    if (layers != all_layers || !selection.is_all()) {
        const auto dropped = std::ranges::remove_if(found.nodes, [&](NodeId node) {
            return (world.drawable(node).effective.layers & layers) == 0 ||
                   (!selection.is_all() && !selection.shows(world, node));
        });
        found.nodes.resize(found.nodes.size() - dropped.size());
    }
    found.loose.clear();
    for (std::uint32_t at = 0; at < loose_.size(); ++at) {
        const bool culled = world.drawable(loose_[at].copy->node).effective.culling == Culling::on;
        if (!culled || overlaps(loose_[at].sphere, frustum)) found.loose.push_back(at);
    }
}

MaterialId Scenery::restyled(World& world, NodeId node, MaterialId material) {
    chain_.clear();
    for (NodeId above = node; above != no_node; above = world.hierarchy().parent(above)) {
        const auto [first, end] = restylings_.equal_range(above);
        for (auto entry = end; entry != first;) {
            const FrameContents::Restyling* restyling = (--entry)->second;
            if (above == node || restyling->reach == RestyleReach::subtree) chain_.push_back(restyling);
        }
    }
    // From the top down, so that the nearest node's uniforms win.
    for (const FrameContents::Restyling* restyling : chain_ | std::views::reverse) {
        auto known = restyled_.find({restyling, material});
        if (known == restyled_.end()) {
            const MaterialId made =
                world.looks().add_material(with_restyling(world.looks().material(material), *restyling));
            known = restyled_.emplace(std::pair(restyling, material), held_.materials.emplace_back(made)).first;
        }
        material = known->second;
    }
    return material;
}

}  // namespace dio
