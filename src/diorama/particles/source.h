#pragma once

#include "diorama/particles/layer.h"
#include "diorama/scene/driver.h"
#include "diorama/scene/figure.h"

namespace dio::particles {

inline constexpr Range shares{.at_least = 0, .at_most = 1};
inline constexpr Range amounts{.at_least = 0, .at_most = 1e6};
inline constexpr Range lengths{.above = 0, .at_most = 1e6};
inline constexpr Range vectors{.at_least = -1e6, .at_most = 1e6};
inline constexpr Range ratios{.at_least = 0.001, .at_most = 1000};
inline constexpr Range lives{.at_least = 0.001, .at_most = 3600};

/// A driver whose steps need its node.
class NodeDriver : public Driver {
public:
    Step step(Object& properties, double seconds) final {
        seconds_ = seconds;
        return is_moving(properties) ? Step::ended : Step::still;
    }
    void end(Node& node) final { advance(node, seconds_); }
    void follow(Object& /*properties*/) final {}
    [[nodiscard]] double duration_factor(const Object& /*properties*/, const Clip& /*clip*/) const final { return 1; }

private:
    virtual void advance(Node& node, double seconds) = 0;

    double seconds_ = 0;
};

/// The driver of a node that is drawn as layers.
class Source : public NodeDriver {
public:
    /// `placement` is the node's, or that of a proxy of it. `shift` leads from the node to that.
    virtual void add_layers(Frame& frame, const Affine& placement, const DVec3& shift,
                            std::vector<Layer>& layers) const = 0;
};

/// The figure of such a node. Views frame the box, and rays pass through it.
[[nodiscard]] SharedFigure source_figure(const Aabb& box);
/// Shows the node's figure its source; for the `settle` hook.
void settle_source(Node node);

template <class Kind>
[[nodiscard]] Kind& driver_of(Node node, const Type& type) {
    return static_cast<Kind&>(driven(node, type).driver);
}

}  // namespace dio::particles
