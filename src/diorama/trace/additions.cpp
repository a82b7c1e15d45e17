#include "diorama/trace/additions.h"

#include <fmt/format.h>

#include "diorama/core/fail.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/section_plane.h"

namespace dio::trace {

Additions::Additions(const Scene& scene, View& view, const Lens& lens, LayerMask layers) : settings(view.settings()) {
    SceneData& data = locate(scene.root()).scene;
    data.update();
    std::vector<Node> nodes;
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        // These are the traced scene's.
        if (type.make_figure != nullptr || &type == &type_of<SectionPlane>() || &type == find_type("Mirror")) return;
        if (type.draw == nullptr) return;
        for (const Contents::Listed& listed : list) {
            const NodeState state = data.world.drawable(listed.node).effective;
            if (state.visible && (state.layers & layers) != 0) nodes.push_back(data.node(listed.node));
        }
    });
    Frame frame;
    for (Node node : nodes) {
        if (!node) continue;
        const NodeId id = locate(node).id;
        const Content content = data.content(id);
        frame.begin({.lens = lens, .size = view.size(), .time = scene.time(), .repeatable = true}, settings);
        frame.speak_for(id, node.handle());
        content.type->draw(*content.value, node, frame);
        settings.ambient = frame.settings().ambient;

        const FrameContents& added = frame.contents();
        bool whole = !added.lights.empty() && added.geometry.empty() && added.passes.empty() && !added.backdrop.shader;
        for (std::size_t at = 0; at < added.lights.size(); ++at) {
            std::optional<Slide> slide;
            for (const auto& [place, own] : added.slides) {
                if (place == at) slide = own;
            }
            const bool usable = !slide || (!slide->paints && !slide->texture.image->drawn());
            if (usable) lights.emplace_back(added.lights[at], std::move(slide));
            whole = whole && usable;
        }
        if (!whole) left_out.insert(content.type->name() + (added.backdrop.shader ? " (as a backdrop)" : ""));
    }
}

void Additions::warn_of_omissions(std::string_view job, const TracedScene& traced) const {
    std::set<std::string> all = left_out;
    all.insert(traced.left_out().begin(), traced.left_out().end());
    if (!all.empty()) warn("{}: left out, since only the rasterizer draws them: {}", job, fmt::join(all, ", "));
}

}  // namespace dio::trace
