#include "diorama/scene/copies.h"

#include <tsl/robin_set.h>

#include "diorama/core/fail.h"
#include "diorama/scene/figure.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

constexpr int deepest_copying = 64;

[[noreturn]] void fail_too_many() {
    fail("the proxies and instances of a scene may make {} copies at most", most_copies);
}

template <class Visit>
void for_each_copier(const SceneData& scene, const Visit& visit) {
    scene.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_copies == nullptr) return;
        for (const Contents::Listed& listed : list) visit(listed.node, *scene.contents[listed.content].copying);
    });
}

/// One use of the material with its color multiplied.
MaterialId tinted(Looks& looks, MaterialId id, const Color& tint) {
    if (tint == colors::white) return looks.retain_material(id);
    Material material = looks.material(id);
    material.color = from_linear(to_linear(material.color) * to_linear(tint));
    if (tint.a < 1 && material.alpha == AlphaMode::opaque) material.alpha = AlphaMode::blend;
    return looks.add_material(material);
}

}  // namespace

void check_copying(const SceneData& scene, NodeId place, const Copying& copying) {
    NodeId master = 0;
    const SceneData* home = find_scene(Node(copying.master), master);
    if (home == nullptr) return;
    if (home != &scene) fail("it is in another scene");
    if (copying.children && scene.world.hierarchy().is_within(place, master))
        fail("a node cannot copy itself or what holds it");
}

void Copies::Pieces::add(Looks& looks, const Piece& piece) {
    if (list.size() == most_copies) fail_too_many();
    list.push_back(piece);
    looks.retain_mesh(piece.mesh);
    looks.retain_material(piece.material);
    looks.retain_posing(piece.posing);
}

void Copies::Pieces::release(Looks& looks) {
    for (const Piece& piece : list) {
        looks.release_mesh(piece.mesh);
        looks.release_material(piece.material);
        looks.release_posing(piece.posing);
    }
    list.clear();
}

Copies::Key Copies::key_of(const Copying& copying) {
    return {std::bit_cast<std::uint64_t>(copying.master), copying.children, copying.transform};
}

void Copies::flatten(SceneData& scene, const Key& key, int depth, Master& master) {
    const auto [handle, children, transform] = key;
    Pieces& pieces = master.spare;
    pieces.release(scene.world.looks());
    NodeId top = 0;
    if (find_scene(Node(std::bit_cast<NodeHandle>(handle)), top) == nullptr) return;
    if (depth > deepest_copying) fail("proxies of proxies may be {} deep at most", deepest_copying);

    World& world = scene.world;
    auto& path = master.path;
    path.clear();
    for (NodeId id = top; id != no_node;) {
        // The parts of a model are its shape, and so are copied even without its children.
        const bool wanted = id == top || (!scene.is_copy(id) && (children || scene.extras(id).owner == top));
        if (wanted) world.watch(id);
        const bool shown = id == top || (wanted && world.drawable(id).own.visible);
        if (shown) {
            while (!path.empty() && path.back().first != world.hierarchy().parent(id)) path.pop_back();
            const Affine local = world.local_affine(id);
            const Affine placement = id == top ? Affine{transform ? local.basis : Mat3(1)} : path.back().second * local;
            path.emplace_back(id, placement);
            const Drawable& drawable = world.drawable(id);
            const SharedFigure& own = scene.content(id).figure;
            const SharedFigure figure = own && !own->box.empty() ? own : nullptr;
            if (drawable.mesh != no_mesh || figure)
                pieces.add(world.looks(), {placement, drawable.mesh, drawable.material, 0, drawable.posing, {figure}});
            if (const auto& copying = scene.content(id).copying) {
                for_each_copy(scene, id, *copying, depth + 1, [&](const Piece& piece) {
                    pieces.add(world.looks(), {placement * piece.placement, piece.mesh, piece.material, piece.number,
                                               piece.posing, piece.drawn});
                });
            }
        }
        id = world.hierarchy().next_in_walk(id, top, shown);
    }
}

const Copies::Master& Copies::master_of(SceneData& scene, const Key& key, int depth) {
    static const Master nothing;
    Master& master = masters_[key];
    if (master.flattening) return nothing;  // Reparenting has closed a cycle, which is cut here.
    if (master.checked == round_) return master;
    const ScopedValue guard(master.flattening, true);
    flatten(scene, key, depth, master);
    if (master.spare.list != master.pieces.list) master.changed = round_;
    std::swap(master.pieces, master.spare);
    master.spare.release(scene.world.looks());
    master.checked = round_;
    return master;
}

void Copies::for_each_copy(SceneData& scene, NodeId copier, const Copying& copying, int depth,
                           const FunctionRef<void(const Piece&)>& take) {
    const std::vector<Piece>& pieces = master_of(scene, key_of(copying), depth).pieces.list;
    if (pieces.size() * copying.placements.size() > most_copies) fail_too_many();
    Looks& looks = scene.world.looks();
    const MaterialId own = scene.world.drawable(copier).material;
    for (const Piece& piece : pieces) {
        const MaterialId material = tinted(looks, own != default_material ? own : piece.material, copying.tint);
        const bool single = copying.placements.size() == 1;
        CopiedFigure drawn = piece.drawn;
        if (drawn.figure) drawn.tint = from_linear(to_linear(drawn.tint) * to_linear(copying.tint));
        std::uint32_t number = 0;
        for (const Affine& placement : copying.placements) {
            take({placement * piece.placement, piece.mesh, material, single ? piece.number : number++, piece.posing,
                  drawn});
        }
        looks.release_material(material);
    }
}

void Copies::rebuild(SceneData& scene, NodeId copier, const Copying& copying) {
    World& world = scene.world;
    const auto next_copy = [&](NodeId id) {
        while (id != no_node && !scene.is_copy(id)) id = world.hierarchy().next_sibling(id);
        return id;
    };
    NodeId spare = next_copy(world.hierarchy().first_child(copier));
    for_each_copy(scene, copier, copying, 0, [&](const Piece& piece) {
        NodeId id = spare;
        if (id != no_node) {
            spare = next_copy(world.hierarchy().next_sibling(id));
        } else {
            if (count_ == most_copies) fail_too_many();
            id = scene.create(copier, scene.copy_content, {});
            scene.contents.retain(scene.copy_content);
            ++count_;
        }
        world.set_affine(id, piece.placement);
        world.set_number(id, piece.number);
        if (world.drawable(id).mesh != piece.mesh) world.set_mesh(id, world.looks().retain_mesh(piece.mesh));
        world.set_material(id, world.looks().retain_material(piece.material));
        world.set_posing(id, world.looks().retain_posing(piece.posing));
        if (piece.drawn.figure) {
            figures_[id] = piece.drawn;
        } else if (!figures_.empty()) {
            figures_.erase(id);
        }
    });
    while (spare != no_node) scene.destroy(std::exchange(spare, next_copy(world.hierarchy().next_sibling(spare))));
}

void Copies::follow_masters(SceneData& scene) {
    ++round_;
    bool any = stale_;
    for (const auto& entry : masters_) any |= master_of(scene, entry.first, 0).changed == round_;
    if (!any) return;
    for_each_copier(scene, [&](NodeId copier, const Copying& copying) {
        if (stale_ || master_of(scene, key_of(copying), 0).changed == round_) rebuild(scene, copier, copying);
    });
    std::erase_if(masters_, [](const auto& entry) {
        return entry.second.pieces.list.empty() && !Node(std::bit_cast<NodeHandle>(std::get<0>(entry.first)));
    });
    stale_ = false;
}

void Copies::append_borrowers(const SceneData& scene, Node master, std::vector<Node>& proxies) {
    if (!borrowers_) {
        borrowers_.emplace();
        for_each_copier(scene, [&](NodeId copier, const Copying& copying) {
            if (copying.effects) (*borrowers_)[Node(copying.master)].push_back(scene.node(copier));
        });
    }
    const auto found = borrowers_->find(master);
    if (found != borrowers_->end()) proxies.insert(proxies.end(), found->second.begin(), found->second.end());
}

void Copies::update(SceneData& scene) {
    const bool masters_changed = stale_ || seen_changes_ != scene.world.watched_changes();
    if (!masters_changed && changed_.empty()) return;
    if (masters_changed) follow_masters(scene);

    if (!changed_.empty()) borrowers_.reset();
    tsl::robin_set<Node> done;
    for (const Node node : changed_) {
        if (!node || !done.insert(node).second) continue;
        const NodeId copier = locate(node).id;
        rebuild(scene, copier, *scene.content(copier).copying);
    }
    changed_.clear();
    scene.world.update();
    seen_changes_ = scene.world.watched_changes();
}

}  // namespace dio
