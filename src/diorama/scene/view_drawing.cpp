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
        if (looks.style(id).shader) return true;
    }
    return false;
}

}  // namespace

DeviceCache& View::State::activate() {
    if (!context) context = surface ? surface->context() : or_throw(gfx::offscreen_context());
    if (surface) surface->activate();
    return DeviceCache::of(*context);
}

void View::State::fill_frame(SceneData& data, const Viewport& viewport) {
    const auto is_seen = [&](Node node) {
        NodeId id = 0;
        if (find_scene(node, id) == nullptr) return false;
        const NodeState state = data.world.drawable(id).effective;
        return id == root_node || (state.visible && (state.layers & frame.lens().layers) != 0);
    };

    // The lists are copied first, since the calls may change them.
    scratch.clear();
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.draw == nullptr) return;
        for (const Contents::Listed& listed : list) scratch.push_back(data.node(listed.node));
    });
    has_drawing_nodes = !scratch.empty();
    for (Node node : scratch) {
        if (!is_seen(node)) continue;
        const Content content = data.content(locate(node).id);
        content.type->draw(*content.value, node, frame);
    }

    const Node camera = data.owner != nullptr ? camera_of(data, viewport) : Node();
    data.attachments.for_each_effect([&](Attachment& effect) {
        if (!settings.quality.effects) return;
        scratch.clear();
        if (effect.node.is<Camera>() ? effect.node == camera : is_seen(effect.node)) scratch.push_back(effect.node);
        data.copies.append_borrowers(data, effect.node, scratch);
        for (Node node : scratch) {
            if (!effect.detached && (node == effect.node || is_seen(node)))
                effect.type->apply(*effect.value, node, frame);
        }
    });
    on_frame(frame);
    if (data.owner == nullptr) return;

    data.update();
    for (const NodeId id : data.with_axes) {
        if (is_seen(data.node(id))) draw_axes(data, id, frame);
    }
    data.debug_lines.add_to(frame);
}

void View::State::paint_figures(const SceneData& data, float resolution) {
    for (auto& [painter, group] : figures) group.list.clear();
    const auto offer = [&](NodeId id, const SharedFigure& figure, std::uint64_t serial, const Color& tint) {
        const NodeState state = data.world.drawable(id).effective;
        if (!figure || !state.visible || (state.layers & frame.lens().layers) == 0) return;
        auto group = std::ranges::find(figures, figure->painter, [](const auto& entry) { return entry.first; });
        if (group == figures.end()) group = figures.emplace(group, figure->painter, Figures{});
        group->second.list.push_back({figure.get(), data.world.placement(id), serial, state.layers, tint});
    };
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_figure == nullptr) return;
        for (const auto [id, content] : list)
            offer(id, data.contents[content].figure, data.contents[content].serial, colors::white);
    });
    for (const auto& [id, copy] : data.copies.figures())
        offer(id, copy.figure, data.content(data.named_by(id)).serial, copy.tint);
    for (auto& [painter, group] : figures) {
        group.settings = &settings;
        group.resolution = resolution;
        group.sections = frame.sections();
        if (!group.list.empty()) painter(group, frame);
    }
}

void View::State::collect_lights(const SceneData& data) {
    lights.clear();
    for (const auto [id, content] : data.contents.listed(type_of<Light>())) {
        if (data.world.drawable(id).effective.visible)
            lights.push_back({unbox<Light>(*data.contents[content].value), data.world.placement(id)});
    }
}

bool View::State::render(Size whole, Output output) {
    if (drawing) fail("View: it is being drawn already");
    const ScopedValue guard(drawing, true);
    before_draw();
    const std::shared_ptr<SceneData> data = open_scene();
    if (!data) return false;
    check_settings(settings);
    statistics = {};
    Stopwatch watch;
    data->update();
    statistics.update_time = watch.lap();

    gfx::Device& device = activate().device();
    const Destination all = output == Output::data
                                ? canvas.begin_data(device, whole)
                                : canvas.begin(device, whole, settings, surface && output == Output::live);
    if (area(viewports.front(), all.size) != all.area && (settings.clear || output == Output::data)) {
        device.set_target(all.target, all.size, all.area);
        output == Output::data ? device.clear_to_zero() : device.clear_color({0, 0, 0, 1});
    }
    if (output == Output::live) drawn_images.clear();
    for (std::size_t at = 0; at < viewports.size(); ++at) {
        const Viewport viewport = viewports[at];
        const Rect pixels = area(viewport, all.size);
        frame.begin(lens(*data, viewport, whole), {pixels.width, pixels.height}, data->time);
        fill_frame(*data, viewport);
        if (data->owner == nullptr) return false;
        collect_lights(*data);
        if (renderers.size() == at) renderers.emplace_back();
        const ScopedValue lock(data->in_pass, true);
        paint_figures(*data, static_cast<float>(all.size.height) / static_cast<float>(whole.height));
        DeviceCache& cache = activate();
        cache.shown_dynamic_images.clear();
        renderers[at].draw(
            cache, data->world,
            {frame, lights, settings, {all.target, all.size, pixels, all.format, all.depth}, output != Output::live},
            statistics);
        if (output == Output::live)
            drawn_images.insert(drawn_images.end(), cache.shown_dynamic_images.begin(),
                                cache.shown_dynamic_images.end());
    }
    statistics.nodes = data->world.node_count();
    statistics.scene_bytes = data->world.bytes() + data->slots.bytes();
    statistics.device_bytes = device.memory();
    if (output == Output::live) {
        drawn = stamp(*data);
        const bool animated = data->attachments.has_effects() || has_drawing_nodes || !on_frame.empty() ||
                              has_shaders(data->world.looks());
        drawn_time = animated ? std::optional(data->time) : std::nullopt;
    }
    if (output != Output::data) after_draw();
    return data->owner != nullptr;
}

}  // namespace dio
