#include "diorama/scene/contents.h"

#include "diorama/core/fail.h"

namespace dio {

ContentId Contents::acquire(const Type& type, const Object& value, std::shared_ptr<const Copying> copying,
                            std::shared_ptr<Driver> driver) {
    const PropertyTable& table = *type.properties;
    const auto make = [&] {
        if (type.kind != TypeKind::node) fail("{} is not a type of node", type.name());
        table.check(value);
        const SharedMesh mesh = type.make_mesh == nullptr
                                    ? SharedMesh()
                                    : at_place([&] { return type.name(); }, [&] { return type.make_mesh(value); });
        SharedFigure figure = type.make_figure == nullptr
                                  ? nullptr
                                  : at_place([&] { return type.name(); }, [&] { return type.make_figure(value); });
        return Content{
            &type, table.copy(value), looks_.add_mesh(mesh), std::move(copying), std::move(figure), std::move(driver)};
    };
    if (!type.shared) return pool_.add_private(make());
    Hash hash;
    table.hash(value, hash.add_address(&type));
    return pool_.share(
        hash.value(), [&](const Content& other) { return other.type == &type && table.equal(*other.value, value); },
        make);
}

void Contents::release(ContentId id) {
    pool_.release(id, [&](const Content& content) { looks_.release_mesh(content.mesh); });
}

void Contents::remake_mesh(ContentId id) {
    Content& content = pool_[id];
    const Type& type = *content.type;
    const SharedMesh mesh = at_place([&] { return type.name(); }, [&] { return type.make_mesh(*content.value); });
    looks_.release_mesh(std::exchange(content.mesh, looks_.add_mesh(mesh)));
}

std::vector<Contents::Listed>& Contents::list_of(const Type& type) {
    for (auto& [other, list] : lists_) {
        if (other == &type) return list;
    }
    return lists_.emplace_back(&type, std::vector<Listed>()).second;
}

void Contents::list(ContentId id, NodeId node) {
    Content& content = pool_[id];
    if (content.type->shared) return;
    std::vector<Listed>& list = list_of(*content.type);
    content.place = static_cast<std::uint32_t>(list.size());
    content.serial = ++last_serial_;
    list.push_back({node, id});
}

void Contents::unlist(ContentId id) {
    const Content& content = pool_[id];
    if (content.type->shared) return;
    std::vector<Listed>& list = list_of(*content.type);
    pool_[list.back().content].place = content.place;
    list[content.place] = list.back();
    list.pop_back();
}

void Contents::relist(ContentId from, ContentId to) {
    Content& content = pool_[to];
    if (content.type->shared) return;
    content.place = pool_[from].place;
    content.serial = pool_[from].serial;
    list_of(*content.type)[content.place].content = to;
}

std::span<const Contents::Listed> Contents::listed(const Type& type) const {
    for (const auto& [other, list] : lists_) {
        if (other == &type) return list;
    }
    return {};
}

}  // namespace dio
