#include "diorama/text/flat_text.h"

#include <algorithm>

#include "diorama/scene/figure.h"
#include "diorama/text/text_properties.h"

namespace dio {
namespace {

void paint_signs(Figures& figures, Frame& frame);

struct Sign final : Figure {
    explicit Sign(const FlatText& text)
        : Figure(&paint_signs),
          layout(lettering::layout_of(text)),
          ink(lettering::ink_of(text)),
          size(text.size),
          faces_camera(text.faces_camera) {
        if (layout.glyphs.empty() && layout.patches.empty()) return;
        const Vec2 low = layout.low * size;
        const Vec2 high = layout.high * size;
        const float swing = std::max(-low.x, high.x);
        box = faces_camera ? Aabb{{-swing, low.y, -swing}, {swing, high.y, swing}} : Aabb{{low, 0}, {high, 0}};
    }

    lettering::Layout layout;
    lettering::Ink ink;
    float size;
    bool faces_camera;
};

/// Relative to the eye. `view` holds the lens's axes.
lettering::Page page_of(const PlacedFigure& placed, const Lens& lens, const Mat3& view) {
    const auto& sign = static_cast<const Sign&>(*placed.figure);
    const auto axis = [&](int index) {
        const Vec3& own = placed.placement.basis[index];
        return (sign.faces_camera ? view[index] * length(own) : own) * sign.size;
    };
    return {placed.placement.origin - lens.eye, axis(0), axis(1), placed.layers};
}

/// The signs of a picture, from far to near.
struct SignOrder {
    struct Entry {
        float depth;
        std::uint32_t index;
    };
    std::vector<Entry> entries;
};

void draw_signs(const Figures& figures, const PassContext& context) {
    auto& entries = context.keep<SignOrder>().entries;
    entries.clear();
    const Mat3 view = glm::mat3_cast(context.lens.rotation);
    for (const PlacedFigure& placed : figures.list) {
        entries.push_back({dot(Vec3(context.lens.eye - placed.placement.origin), view[2]),
                           static_cast<std::uint32_t>(entries.size())});
    }
    std::ranges::sort(entries, [&](const auto& a, const auto& b) {
        return a.depth != b.depth ? a.depth > b.depth : figures.list[a.index].serial < figures.list[b.index].serial;
    });

    auto& batch = context.keep<lettering::QuadBatch>();
    batch.begin(context, context.view_projection, figures.settings->depth_test, figures.settings->fog,
                figures.sections);
    for (const auto [depth, index] : entries) {
        const PlacedFigure& placed = figures.list[index];
        const auto& sign = static_cast<const Sign&>(*placed.figure);
        lettering::Ink ink = sign.ink;
        if (placed.tint != colors::white) ink.color = from_linear(to_linear(ink.color) * to_linear(placed.tint));
        batch.add(sign.layout, ink, page_of(placed, context.lens, view));
    }
    batch.flush();
}

void paint_signs(Figures& figures, Frame& frame) {
    const Lens& lens = frame.lens();
    const FrustumPlanes frustum = lens.frustum();
    const Mat3 view = glm::mat3_cast(lens.rotation);
    double nearest = infinity;
    double farthest = -infinity;
    std::erase_if(figures.list, [&](const PlacedFigure& placed) {
        const auto& sign = static_cast<const Sign&>(*placed.figure);
        if (sign.box.empty()) return true;
        const lettering::Page page = page_of(placed, lens, view);
        const DVec3 center = page.at((sign.layout.low + sign.layout.high) / 2.0F);
        const Vec2 half = (sign.layout.high - sign.layout.low) / 2.0F + lettering::overhang;
        const double radius = length(page.right) * half.x + length(page.up) * half.y;
        if (!std::isfinite(radius) || !overlaps(BoundingSphere{lens.eye + center, radius}, frustum)) return true;
        const double depth = -dot(center, DVec3(view[2]));
        const double reach = std::abs(dot(page.right, view[2])) * half.x + std::abs(dot(page.up, view[2])) * half.y;
        nearest = std::min(nearest, depth - reach);
        farthest = std::max(farthest, depth + reach);
        return false;
    });
    if (figures.list.empty()) return;
    // Only its depths count.
    const BoundingSphere bounds{lens.eye - DVec3(view[2]) * ((nearest + farthest) / 2), (farthest - nearest) / 2};
    frame.add_pass(
        Stage::after_transparent, [&figures](const PassContext& context) { draw_signs(figures, context); }, bounds);
}

}  // namespace

void FlatText::describe(PropertyList<FlatText>& list) {
    list.name("FlatText", "Unlit text in the XY plane, read from +Z.");
    lettering::describe_words(list, "Meters to the em.");
    lettering::describe_ink(list);
    list.add("faces_camera", &FlatText::faces_camera, "Stands square to the view, whatever the node's rotation.");
}

SharedFigure make_figure(const FlatText& text) { return std::make_shared<const Sign>(text); }

}  // namespace dio
