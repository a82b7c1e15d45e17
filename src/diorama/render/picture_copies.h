#pragma once

#include "diorama/render/surface_pass.h"

namespace dio {

/// Copies of a target with one sample each, for shaders to read as `source_picture`, `source_light` and `source_depth`.
/// The source's area must be all of it.
class PictureCopies {
public:
    void take_color(gfx::Device& device, const Destination& source);
    /// Of its second output.
    void take_light(gfx::Device& device, const Destination& source, bool mipmaps);
    void take_depth(gfx::Device& device, const Destination& source);
    /// A target like the color's copy, to draw its successor into; then turn() makes that the copy.
    [[nodiscard]] gfx::TargetId next_color(gfx::Device& device);
    void turn() { std::swap(color_, next_color_); }

    /// What has never been taken reads as transparent black.
    void bind(DeviceCache& cache) const;
    [[nodiscard]] gfx::TextureId color() const { return color_.texture(); }
    [[nodiscard]] gfx::TextureId depth() const { return depth_.texture(); }
    void release(gfx::Device& device);

private:
    DrawableTexture color_;
    DrawableTexture next_color_;
    DrawableTexture light_;
    DrawableTexture depth_;
};

}  // namespace dio
