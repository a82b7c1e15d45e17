#include "diorama/gpu/direct_draw.h"

#include <algorithm>

#include "diorama/core/property_list.h"
#include "diorama/render/device_cache.h"
#include "diorama/render/frame.h"

namespace dio {
namespace {

struct DirectCall {
    Node node;

    void operator()(const PassContext& context) const {
        if (!node) return;
        // Not a copy, so that a mutable callback keeps what it has changed.
        const auto& direct = unbox<DirectDraw>(node.properties(type_of<DirectDraw>()));
        DirectPass pass(context, node);
        direct.on_init.run(context, pass);
        if (direct.on_draw) direct.on_draw(pass);
    }
};

/// From the node up to the root.
std::vector<Node> line_of(Node node) {
    std::vector<Node> line;
    for (; node; node = node.parent()) line.push_back(node);
    return line;
}

bool comes_before(Node a, Node b) {
    const std::vector<Node> of_a = line_of(a);
    const std::vector<Node> of_b = line_of(b);
    const auto [own, other] = std::mismatch(of_a.rbegin(), of_a.rend(), of_b.rbegin(), of_b.rend());
    if (own == of_a.rend() || other == of_b.rend()) return own == of_a.rend();
    const std::vector<Node> siblings = own->parent().children();
    return std::ranges::find(siblings, *own) < std::ranges::find(siblings, *other);
}

}  // namespace

void DirectInit::run(const PassContext& context, DirectPass& pass) const {
    if (!state_) return;
    const auto device = context.cache.owner.lock();
    const auto is_this = [&](const auto& entry) { return entry.first == pass.node() && entry.second.lock() == device; };
    if (std::ranges::any_of(state_->done, is_this)) return;
    std::erase_if(state_->done, [](const auto& entry) { return !entry.first || entry.second.expired(); });
    state_->call(pass);
    state_->done.emplace_back(pass.node(), device);
}

void DirectDraw::draw(Node& node, Frame& frame) const {
    const Affine placement = node.world_transform();
    frame.add_pass(stage, DirectCall{node}, BoundingSphere{placement.origin, radius * placement.largest_stretch()});
    // Nodes are asked in no particular order, so each sinks to its place among those before it.
    auto& passes = frame.contents().passes;
    for (std::size_t own = passes.size() - 1, at = own; at-- > 0;) {
        const auto* other = passes[at].pass.target<DirectCall>();
        if (other == nullptr || !other->node || passes[at].stage != stage) continue;
        if (comes_before(other->node, node)) break;
        std::swap(passes[at], passes[own]);
        own = at;
    }
}

void DirectDraw::describe(PropertyList<DirectDraw>& list) {
    list.name("DirectDraw", "A node that the program draws itself.");
    list.add("stage", &DirectDraw::stage, "When in each picture it is drawn.");
    list.add("radius", &DirectDraw::radius, "Meters within which it draws.", {.at_least = 0, .at_most = 1e12});
}

void register_gpu_types() { register_type<DirectDraw>(); }

}  // namespace dio
