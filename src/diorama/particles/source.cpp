#include "diorama/particles/source.h"

#include <algorithm>

#include "diorama/particles/batches.h"

namespace dio::particles {
namespace {

void paint_sources(Figures& figures, Frame& frame);

struct SourceFigure final : Figure {
    SourceFigure() : Figure(paint_sources) {}
    [[nodiscard]] std::optional<FigureHit> cast(const Ray& /*ray*/, double /*reach*/) const override { return {}; }

    // A node's figure and driver are made together, but neither is told of the other.
    mutable Node node;
};

void paint_sources(Figures& figures, Frame& frame) {
    if (frame.view().data || !frame.settings().quality.effects) return;
    auto& layers = frame.keep<std::vector<Layer>>();
    layers.clear();
    std::ranges::sort(figures.list, {}, &PlacedFigure::serial);
    for (const PlacedFigure& placed : figures.list) {
        const Node node = static_cast<const SourceFigure&>(*placed.figure).node;
        if (!node) continue;
        const std::size_t first = layers.size();
        driver_of<Source>(node, node.type())
            .add_layers(frame, placed.placement, placed.placement.origin - node.world_position(), layers);
        for (Layer& layer : std::span(layers).subspan(first)) layer.layers = placed.layers;
    }
    const FrustumPlanes frustum = frame.lens().frustum();
    std::erase_if(layers, [&](const Layer& layer) {
        return layer.count == 0 || std::ranges::any_of(frustum, [&](const PlaneEquation& plane) {
                   return plane.signed_distance(layer.box.center()) <
                          -dot(glm::abs(plane.normal), layer.box.size()) / 2;
               });
    });
    if (!layers.empty()) draw_layers(layers, frame);
}

}  // namespace

SharedFigure source_figure(const Aabb& box) {
    auto figure = std::make_shared<SourceFigure>();
    figure->box = box;
    return figure;
}

void settle_source(Node node) { static_cast<const SourceFigure&>(*figure_of(node)).node = node; }

}  // namespace dio::particles
