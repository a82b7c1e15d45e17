#pragma once

#include "diorama/scene/tween.h"

namespace dio {

/// The property of a node that a Tween names, read and written as keys. All its functions throw Error.
class TweenTarget {
public:
    TweenTarget(Node node, std::string_view path);

    [[nodiscard]] TweenKey get() const;
    /// Throws unless the property can have each key's value.
    void check(std::span<const TweenKey> keys) const;
    /// Throws unless the node's shape can be made with this key, once other properties have the given ones.
    void check_shape(const TweenKey& key, std::span<const std::pair<TweenTarget, TweenKey>> others) const;
    /// Gives a color of three numbers its alpha.
    void complete(TweenKey& key) const;
    /// Sets the key, or comes as near as limits that depend on other properties allow. Returns whether it got there.
    [[nodiscard]] bool approach(const TweenKey& key) const;
    /// Numbers are brought into the property's range first, since some curves overshoot.
    void set(TweenKey key) const;

private:
    [[nodiscard]] std::unique_ptr<Object> copy_owner() const;

    Node node_;
    const PropertyTable* table_;
    std::vector<const Property*> path_;  ///< A property of the table, then a field of that, and so on.
};

}  // namespace dio
