#pragma once

#include <vector>

#include "diorama/gfx/device.h"

namespace dio {

/// A target that is made again whenever other options are asked for.
class TargetSlot {
public:
    /// Throws if the device cannot make it.
    gfx::TargetId get(gfx::Device& device, const gfx::TargetOptions& options);
    void release(gfx::Device& device) { device.destroy(std::exchange(target_, {})); }

private:
    gfx::TargetId target_{};
    gfx::TargetOptions options_;
};

/// The same for a texture that is drawn into.
class DrawableTexture {
public:
    /// Returns whether it has been made anew, and so holds nothing yet. Throws if it is too large.
    bool reserve(gfx::Device& device, const gfx::TextureOptions& options);
    /// Of a face or layer. Throws if the device cannot draw to it.
    [[nodiscard]] gfx::TargetId target(gfx::Device& device, int face = 0);
    [[nodiscard]] gfx::TextureId texture() const { return texture_; }
    [[nodiscard]] const gfx::TextureOptions& options() const { return options_; }
    void release(gfx::Device& device);

private:
    gfx::TextureId texture_{};
    gfx::TextureOptions options_;
    std::vector<gfx::TargetId> targets_;
};

/// The pixels of a drawn image, with their first row at the top.
struct DrawnTexture {
    /// Brings the mipmaps up to date if they are wanted. None if nothing has been drawn.
    [[nodiscard]] gfx::TextureId read(gfx::Device& device, bool mipmaps);
    void release(gfx::Device& device);

    DrawableTexture front;
    DrawableTexture back;  ///< For a pass that reads the image that it draws.
    std::uint64_t revision = 0;
    bool holds_srgb = false;
    bool stale_mipmaps = false;
};

[[nodiscard]] int mipmap_levels(Size size);
[[nodiscard]] inline Rect all_of(Size size) { return {0, 0, size.width, size.height}; }

}  // namespace dio
