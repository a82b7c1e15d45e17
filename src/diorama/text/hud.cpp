#include "diorama/text/hud.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>

#include "diorama/core/fail.h"
#include "diorama/scene/figure.h"
#include "diorama/text/text_properties.h"

namespace dio {
namespace {

void paint_overlays(Figures& figures, Frame& frame);

struct Overlay final : Figure {
    template <class T>
    Overlay(const T& place, lettering::Layout content, const lettering::Ink& look, float pixels_per_unit)
        : Figure(&paint_overlays),
          layout(std::move(content)),
          ink(look),
          right(place.angle == 0 ? Vec2(pixels_per_unit, 0) : rotate(Vec2(pixels_per_unit, 0), -place.angle)),
          relative(place.relative),
          pixels(place.pixels),
          anchored(place.anchored),
          order(place.order) {}

    lettering::Layout layout;
    lettering::Ink ink;
    Vec2 right;  ///< The layout's X unit, in the view's pixels.
    Vec2 relative;
    Vec2 pixels;
    bool anchored;
    int order;
};

const Overlay& overlay_of(const PlacedFigure& placed) { return static_cast<const Overlay&>(*placed.figure); }

/// The point of a layout that is put on a corner of a pixel, so that baselines and images stay crisp.
Vec2 pivot_of(const lettering::Layout& layout) {
    if (!layout.patches.empty()) return layout.patches.front().top_left;
    return layout.glyphs.empty() ? Vec2(0) : layout.glyphs.front().origin;
}

void draw_overlays(const Figures& figures, const PassContext& context) {
    const Vec2 size(context.size.width, context.size.height);
    auto& batch = context.keep<lettering::QuadBatch>();
    batch.begin(context, glm::ortho(0.0F, size.x, size.y, 0.0F), false);
    for (const PlacedFigure& placed : figures.list) {
        const Overlay& overlay = overlay_of(placed);
        Vec2 share = overlay.relative;
        if (overlay.anchored) {
            const DVec3 seen = context.lens.project(placed.placement.origin);
            if (seen.z < context.lens.near_plane || seen.z > context.lens.far_plane) continue;
            share = Vec2(1 + seen.x, 1 - seen.y) / 2.0F;
        }
        const Vec2 right = overlay.right * figures.resolution;
        lettering::Page page{
            {share * size + overlay.pixels * figures.resolution, 0}, {right, 0}, {right.y, -right.x, 0}};
        const Vec3 pivot = page.at(pivot_of(overlay.layout));
        if (right.y == 0) page.origin += glm::floor(pivot + 0.5F) - pivot;
        batch.add(overlay.layout, overlay.ink, page);
    }
    batch.flush();
}

void paint_overlays(Figures& figures, Frame& frame) {
    const auto rank = [](const PlacedFigure& placed) { return std::pair(overlay_of(placed).order, placed.serial); };
    if (!std::ranges::is_sorted(figures.list, {}, rank)) std::ranges::sort(figures.list, {}, rank);
    for (const PlacedFigure& placed : figures.list) frame.require(overlay_of(placed).layout.image);
    frame.add_pass(Stage::overlay, [&figures](const PassContext& context) { draw_overlays(figures, context); });
}

template <class T>
void describe_place(PropertyList<T>& list) {
    list.add("relative", &T::relative, "From (0, 0) at the top left to (1, 1) at the bottom right.");
    list.add("pixels", &T::pixels, "Right and down from there.");
    list.add("anchored", &T::anchored, "Follows its node's place in the world, in place of `relative`.");
    list.add("angle", &T::angle, "Degrees counter-clockwise about the anchor.");
    list.add("order", &T::order, "The higher lies on top.");
}

Rect region_within(const Vec4& region, Size image) {
    const glm::ivec4 whole = glm::round(region);
    const Rect area{whole.x, whole.y, whole.z > 0 ? whole.z : image.width - whole.x,
                    whole.w > 0 ? whole.w : image.height - whole.y};
    if (area.width <= 0 || area.height <= 0 || area.x + area.width > image.width || area.y + area.height > image.height)
        fail("region: {} is not within the image's {}x{} pixels", to_string(region), image.width, image.height);
    return area;
}

}  // namespace

void HudText::describe(PropertyList<HudText>& list) {
    list.name("HudText", "Text over the whole scene.");
    lettering::describe_words(list, "Pixels to the em.");
    lettering::describe_ink(list);
    describe_place(list);
}

void HudSprite::describe(PropertyList<HudSprite>& list) {
    list.name("HudSprite", "A picture or a plain rectangle over the whole scene.");
    list.add("image", &HudSprite::image);
    list.add("region", &HudSprite::region, "Left, top, width and height, in the image's pixels.",
             {.at_least = 0, .at_most = largest_image_side});
    list.add("size", &HudSprite::size, "Pixels. A side of 0 follows from the image.", {.at_least = 0, .at_most = 1e6});
    list.add("align", &HudSprite::align, "The side that lies on the anchor.");
    list.add("vertical_align", &HudSprite::vertical_align, "The height that lies on the anchor.");
    list.add("color", &HudSprite::color, "Multiplies the image.");
    list.add("smooth", &HudSprite::smooth, "False keeps the image's pixels square.");
    describe_place(list);
}

SharedFigure make_figure(const HudText& text) {
    return std::make_shared<const Overlay>(text, lettering::layout_of(text), lettering::ink_of(text), text.size);
}

SharedFigure make_figure(const HudSprite& sprite) {
    static const SharedImage blank = share(Image({32, 32}, {255, 255, 255, 255}));
    const bool has_image = sprite.image && !sprite.image->image.empty();
    lettering::Layout layout{.image = has_image ? sprite.image : blank, .smooth = sprite.smooth};
    const Rect region = region_within(has_image ? sprite.region : Vec4(0), layout.image->image.size());

    const Vec2 own(region.width, region.height);
    Vec2 size = sprite.size == Vec2(0) ? own : sprite.size;
    if (size.x == 0) size.x = size.y * own.x / own.y;
    if (size.y == 0) size.y = size.x * own.y / own.x;
    const Vec2 top_left(-size.x * lettering::share_left(sprite.align),
                        lettering::part_above(sprite.vertical_align, size.y, size.y));
    layout.patches = {{top_left, size, region}};
    layout.low = top_left - Vec2(0, size.y);
    layout.high = layout.low + size;
    return std::make_shared<const Overlay>(sprite, std::move(layout), lettering::Ink{sprite.color}, 1.0F);
}

}  // namespace dio
