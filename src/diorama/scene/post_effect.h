#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Replaces each pixel of the finished picture with what a shader's `vec4 effect(vec2 uv)` returns.
/// On a camera, it applies to that camera's pictures alone.
struct PostEffect {
    SharedShader shader{};
    Vec4 parameters{0};  ///< The shader's `parameters()`.
    Uniforms uniforms{};

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<PostEffect>& list);
};

}  // namespace dio
