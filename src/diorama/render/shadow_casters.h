#pragma once

#include <unordered_map>

#include "diorama/render/surface_pass.h"

namespace dio {

/// Finds what casts shadows in a volume, and tells what holds still from what moves. It compares each caster with
/// what it was when last seen, so that changing a node costs nothing more in a scene with shadows.
class ShadowCasters {
public:
    struct Found {
        Choice still;
        Choice moving;
        FlatArray<BoundingSphere> spheres;  ///< Of those that move.
        std::uint64_t signature = 0;        ///< Of those that hold still.
        bool restless = false;              ///< Some may change though the world's revision does not.
    };

    /// Once a frame, before the others.
    void begin(const DrawContext& drawing);
    /// All that cast, whether they move or not.
    static void find_all(const DrawContext& drawing, const FrustumPlanes& volume, LayerMask layers, Choice& found);
    /// Moving casters outside the lens's window are left out. `was_seen` says that the same volume has been searched
    /// before, so that a caster which is not known must be new.
    const Found& find(const DrawContext& drawing, const Lens& lens, bool was_seen);

private:
    struct Note {
        std::uint64_t signature = 0;
        std::uint32_t generation = 0;
        std::uint32_t changed_at = 0;
    };

    [[nodiscard]] bool holds_still(Note& note, std::uint64_t signature, std::uint32_t generation, bool was_seen) const;

    std::uint32_t frame_ = 1024;
    std::vector<Note> notes_;
    /// For each call of Frame::draw: its signature if it has been the same for some frames, else 0.
    std::vector<std::uint64_t> groups_;
    std::unordered_map<std::uint64_t, std::pair<std::uint32_t, std::uint32_t>> group_frames_;  ///< First and last.
    Found found_;
};

/// Draws the list's choice as shadow casters, into the target that is set.
struct CasterPass {
    const Lens& lens;
    Size size;
    float pixel_size = 0;  ///< As for DrawContext::list_options().
    std::span<const Section> sections{};
    std::optional<Mat4> view_projection{};  ///< In place of the lens's.
    Vec4 paint{0};
    std::optional<gfx::DrawState> state{};
};
void draw_casters(const DrawContext& drawing, DrawList& list, const CasterPass& pass);

}  // namespace dio
