#pragma once

#include "diorama/formats/source.h"

/// Materials for formats that are older than physical shading.
namespace dio {

/// A matte material that shows a texture as it was painted, light and shine included.
[[nodiscard]] Material painted_material(std::string name, SharedImage image);
/// Makes the texture follow the view as in a mirror ball, as Half-Life's chrome does.
void make_chrome(Material& material);
/// The roughness whose highlight is as wide as Blinn-Phong's of this power. A weak highlight makes it rougher.
[[nodiscard]] float roughness_of_highlight(float power, float strength);
/// Each channel within 0 to 1, whatever the file held.
[[nodiscard]] Color clamped_color(const Vec3& channels);

/// The share of a texture's pixels that pass a test; 0 without an image.
[[nodiscard]] double share_of_pixels(const Texture& texture, bool (*test)(Rgba8));
[[nodiscard]] bool has_transparency(const Texture& texture);
/// Exporters file both height maps and normal maps under "bump". Only the second are mostly blue.
[[nodiscard]] bool is_normal_map(const Texture& texture);
/// Gives a texture another's alpha, or else its gray. That one must be usable.
void merge_opacity(Texture& texture, const Texture& opacity);
/// Cuts or blends by the alpha of the material's texture, whichever suits it, if it has any.
void use_texture_alpha(Material& material);
/// Both of those, if the opacity is usable.
void use_opacity_texture(Material& material, const Texture& opacity);

/// One painted material for each image that a model names.
class PaintedMaterials {
public:
    PaintedMaterials(const Source& source, ModelData& model) : neighbors_(source, model), model_(model) {}

    /// An empty name gives a plain material.
    [[nodiscard]] std::uint32_t of(const std::string& image);

private:
    Neighbors neighbors_;
    ModelData& model_;
    std::map<std::string, std::uint32_t> known_;
};

}  // namespace dio
