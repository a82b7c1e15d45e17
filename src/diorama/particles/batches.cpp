#include "diorama/particles/batches.h"

#include <algorithm>

#include "diorama/particles/shapes.h"
#include "diorama/particles/speck_renderer.h"
#include "diorama/render/radix_sort.h"

namespace dio::particles {
namespace {

/// The memory of one picture, which is used again for the next.
struct Workspace {
    Drawing drawing;
    FlatArray<Speck> unsorted;
    FlatArray<SortEntry> order;
    FlatArray<SortEntry> scratch;
};

/// Null for the built-in looks.
SharedImage sprite_of(const Layer& layer) {
    const Emitter& look = layer.look;
    return look.look == ParticleLook::sprite && look.image && !look.image->image.empty() ? look.image : nullptr;
}

void sort_far_to_near(const Vec3& forward, Workspace& space, std::span<Speck> sorted) {
    const std::span<const Speck> specks(space.unsorted.data(), space.unsorted.size());
    space.order.resize(specks.size());
    for (std::uint32_t at = 0; at < specks.size(); ++at) {
        // Positive floats are in the order of their bits, of which the top 24 tell apart 1 in 65,536.
        const auto bits = std::bit_cast<std::uint32_t>(std::max(dot(specks[at].place, forward), 0.0F));
        space.order[at] = {(~bits >> 7U) & 0xFFFFFFU, at};
    }
    radix_sort(space.order, space.scratch);
    for (std::size_t at = 0; at < specks.size(); ++at) sorted[at] = specks[space.order[at].item];
}

void add_batch(std::span<const Layer> layers, Frame& frame, Workspace& space) {
    Drawing& drawing = space.drawing;
    Batch batch{.image = sprite_of(layers[0]), .first = drawing.specks.size(), .first_layer = drawing.layers.size()};
    ProgramKey& program = batch.program;
    program = {.tone_map = frame.settings().tone_map,
               .fog = frame.settings().fog.mode,
               .ribbon = layers[0].ribbon,
               .sprite = batch.image != nullptr,
               .one_layer = layers.size() == 1};
    bool covers = false;
    for (const Layer& layer : layers) {
        const LayerUniforms& uniforms = drawing.layers.emplace_back(uniforms_of(layer, frame));
        batch.count += layer.count;
        covers = covers || layer.look.glow < 1;
        program.soft = program.soft || (layer.look.softness > 0 && frame.settings().depth_test);
        program.sheet = program.sheet || uniforms.cells.x > 0;
        program.lamps = program.lamps || uniforms.lamps[0].color != Vec4(0);
    }
    if (program.sheet) batch.image = shape_sheet();
    if (program.sprite && batch.image->drawn()) frame.require(batch.image);
    if (program.soft) frame.read_behind();

    drawing.specks.resize(batch.first + batch.count);
    const std::span specks(drawing.specks.data() + batch.first, batch.count);
    const bool sorts = covers && !program.ribbon;
    if (sorts) space.unsorted.resize(batch.count);
    std::span<Speck> rest = sorts ? std::span(space.unsorted.data(), batch.count) : specks;
    for (std::uint32_t at = 0; at < layers.size(); ++at) {
        layers[at].fill(rest.first(layers[at].count), at);
        rest = rest.subspan(layers[at].count);
    }
    if (sorts) sort_far_to_near(frame.lens().forward(), space, specks);
    drawing.batches.push_back(std::move(batch));
}

}  // namespace

void draw_layers(std::span<Layer> layers, Frame& frame) {
    const Lens& lens = frame.lens();
    // A bolt's glow and core have one center, give or take rounding, and the core belongs on top.
    std::ranges::sort(layers, {}, [&](const Layer& layer) {
        return -dot(layer.box.center() - lens.eye, DVec3(lens.forward())) + (layer.ribbon ? 1e-6 : 0);
    });
    auto& space = frame.keep<Workspace>();
    Drawing& drawing = space.drawing;
    drawing.specks.clear();
    drawing.layers.clear();
    drawing.batches.clear();
    drawing.texture = {};
    drawing.depth_test = frame.settings().depth_test;
    for (std::size_t first = 0, end = 0; first < layers.size(); first = end) {
        while (end < layers.size() && end - first < layers_in_batch && layers[end].ribbon == layers[first].ribbon &&
               sprite_of(layers[end]).get() == sprite_of(layers[first]).get())
            ++end;
        add_batch(layers.subspan(first, end - first), frame, space);
    }
    Aabb box;
    for (const Layer& layer : layers) box.add(layer.box);
    frame.add_pass(
        Stage::after_transparent,
        [&drawing](const PassContext& context) { context.keep<SpeckRenderer>().draw(context, drawing); },
        BoundingSphere{box.center(), length(box.size()) / 2});
}

}  // namespace dio::particles
