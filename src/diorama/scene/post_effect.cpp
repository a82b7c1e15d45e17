#include "diorama/scene/post_effect.h"

#include "diorama/render/frame.h"

namespace dio {

void PostEffect::apply(Node& /*node*/, Frame& frame) const { frame.post_process(shader, parameters, uniforms); }

void PostEffect::describe(PropertyList<PostEffect>& list) {
    list.name("PostEffect", "Runs a shader over the finished picture.");
    list.add("shader", &PostEffect::shader, "GLSL that defines vec4 effect(vec2 uv).");
    list.add("parameters", &PostEffect::parameters, "The shader's parameters().");
    list.add("uniforms", &PostEffect::uniforms, "Values for the shader, by name.");
}

}  // namespace dio
