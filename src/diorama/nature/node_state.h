#pragma once

#include "diorama/scene/driver.h"

namespace dio::nature {

/// What a node has made of its properties. As a driver it is offered the one before it, to take over what is costly.
class State : public Driver {
public:
    Step step(Object& /*properties*/, double /*seconds*/) override { return Step::still; }
    void end(Node& /*node*/) override {}
    void follow(Object& /*properties*/) override {}
    [[nodiscard]] bool is_moving(const Object& /*properties*/) const override { return animated; }
    [[nodiscard]] double duration_factor(const Object& /*properties*/, const Clip& /*clip*/) const override {
        return 1;
    }

    bool animated = false;  ///< Its picture changes with the scene's time.
};

template <class Own, class T>
[[nodiscard]] Own& state_of(Node node) {
    return static_cast<Own&>(driven(node, type_of<T>()).driver);
}

/// Takes the world's directions to the node's, whatever its scale.
[[nodiscard]] inline Mat3 turn_into(Node node) {
    const Mat3 basis = node.world_transform().basis;
    return transpose(
        Mat3(normalize_or(basis[0], {1, 0, 0}), normalize_or(basis[1], {0, 1, 0}), normalize_or(basis[2], {0, 0, 1})));
}

}  // namespace dio::nature
