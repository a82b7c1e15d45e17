#pragma once

#include "diorama/asset/clip.h"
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
    /// For those that set `follows`: runs after all drivers have stepped, and before a picture or query if anything has
    /// changed. It too must leave the scene alone.
    virtual void follow(Object& properties) = 0;
    /// Whether a step could change anything.
    [[nodiscard]] virtual bool is_moving(const Object& properties) const = 0;
    /// How many times as long as its file says a clip of its rig lasts, for exports.
    [[nodiscard]] virtual double duration_factor(const Object& properties, const Clip& clip) const = 0;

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

/// A `settle` hook calls this if it keeps its node on a node of another's rig, so that an export puts it there.
void report_ride(Node rider, Node owner, std::uint32_t rig_node);

}  // namespace dio
