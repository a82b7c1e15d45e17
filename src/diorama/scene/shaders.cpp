#include "diorama/scene/shaders.h"

#include <algorithm>

#include "diorama/render/frame.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/scene.h"

namespace dio {

void Shaders::apply(Node& node, Frame& frame) const {
    const Node root = node.scene().root();
    if (node != root && !node.is<Camera>()) {
        frame.restyle(node.handle(), passes, uniforms);
        return;
    }
    frame.restyle(root.handle(), passes);
    // The camera's win over the scene's, whichever was attached first.
    for (const Uniform& uniform : uniforms) {
        if (node != root || std::ranges::count(frame.contents().uniforms, uniform.name, &Uniform::name) == 0)
            frame.set_uniform(uniform);
    }
}

void Shaders::describe(PropertyList<Shaders>& list) {
    list.name("Shaders", "Adds passes and uniforms to the materials at and below its node.");
    list.add("passes", &Shaders::passes, "Further drawings of each mesh.");
    list.add("uniforms", &Shaders::uniforms, "Values for their shaders, by name.");
}

}  // namespace dio
