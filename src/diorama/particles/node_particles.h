#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Particles that are whole nodes: clones of a master, as children with the tag "particle". One that dies is hidden,
/// and serves for a later birth. For more than a few thousand, use an Emitter.
struct NodeParticles {
    Node master{};          ///< Cloned with its materials and children, but not its behaviors. It may be hidden.
    float interval = 0.1F;  ///< Seconds between births; 0 for none but those of spawn().
    float life = 2;         ///< Seconds; 0 for as long as nobody calls recycle().
    int most = 1000;        ///< Alive at once; 100,000 at most. Further births are left out.

    static void describe(PropertyList<NodeParticles>& list);
};

[[nodiscard]] std::shared_ptr<Driver> make_driver(const NodeParticles& particles, const Driver* previous);

template <>
class Calls<NodeParticles> : public Node {
public:
    using Node::Node;
    /// A particle with the master's transform and material. No node if there is no master, or `most` are alive.
    Node spawn() const;
    /// Ends a particle's life. Does nothing for any other node.
    void recycle(Node particle) const;
    /// The oldest first.
    [[nodiscard]] std::vector<Node> living() const;
    /// These two are not saved. The second runs for each particle in each step, with seconds of its age and the step.
    void on_birth(std::function<void(Node particle)> prepare) const;
    void on_step(std::function<void(Node particle, float age, float seconds)> update) const;
};

}  // namespace dio
