#include "diorama/text/glyph_atlas.h"

namespace dio::lettering {

int Grade::level_for(float pixels_per_em) {
    int level = 0;
    while (level + 1 < levels && pixels_per_em > static_cast<float>(coarsest << level)) ++level;
    return level;
}

std::optional<Rect> GlyphAtlas::claim(Size size) {
    const auto take = [&](Shelf& shelf) {
        return Rect{std::exchange(shelf.used, shelf.used + size.width), shelf.top, size.width, size.height};
    };
    for (Shelf& shelf : shelves_) {
        const bool suits = size.height <= shelf.height && 3 * size.height >= 2 * shelf.height;
        if (suits && shelf.used + size.width <= side_) return take(shelf);
    }
    const Shelf next{shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height, (size.height + 3) / 4 * 4, 0};
    if (next.top + next.height > side_ || size.width > side_) return std::nullopt;
    return take(shelves_.emplace_back(next));
}

void GlyphAtlas::start_over(gfx::Device& device, int side) {
    if (std::exchange(side_, side) != side) {
        device.destroy(texture_);
        texture_ = device.make_texture({.size = {side, side}, .format = gfx::Format::r8});
    }
    shelves_.clear();
    slots_.clear();
}

const GlyphAtlas::Slot& GlyphAtlas::add(gfx::Device& device, const Glyph& glyph, Grade grade,
                                        const FunctionRef<void()>& draw_pending) {
    const int largest_side = std::min(device.capabilities().largest_texture, 4096);
    const std::size_t index = index_of(glyph, grade);
    // A few glyphs are many ems wide, and have to be coarser to fit.
    const Vec2 extent = glyph.high - glyph.low;
    while (grade.level > 0 && std::max(extent.x, extent.y) * static_cast<float>(grade.texels_per_em()) > 1024)
        --grade.level;
    const DistanceField field = make_distance_field(glyph, grade.texels_per_em(), grade.spread());

    std::optional<Rect> area = claim(field.texels.size());
    for (; !area; area = claim(field.texels.size())) {
        draw_pending();
        start_over(device, std::clamp(2 * side_, 512, largest_side));
    }
    device.write(texture_, *area, gfx::bytes_of(field.texels.pixels()));
    if (slots_.size() <= index) slots_.resize(index + 1);
    const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
    return slots_[index] = {field.top_left,
                            Vec2(area->width - 1, area->height - 1) / static_cast<float>(grade.texels_per_em()),
                            {narrow(area->x), narrow(area->y), narrow(area->width), narrow(area->height)},
                            0.5F / static_cast<float>(grade.spread())};
}

}  // namespace dio::lettering
