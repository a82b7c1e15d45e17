#pragma once

#include "diorama/core/scoped_value.h"
#include "diorama/scene/node.h"

namespace dio {

struct Attachment {
    const Type* type = nullptr;  ///< Null if a scene file named a type that is not registered.
    TypeKind kind = TypeKind::behavior;
    std::unique_ptr<Object> value{};
    Node node{};
    Value::Record unknown{};  ///< What a scene file said of it and the engine does not know.
    bool detached = false;
};

/// The behaviors and effects of one scene, in the order in which they run. Detached ones stay in
/// the lists, and alive, until no callback is under way.
class Attachments {
public:
    void add(const std::shared_ptr<Attachment>& attachment);
    void detach(Attachment& attachment);
    /// Destroys the detached ones once they are many. Their destructors may use the scene.
    void tidy();
    void detach_all();

    [[nodiscard]] bool has_behaviors() const { return !behaviors_.empty(); }
    [[nodiscard]] bool has_effects() const { return !effects_.empty(); }

    /// Each calls `visit(attachment)` for those that were there when it began.
    template <class Visit>
    void for_each_behavior(const Visit& visit) {
        for_each(behaviors_, visit);
    }
    template <class Visit>
    void for_each_effect(const Visit& visit) {
        for_each(effects_, visit);
    }
    template <class Visit>
    void for_each_settler(const Visit& visit) {
        for_each(settlers_, visit);
    }

private:
    using List = std::vector<std::shared_ptr<Attachment>>;

    template <class Visit>
    void for_each(const List& list, const Visit& visit) {
        {
            const ScopedValue guard(visiting_, true);
            const std::size_t count = list.size();
            for (std::size_t at = 0; at < count; ++at) {
                if (!list[at]->detached) visit(*list[at]);
            }
        }
        sweep();
    }
    void sweep();

    List behaviors_;
    List effects_;
    List settlers_;  ///< Each is in one of the other lists too.
    std::size_t detached_ = 0;
    bool visiting_ = false;
};

}  // namespace dio
