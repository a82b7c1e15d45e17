#include "diorama/scene/type.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/background_color.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/group.h"
#include "diorama/scene/lines.h"
#include "diorama/scene/model.h"
#include "diorama/scene/navigation.h"
#include "diorama/scene/navigator.h"
#include "diorama/scene/post_effect.h"
#include "diorama/scene/proxy.h"
#include "diorama/scene/scene_file.h"
#include "diorama/scene/section_plane.h"
#include "diorama/scene/shaders.h"
#include "diorama/scene/spin.h"
#include "diorama/scene/sprite.h"
#include "diorama/scene/tween.h"

namespace dio {
namespace {

std::vector<const Type*>& types() {
    static const Type material{.kind = TypeKind::material, .properties = &properties_of<Material>()};
    static std::vector<const Type*> known{&type_of<Group>(),
                                          &type_of<Geometry>(),
                                          &type_of<Model>(),
                                          &type_of<Camera>(),
                                          &type_of<Light>(),
                                          &type_of<Proxy>(),
                                          &type_of<Instances>(),
                                          &type_of<Spin>(),
                                          &type_of<Orbit>(),
                                          &type_of<Fly>(),
                                          &type_of<Navigator>(),
                                          &type_of<Flight>(),
                                          &type_of<Tween>(),
                                          &type_of<PostEffect>(),
                                          &type_of<Shaders>(),
                                          &type_of<Sprite>(),
                                          &type_of<Points>(),
                                          &type_of<Lines>(),
                                          &type_of<SectionPlane>(),
                                          &type_of<AnimatedSprite>(),
                                          &type_of<MaterialCycle>(),
                                          &type_of<BackgroundColor>(),
                                          &material};
    return known;
}

}  // namespace

void register_type(const Type& type) {
    if (type.name().empty()) fail("register_type: the type's describe function gives it no name");
    if (const Type* known = find_type(type.name())) {
        if (known != &type) fail("register_type: another type is already named {}", known->name());
        return;
    }
    for (const auto& property : type.properties->properties) {
        if (is_reserved_key(property->name(), type.kind)) {
            fail("{}.{}: scene files use this name themselves; choose another", type.name(), property->name());
        }
    }
    types().push_back(&type);
}

std::span<const Type* const> registered_types() { return types(); }

const Type* find_type(std::string_view name) {
    const auto found =
        std::ranges::find_if(types(), [&](const Type* type) { return same_ignoring_case(type->name(), name); });
    return found == types().end() ? nullptr : *found;
}

}  // namespace dio
