#include "diorama/scene/scene_export.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

ModelCamera to_model_camera(const Camera& camera) {
    const Lens lens = make_lens(camera, {}, {1280, 720});
    const float half = lens.half_size.y;
    const bool unlimited = camera.far_plane == Camera{}.far_plane || lens.far_plane == infinity;
    return {lens.orthographic, lens.orthographic ? camera.fov : degrees(2 * std::atan(half)), 2 * half,
            camera.near_plane, unlimited && !lens.orthographic ? 0 : camera.far_plane};
}

Material with_adjusted_images(Material material) {
    for (const auto member : material_textures) {
        Texture& texture = material.*member;
        if (!texture.usable() || texture.adjustments == Adjustments{}) continue;
        texture.image = share(adjusted(texture.image->image, std::exchange(texture.adjustments, {})));
    }
    return material;
}

/// Model formats know no shear, so that of a copy goes into its vertices.
void place_copy(ModelNode& node, const Affine& affine) {
    node.transform = is_sheared(affine) ? Transform{.position = affine.origin} : decompose(affine);
    if (!is_sheared(affine)) return;
    Mesh mesh = node.mesh->data();
    transform(mesh, {affine.basis});
    node.mesh = std::move(mesh);
}

}  // namespace

ModelData to_model(Node top) {
    const auto [scene, first] = locate(top);
    scene.update();
    const World& world = scene.world;
    ModelData model;
    std::vector<std::uint32_t> places(world.id_limit(), no_index);
    std::map<MaterialId, std::uint32_t> materials{{default_material, no_index}};
    for (NodeId id = first; id != no_node;) {
        const Drawable& drawable = world.drawable(id);
        const bool shown = drawable.own.visible || id == first;
        if (shown && id != root_node) {
            ModelNode node{scene.extras(id).name, places[world.hierarchy().parent(id)], world.transform(id),
                           world.looks().mesh(drawable.mesh).mesh};
            const Content& content = scene.content(id);
            if (node.mesh) {
                if (!materials.contains(drawable.material))
                    materials[drawable.material] =
                        model.add(with_adjusted_images(world.looks().material(drawable.material)));
                node.material = materials[drawable.material];
                if (scene.is_copy(id)) place_copy(node, world.local_affine(id));
            } else if (content.type == &type_of<Light>()) {
                node.light = static_cast<std::uint32_t>(model.lights.size());
                model.lights.push_back(unbox<Light>(*content.value));
            } else if (content.type == &type_of<Camera>()) {
                node.camera = static_cast<std::uint32_t>(model.cameras.size());
                model.cameras.push_back(to_model_camera(unbox<Camera>(*content.value)));
            }
            // A model that only holds its parts adds no level, so that converting a file keeps its tree.
            const bool bare =
                scene.extras(id).parts.model && !node.mesh && node.name.empty() && node.transform == Transform{};
            places[id] = bare ? node.parent : model.add(std::move(node));
        }
        id = world.hierarchy().next_in_walk(id, first, shown);
    }
    return model;
}

}  // namespace dio
