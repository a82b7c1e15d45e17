#pragma once

#include "diorama/core/function_ref.h"
#include "diorama/gfx/device.h"
#include "diorama/text/glyph.h"

namespace dio::lettering {

/// One of the distance fields that a glyph can have.
struct Grade {
    static constexpr int levels = 5;
    static constexpr int coarsest = 32;

    int level = 0;
    bool wide = false;  ///< Reaches an eighth of an em past the edge, for outlines.

    /// The coarsest that has a texel for each pixel, or else the finest.
    [[nodiscard]] static int level_for(float pixels_per_em);
    [[nodiscard]] int texels_per_em() const { return coarsest << level; }
    [[nodiscard]] int spread() const { return (wide ? texels_per_em() : coarsest) / 8; }
};

/// The distance fields that one device has drawn lately, on shelves in one texture.
class GlyphAtlas {
public:
    /// From the center of a field's first texel to that of its last.
    struct Slot {
        Vec2 top_left{0};
        Vec2 size{0};                           ///< Zero until it is in the atlas.
        std::array<std::uint16_t, 4> texels{};  ///< Left, top, width and height.
        float slope = 0;                        ///< How much its values, 0 to 1, change in a texel.
    };

    [[nodiscard]] gfx::TextureId texture() const { return texture_; }
    /// Null if it has to be added.
    [[nodiscard]] const Slot* find(const Glyph& glyph, Grade grade) const {
        const std::size_t index = index_of(glyph, grade);
        return index < slots_.size() && slots_[index].size.x > 0 ? &slots_[index] : nullptr;
    }
    /// If the texture is full, it calls `draw_pending` and starts over, with a larger one if it can.
    /// The result is good until the next call.
    const Slot& add(gfx::Device& device, const Glyph& glyph, Grade grade, const FunctionRef<void()>& draw_pending);

private:
    struct Shelf {
        int top;
        int height;
        int used;
    };

    [[nodiscard]] static std::size_t index_of(const Glyph& glyph, Grade grade) {
        return (std::size_t{glyph.id} * Grade::levels + grade.level) * 2 + (grade.wide && grade.level > 0 ? 1 : 0);
    }
    [[nodiscard]] std::optional<Rect> claim(Size size);
    void start_over(gfx::Device& device, int side);

    gfx::TextureId texture_{};
    int side_ = 0;
    std::vector<Shelf> shelves_;
    std::vector<Slot> slots_;
};

}  // namespace dio::lettering
