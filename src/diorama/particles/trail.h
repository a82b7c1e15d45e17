#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// A fading ribbon along the way that its node has come. Add it below whatever moves.
struct Trail {
    float life = 1;         ///< Seconds until a part of it is gone.
    float width = 0.2F;     ///< Meters.
    float taper = 1;        ///< The share of the width that it loses with age; 0 to 1.
    float spacing = 0.02F;  ///< Meters that the node must move for a new point.
    int points = 1024;      ///< The most that it keeps; 2 to 65,536.
    Vec3 across{0};         ///< The direction of its width in the node's space, as of a blade. Zero faces the camera.
    Color color = colors::white;       ///< Alpha is its opacity.
    std::optional<Color> end_color{};  ///< What that turns into with age.
    float brightness = 1;              ///< Multiplies the colors. Above 1, they bloom.
    float glow = 0;                    ///< From 0, which covers what is behind, to 1, which only adds to it.
    bool lit = false;
    bool emitting = true;  ///< False lets it fade where it is. Turning it on again starts a new ribbon.

    void settle(Node& node) const;
    static void describe(PropertyList<Trail>& list);
};

[[nodiscard]] SharedFigure make_figure(const Trail& trail);
[[nodiscard]] std::shared_ptr<Driver> make_driver(const Trail& trail, const Driver* previous);

template <>
class Calls<Trail> : public Node {
public:
    using Node::Node;
    /// Removes the ribbon, as after a jump.
    void clear() const;
};

}  // namespace dio
