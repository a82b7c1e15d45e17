#pragma once

#include "diorama/render/frame.h"
#include "diorama/render/settings.h"
#include "diorama/text/glyph_atlas.h"
#include "diorama/text/layout.h"

namespace dio::lettering {

inline constexpr float widest_outline = 0.1F;

struct Ink {
    Color color;
    float outline = 0;  ///< Ems.
    Color outline_color{};
};

/// Where a layout's origin and its two units lie.
struct Page {
    Vec3 origin;
    Vec3 right;
    Vec3 up;
    LayerMask layers = all_layers;  ///< Decide which sections cut it.

    [[nodiscard]] Vec3 at(const Vec2& point) const { return origin + right * point.x + up * point.y; }
};

/// Draws layouts in the order given, in one call for as long as the texture stays the same. Each device keeps one.
class QuadBatch {
public:
    /// `to_clip` takes the pages' space to the picture. With fog or sections, that space is relative to the eye.
    /// The context and the sections must last until flush().
    void begin(const PassContext& context, const Mat4& to_clip, bool depth_test, const Fog& fog = {},
               std::span<const Section> sections = {});
    void add(const Layout& layout, const Ink& ink, const Page& page);
    /// Draws what has been added.
    void flush();

private:
    using Shorts = std::array<std::uint16_t, 4>;
    struct Quad {
        Vec3 corner;
        Vec3 across;
        Vec3 down;
        Shorts source;
        Shorts color;
        Vec2 extra;  ///< Of a glyph: the field's value at the edge, and its change a texel. Else the image's size.
        float cuts;  ///< A bit for each section that cuts it.
    };
    struct Run {
        gfx::TextureId image;  ///< None for the atlas.
        bool smooth;
        std::size_t first;
    };
    class Sight;

    void continue_run(gfx::TextureId image, bool smooth);
    void add_glyphs(const Layout& layout, const Color& color, float outline, const Page& page, const Sight* sight);
    void add_patches(const Layout& layout, const Color& color, const Page& page);
    [[nodiscard]] gfx::ProgramId program(bool for_glyphs);

    gfx::Device* device_ = nullptr;
    const PassContext* context_ = nullptr;
    std::span<const Section> sections_;
    float cuts_ = 0;  ///< Of the page that is being added.
    Mat4 to_clip_{1};
    Vec2 half_size_{1};
    bool depth_test_ = false;
    std::vector<Quad> quads_;
    std::vector<Run> runs_;

    GlyphAtlas atlas_;
    std::array<gfx::ProgramId, 4> programs_{};
    gfx::GeometryId geometry_{};
    gfx::BufferId uniforms_{};
    /// With their sizes. They are written in turn, so that a frame does not wait for the last.
    std::array<std::pair<gfx::BufferId, std::size_t>, 6> buffers_{};
    std::size_t turn_ = 0;
};

}  // namespace dio::lettering
