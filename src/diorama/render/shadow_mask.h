#pragma once

#include "diorama/render/shadow_casters.h"
#include "diorama/render/shadow_volumes.h"

namespace dio {

/// The shadows of up to four lights as the view sees them, one in each channel of a picture: planar ones and those of
/// volumes. So they take away only their own light, and never darken twice.
class ShadowMask {
public:
    static constexpr std::size_t channels = 4;

    /// `seen` is the picture's own list. Fills in the planes of `uniforms`.
    void draw(const DrawContext& drawing, const DrawList& seen, std::span<const PlacedLight* const> lights,
              std::span<const Section> sections, FrameUniforms& uniforms);
    [[nodiscard]] gfx::TextureId texture() const { return texture_; }
    void release(gfx::Device& device);

private:
    void draw_depth(const DrawContext& drawing, const DrawList& seen, FrameUniforms& uniforms) const;
    void draw_volumes(const DrawContext& drawing, const Vec4& light, FrameUniforms& uniforms);
    /// Returns the plane as FrameUniforms::shadow_planes has it.
    Vec4 draw_planar(const DrawContext& drawing, const DrawList& seen, const PlacedLight& placed, const Vec4& paint,
                     std::span<const Section> sections);

    TargetSlot drawn_;
    TargetSlot resolved_;
    gfx::TextureId texture_{};
    DrawList list_;
    ShadowVolumes volumes_;
    gfx::BufferId corners_{};
    gfx::GeometryId geometry_{};
};

}  // namespace dio
