#include "diorama/mascot/mascot.h"

#include "diorama/mascot/clips.h"
#include "diorama/mascot/parts.h"
#include "diorama/shapes/mesh_editing.h"

namespace dio {
namespace fox {
namespace {

MorphTarget target_of(std::string name, const Mesh& plain, Mesh changed) {
    for (std::size_t at = 0; at < changed.positions.size(); ++at) {
        changed.positions[at] -= plain.positions[at];
        changed.normals[at] -= plain.normals[at];
    }
    changed.positions.resize(plain.positions.size(), Vec3(0));
    changed.normals.resize(plain.positions.size(), Vec3(0));
    return {std::move(name), std::move(changed.positions), std::move(changed.normals)};
}

ModelData whole_fox() {
    Mesh mesh = face({});
    append(mesh, head());
    append(mesh, body());
    mesh.targets = {target_of("blink", mesh, face({.blink = 1})), target_of("smile", mesh, face({.smile = 1}))};

    const SharedMesh shared = std::move(mesh);
    ModelData model;
    const std::uint32_t skin = add_bones(model);
    const std::uint32_t material = model.add(painted_material());
    model.clips = clips(model.add({.name = "mascot", .mesh = shared, .material = material, .skin = skin}));
    return model;
}

ModelData whole_blaster() {
    const SharedMesh shared = blaster();
    ModelData model;
    const std::uint32_t material = model.add(painted_material());
    model.add({.name = "blaster", .mesh = shared, .material = material});
    return model;
}

}  // namespace
}  // namespace fox

SharedModel mascot() {
    static const SharedModel model = std::make_shared<const ModelData>(fox::whole_fox());
    return model;
}

SharedModel mascot_blaster() {
    static const SharedModel model = std::make_shared<const ModelData>(fox::whole_blaster());
    return model;
}

}  // namespace dio
