#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// What a node keeps beside its properties in order to change with time. A type's `make_driver` makes a
/// new one for each change of the properties, and may take over what the previous one had, if there is one.
/// `properties` are always the node's own, which a driver may change in place within their ranges.
class Driver {
public:
    virtual ~Driver() = default;

    enum class Step : std::uint8_t { still, moved, ended };
    /// Runs before the behaviors, and must leave the scene alone. After Step::ended comes a call of end().
    virtual Step step(Object& properties, double seconds) = 0;
    /// May do all that a behavior may.
    virtual void end(Node& node) = 0;
    /// Runs before a picture or query if anything has changed, for those that set `follows`. It too must
    /// leave the scene alone.
    virtual void follow(Object& properties) = 0;
    /// Whether a step could change anything.
    [[nodiscard]] virtual bool is_moving(const Object& properties) const = 0;

    Parts parts;
    bool follows = false;
};

struct Driven {
    Driver& driver;
    Object& properties;
};

/// Throws unless the node has this type, which must have drivers. Good until the node's properties are set.
[[nodiscard]] Driven driven(Node node, const Type& type);
/// The same for a caller that will change them, so that the next picture shows it.
[[nodiscard]] Driven drive(Node node, const Type& type);

}  // namespace dio
