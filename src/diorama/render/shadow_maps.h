#pragma once

#include "diorama/render/shadow_casters.h"

namespace dio {

/// Square depth maps of one size, which keep what holds still. Where something moves, a second copy of the map
/// restores the tiles that it covered in the last frame, and only the moving casters are drawn again.
class ShadowMaps {
public:
    /// Throws if the size is too large for the device.
    void reserve(gfx::Device& device, int size, std::size_t count);
    /// Brings one up to date. The lens's window is the part that will be read.
    void update(const DrawContext& drawing, ShadowCasters& casters, std::size_t layer, const Lens& lens,
                std::span<const Section> sections);
    [[nodiscard]] gfx::TextureId texture() const { return live_.texture(); }
    void release(gfx::Device& device);

private:
    static constexpr int tiles_per_side = 32;
    using Tiles = std::array<std::uint32_t, tiles_per_side>;  ///< A word for each row, from the bottom.

    struct Map {
        std::optional<Lens> lens;
        std::optional<std::uint64_t> signature;  ///< Of the still casters, if it can be restored to those.
        std::optional<std::uint64_t> revision;   ///< Of the world, if it is good for as long as that stays.
        Tiles covered{};
        bool saved = false;
        bool moved = false;  ///< In the last frame.
    };

    [[nodiscard]] Tiles tiles_under(const Lens& lens, std::span<const BoundingSphere> spheres) const;
    void restore(gfx::Device& device, int layer, const Tiles& tiles);

    DrawableTexture live_;
    DrawableTexture still_;
    std::vector<Map> maps_;
    DrawList list_;
    int size_ = 0;
};

}  // namespace dio
