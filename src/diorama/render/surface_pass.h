#pragma once

#include "diorama/render/device_cache.h"
#include "diorama/render/draw_list.h"

namespace dio {

/// A rectangle of a target.
struct Destination {
    gfx::TargetId target{};
    Size size{};
    Rect area{};
    /// Format::rgba32_unsigned gets data in place of color: depth, node, and normal in two words.
    gfx::Format format = gfx::Format::rgba8;
    gfx::Format depth = gfx::Format::depth24;
};

/// How a round of draw_peeled() differs from plain drawing.
struct Peeling {
    bool only_plain_blending = false;  ///< Skips additive and custom blending.
    bool no_plain_blending = false;
    bool behind_last = false;   ///< Skips what is no farther than the bound depth.
    bool nearest_only = false;  ///< Keeps the nearest surface, unblended.
};

/// Draws batches: picks each one's program, and binds its material.
class SurfacePass {
public:
    /// `shared` holds what the view and its lights ask of a lit program.
    SurfacePass(DeviceCache& cache, const Looks& looks, const ViewSettings& settings, Variant shared,
                gfx::BufferId instances, Statistics& statistics)
        : cache_(cache),
          looks_(looks),
          settings_(settings),
          shared_(shared),
          instances_(instances),
          statistics_(statistics) {}

    void draw(std::span<const Batch> batches, const Peeling& peeling = {});

private:
    /// What a batch's mesh becomes under its material.
    struct Shape {
        const SharedMesh* mesh;
        Topology topology;  ///< As it looks.
        bool ribbons;
    };

    [[nodiscard]] Shape shape_of(const Batch& batch, const Material& style) const;
    [[nodiscard]] Variant variant_for(const Shape& shape, const Material& style) const;
    void choose_textures(const Mesh& mesh, const Material& style, Variant& variant) const;
    [[nodiscard]] gfx::DrawState state_for(const Material& style, const Variant& variant) const;
    [[nodiscard]] bool shows_backs(const Material& style) const;
    [[nodiscard]] TextureForm form_of(const Texture& texture, bool holds_colors,
                                      ImageLayout layout = ImageLayout::flat) const;
    void bind(unsigned unit, const Texture& texture, const TextureForm& form, Wrap wrap_w = Wrap::repeat);
    void bind(const Material& style);

    DeviceCache& cache_;
    const Looks& looks_;
    const ViewSettings& settings_;
    Variant shared_;
    gfx::BufferId instances_;
    Statistics& statistics_;
};

}  // namespace dio
