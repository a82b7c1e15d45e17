#include "diorama/mascot/mascot.h"

#include "diorama/actor/rigging.h"
#include "diorama/mascot/clips.h"
#include "diorama/mascot/parts.h"
#include "diorama/shapes/mesh_editing.h"

namespace dio {
namespace fox {
namespace {

ModelData whole_fox() {
    Mesh faceless = head();
    append(faceless, body());
    const auto with_face = [&](const Expression& expression) {
        Mesh mesh = face(expression);
        append(mesh, faceless);
        return mesh;
    };
    Mesh mesh = with_face({});
    mesh.targets = {morph_target("blink", mesh, with_face({.blink = 1})),
                    morph_target("smile", mesh, with_face({.smile = 1}))};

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
