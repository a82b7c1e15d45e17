#pragma once

#include "diorama/scene/type.h"
#include "diorama/world/world.h"

namespace dio {

using ContentId = std::uint32_t;

/// A node's type, and the values of that type's properties.
struct Content {
    const Type* type = nullptr;
    std::shared_ptr<Object> value{};  ///< Only its driver changes it in place.
    MeshId mesh = no_mesh;
    std::shared_ptr<const Copying> copying{};
    SharedFigure figure{};
    std::shared_ptr<Driver> driver{};
    std::uint32_t place = 0;   ///< In the list of its type.
    std::uint64_t serial = 0;  ///< Grows in the order in which listed nodes were added.
};

/// Stores the contents of a scene's nodes. Those of a shared type are stored once for each value.
/// The nodes of every other type are listed, so that a frame finds lights and cameras with no search.
class Contents {
public:
    explicit Contents(Looks& looks) : looks_(looks) {}

    /// One use of a content. Throws if a property is out of range or the mesh cannot be made.
    [[nodiscard]] ContentId acquire(const Type& type, const Object& value, std::shared_ptr<const Copying> copying = {},
                                    std::shared_ptr<Driver> driver = {});
    ContentId retain(ContentId id) { return pool_.retain(id); }
    void release(ContentId id);
    /// Makes a shared content's mesh again, as when a file that it reads has changed. Its nodes keep the old one.
    void remake_mesh(ContentId id);
    [[nodiscard]] const Content& operator[](ContentId id) const { return pool_[id]; }

    /// Below it, a content that is not in use has no type.
    [[nodiscard]] ContentId id_limit() const { return pool_.id_limit(); }

    /// These three do nothing for a shared type.
    void list(ContentId id, NodeId node);
    void unlist(ContentId id);
    /// Gives a listed node's place to its new content.
    void relist(ContentId from, ContentId to);

    struct Listed {
        NodeId node;
        ContentId content;
    };
    [[nodiscard]] std::span<const Listed> listed(const Type& type) const;
    /// Calls `visit(type, list)` for each list that is not empty.
    template <class Visit>
    void for_each_list(const Visit& visit) const {
        for (const auto& [type, list] : lists_) {
            if (!list.empty()) visit(*type, std::span(list));
        }
    }

private:
    std::vector<Listed>& list_of(const Type& type);

    Looks& looks_;
    SharedPool<Content> pool_;
    std::vector<std::pair<const Type*, std::vector<Listed>>> lists_;
    std::uint64_t last_serial_ = 0;
};

}  // namespace dio
