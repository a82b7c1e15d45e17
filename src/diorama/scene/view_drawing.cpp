// From a scene's nodes, effects and lights to the renderer's frames.
#include "diorama/core/clock.h"
#include "diorama/core/fail.h"
#include "diorama/scene/view_state.h"

namespace dio {
namespace {

void draw_axes(const SceneData& scene, NodeId id, Frame& frame) {
    static const SharedMesh axes =
        Mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 0, 1}},
             .colors = {colors::red, colors::red, colors::green, colors::green, colors::blue, colors::blue},
             .topology = Topology::lines};
    const MeshEntry& mesh = scene.world.looks().mesh(scene.world.drawable(id).mesh);
    const float reach = mesh.mesh ? 1.5F * (length(mesh.center) + mesh.radius) : 1;
    frame.draw(axes, {.color = colors::white, .unlit = true}, scene.world.placement(id) * Affine{Mat3(reach)});
}

bool has_shaders(const Looks& looks) {
    for (StyleId id = 0; id < looks.style_limit(); ++id) {
        if (looks.style_entry(id).has_shader) return true;
    }
    return false;
}

}  // namespace

DeviceCache& View::State::activate() {
    if (!context) context = surface ? surface->context() : or_throw(gfx::offscreen_context());
    if (surface) surface->activate();
    return DeviceCache::of(*context);
}

NodeId View::State::find(NodeHandle node) const {
    NodeId id = 0;
    return find_scene(Node(node), id) == scene.lock().get() && Node(node) ? id : no_node;
}

void View::State::run_hooks(SceneData& data, Frame& frame) {
    // Returns whether the node is seen, and if so makes it the frame's speaker.
    const auto call_on = [&](Node node, bool always = false) {
        NodeId id = 0;
        if (find_scene(node, id) == nullptr) return false;
        const NodeState state = data.world.drawable(id).effective;
        frame.speak_for(id, node.handle());
        return always || id == root_node || (state.visible && (state.layers & frame.lens().layers) != 0);
    };

    // The lists are copied first, since the calls may change them.
    struct Callees : std::vector<Node> {};
    auto& scratch = frame.keep<Callees>();
    scratch.clear();
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.draw == nullptr) return;
        for (const Contents::Listed& listed : list) scratch.push_back(data.node(listed.node));
    });
    has_drawing_nodes = !scratch.empty();
    for (Node node : scratch) {
        if (!call_on(node)) continue;
        const Content content = data.content(locate(node).id);
        content.type->draw(*content.value, node, frame);
    }

    const Node camera(frame.view().camera);
    data.attachments.for_each_effect([&](Attachment& effect) {
        if (!settings.quality.effects) return;
        scratch.clear();
        if (effect.node.is<Camera>() ? effect.node == camera : call_on(effect.node)) scratch.push_back(effect.node);
        data.copies.append_borrowers(data, effect.node, scratch);
        for (Node node : scratch) {
            if (!effect.detached && call_on(node, node == effect.node)) effect.type->apply(*effect.value, node, frame);
        }
    });
    frame.speak_for(root_node, {});
    on_frame(frame);
    if (data.owner == nullptr) return;

    data.update();
    for (const NodeId id : data.with_axes) {
        if (call_on(data.node(id))) draw_axes(data, id, frame);
    }
    frame.speak_for(root_node, {});
    data.debug_lines.add_to(frame);
}

void View::State::paint_figures(const SceneData& data, Frame& frame, const Selection& selection) const {
    auto& figures = frame.keep<std::deque<std::pair<Figure::Painter, Figures>>>();
    for (auto& [painter, group] : figures) group.list.clear();
    const auto offer = [&](NodeId id, const SharedFigure& figure, std::uint64_t serial, const Color& tint) {
        const NodeState state = data.world.drawable(id).effective;
        if (!figure || !state.visible || (state.layers & frame.lens().layers) == 0) return;
        if (!selection.is_all() && !selection.shows(data.world, id)) return;
        auto group = std::ranges::find(figures, figure->painter, [](const auto& entry) { return entry.first; });
        if (group == figures.end()) group = figures.emplace(group, figure->painter, Figures{});
        group->second.list.push_back({figure.get(), data.world.placement(id), serial, state.layers, tint, id});
    };
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_figure == nullptr) return;
        for (const auto [id, content] : list)
            offer(id, data.contents[content].figure, data.contents[content].serial, colors::white);
    });
    for (const auto& [id, copy] : data.copies.figures())
        offer(id, copy.figure, data.content(data.named_by(id)).serial, copy.tint);
    for (auto& [painter, group] : figures) {
        group.settings = &frame.settings();
        group.resolution = frame.nesting() == 0 ? resolution : 1;
        group.sections = frame.sections();
        if (!group.list.empty()) painter(group, frame);
    }
}

void View::State::fill(Frame& frame, Selection& selection) {
    const std::shared_ptr<SceneData> data = open_scene();
    if (!data) return;
    for (const auto [id, content] : data->contents.listed(type_of<Light>())) {
        if (data->world.drawable(id).effective.visible)
            frame.add_light(unbox<Light>(*data->contents[content].value), data->world.placement(id));
    }
    run_hooks(*data, frame);
    if (data->owner == nullptr) return;

    const ScopedValue lock(data->in_pass, true);
    selection.hidden.clear();
    for (const NodeHandle top : frame.contents().hidden) selection.hidden.push_back(find(top));
    paint_figures(*data, frame, selection);
    check_settings(frame.settings());
    activate();
}

bool View::State::render(Size whole, Output output) {
    if (drawing) fail("View: it is being drawn already");
    const ScopedValue guard(drawing, true);
    before_draw();
    const std::shared_ptr<SceneData> data = open_scene();
    if (!data) return false;
    check_settings(settings);
    holds_live_picture = false;
    statistics = {};
    Stopwatch watch;
    data->update();
    statistics.update_time = watch.lap();

    const bool of_data = output == Output::data;
    DeviceCache& cache = activate();
    gfx::Device& device = cache.device();
    const Size drawn_whole = of_data ? whole : drawn_size(device, whole, settings);
    resolution = static_cast<float>(drawn_whole.height) / static_cast<float>(whole.height);
    std::optional<Destination> all;
    const auto open_canvas = [&](bool as_copy) {
        all = of_data ? canvas.begin_data(device, whole)
                      : canvas.begin(device, whole, settings, surface && output == Output::live,
                                     as_copy && viewports.size() == 1);
        if (area(viewports.front(), all->size) == all->area || (!settings.clear && !of_data)) return;
        device.set_target(all->target, all->size, all->area);
        of_data ? device.clear_to_zero() : device.clear_color({0, 0, 0, 1});
    };

    if (output == Output::live) drawn_images.clear();
    for (std::size_t at = 0; at < viewports.size(); ++at) {
        const Viewport viewport = viewports[at];
        const Rect pixels = area(viewport, drawn_whole);
        PictureGraph& graph = graphs.size() == at ? graphs.emplace_back() : graphs[at];
        Frame& frame = graph.frame();
        frame.begin({lens(*data, viewport, whole),
                     {pixels.width, pixels.height},
                     data->time,
                     0,
                     output != Output::live,
                     of_data,
                     camera_of(*data, viewport).handle()},
                    settings);
        fill(frame, graph.selection());
        if (data->owner == nullptr) return false;

        const ScopedValue lock(data->in_pass, true);
        cache.shown_dynamic_images.clear();
        graph.draw({cache, data->world, *this, statistics, settings}, target_options(device, frame.size(), settings),
                   [&](bool as_copy) {
                       if (!all) open_canvas(as_copy);
                       return Destination{all->target, all->size, pixels, all->format, all->depth};
                   });
        if (output == Output::live)
            drawn_images.insert(drawn_images.end(), cache.shown_dynamic_images.begin(),
                                cache.shown_dynamic_images.end());
    }
    statistics.nodes = data->world.node_count();
    statistics.scene_bytes = data->world.bytes() + data->slots.bytes();
    statistics.device_bytes = device.memory();
    if (output == Output::live) {
        holds_live_picture = true;
        drawn = stamp(*data);
        const bool animated = data->attachments.has_effects() || has_drawing_nodes || !on_frame.empty() ||
                              has_shaders(data->world.looks());
        drawn_time = animated ? std::optional(data->time) : std::nullopt;
    }
    if (output != Output::data) after_draw();
    return data->owner != nullptr;
}

}  // namespace dio
