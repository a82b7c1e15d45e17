#pragma once

#include <map>

#include "diorama/formats/flat_model.h"

namespace dio {

/// One image with all the textures and plain colors of a model, for formats that have a single skin.
class SkinAtlas {
public:
    /// Throws if they need more than an image can hold.
    explicit SkinAtlas(const ModelData& model);

    /// Where the corners of one of the model's triangles lie in the image, in pixels.
    [[nodiscard]] std::array<Vec2, 3> place(const FlatSurface& surface, std::size_t triangle);
    /// Call it once all triangles are placed.
    [[nodiscard]] Image image() const;
    /// Whether a texture that repeats, or vertex colors over a texture, could not be kept.
    [[nodiscard]] bool lost_detail() const { return lost_detail_; }

private:
    [[nodiscard]] Vec2 swatch_corner(int index) const;

    const ModelData& model_;
    std::map<std::uint32_t, Rect> cells_;                  ///< Of the materials that have textures, in a column.
    std::map<std::array<std::uint8_t, 4>, int> swatches_;  ///< Numbered in rows below them.
    Size textures_{};
    bool repeats_ = false;  ///< Whether one texture is the whole image.
    bool lost_detail_ = false;
};

}  // namespace dio
