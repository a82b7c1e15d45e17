#pragma once

#include <map>

#include "diorama/core/flat_array.h"
#include "diorama/particles/layer_uniforms.h"

namespace dio::particles {

/// What a program is compiled for, so that it does no more than its batch needs.
struct ProgramKey {
    ToneMap tone_map{};
    FogMode fog{};
    bool ribbon = false;
    bool sprite = false;
    bool sheet = false;  ///< Reads shape_sheet(). With neither this nor a sprite, all are dots.
    bool soft = false;
    bool lamps = false;
    bool one_layer = false;

    /// Of each particle or span. A triangle around a dot covers 30% more than a quad, at half the cost in corners.
    [[nodiscard]] std::size_t corners() const { return ribbon || sprite || sheet ? 6 : 3; }
    auto operator<=>(const ProgramKey&) const = default;
};

/// One draw call.
struct Batch {
    ProgramKey program{};
    SharedImage image{};
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t first_layer = 0;
};

/// All the specks of one picture.
struct Drawing {
    FlatArray<Speck> specks;
    std::vector<LayerUniforms> layers;
    std::vector<Batch> batches;
    bool depth_test = true;
    gfx::TextureId texture{};  ///< Holds the specks, once a depth slice has been drawn.
};

/// Each device keeps one. Specks reach it in a texture, since instances of only six corners are slow.
class SpeckRenderer {
public:
    void draw(const PassContext& context, Drawing& drawing);

private:
    [[nodiscard]] gfx::ProgramId program(gfx::Device& device, const ProgramKey& key);
    [[nodiscard]] gfx::TextureId upload(gfx::Device& device, FlatArray<Speck>& specks);

    std::map<ProgramKey, gfx::ProgramId> programs_;
    gfx::BufferId uniforms_{};
    /// With their rows. They are written in turn, so that a frame does not wait for the last.
    std::array<std::pair<gfx::TextureId, int>, 3> textures_{};
    std::size_t turn_ = 0;
};

}  // namespace dio::particles
