#include "diorama/formats/skin_atlas.h"

#include <algorithm>

namespace dio {
namespace {

constexpr int swatch_side = 8;
constexpr int least_cell_side = 256;

/// Small textures are enlarged, since a corner can lie only on a whole pixel.
int cell_side(int side) { return side * ((least_cell_side / 2 + side - 1) / side); }

bool shows_texture(const Material& material, const Mesh& mesh) {
    return material.texture.usable() && !mesh.uvs.empty();
}

}  // namespace

SkinAtlas::SkinAtlas(const ModelData& model) : model_(model) {
    bool plain = false;
    for (const ModelNode& node : model.nodes) {
        if (!node.mesh || node.mesh->data().triangle_count() == 0) continue;
        const Material& material = model.material_of(node);
        plain = plain || !shows_texture(material, node.mesh->data());
        if (!shows_texture(material, node.mesh->data()) || cells_.contains(node.material)) continue;
        const Size size = material.texture.image->image.size();
        const Rect cell = cells_[node.material] = {0, textures_.height, cell_side(size.width), cell_side(size.height)};
        textures_ = {std::max(textures_.width, cell.width), cell.y + cell.height};
        check_image_size(textures_);
    }
    repeats_ = cells_.size() == 1 && !plain;
    if (plain) textures_.width = std::max(textures_.width, least_cell_side);
}

Vec2 SkinAtlas::swatch_corner(int index) const {
    const int across = textures_.width / swatch_side;
    const int row = index / across;
    return {index % across * swatch_side, textures_.height + row * swatch_side};
}

std::array<Vec2, 3> SkinAtlas::place(const FlatSurface& surface, std::size_t triangle) {
    const Mesh& mesh = surface.mesh;
    const Material& material = model_.material_of(surface.node);
    Vec4 tint(0);
    for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
        tint += mesh.colors.empty() ? Vec4(1) : to_linear(mesh.colors[mesh.vertex(corner)]);
    tint /= 3;
    std::array<Vec2, 3> corners{};
    if (!shows_texture(material, mesh)) {
        const auto [red, green, blue, alpha] = to_rgba8(from_linear(tint * to_linear(material.color)));
        const int index =
            swatches_.try_emplace({red, green, blue, alpha}, static_cast<int>(swatches_.size())).first->second;
        corners.fill(swatch_corner(index) + swatch_side / 2.0F);
        return corners;
    }
    const Mat3 placement = material.texture.uv_matrix();
    for (std::size_t at = 0; at < 3; ++at) {
        const Vec2 uv = placement * Vec3(mesh.uvs[mesh.vertex(3 * triangle + at)], 1);
        corners[at] = is_finite(uv) ? uv : Vec2(0);
    }
    const Vec2 tile = glm::floor((corners[0] + corners[1] + corners[2]) / 3.0F);
    const Rect& cell = cells_.at(surface.node.material);
    for (Vec2& uv : corners) {
        const Vec2 kept = repeats_ ? uv - tile : glm::clamp(uv - tile, 0.0F, 1.0F);
        lost_detail_ = lost_detail_ || !nearly_equal(kept, uv - tile, 0.01) || !nearly_equal(tint, Vec4(1), 0.01);
        uv = Vec2(cell.x, cell.y) + kept * Vec2(cell.width, cell.height);
    }
    return corners;
}

Image SkinAtlas::image() const {
    const int bottom = swatches_.empty()
                           ? textures_.height
                           : static_cast<int>(swatch_corner(static_cast<int>(swatches_.size()) - 1).y) + swatch_side;
    Image atlas({textures_.width, bottom}, {128, 128, 128});
    for (const auto& [index, cell] : cells_) {
        const Material& material = model_.materials[index];
        const Image picture = adjusted(material.texture.image->decoded()->image, material.texture.adjustments);
        const Vec4 tint = to_linear(material.color);
        for (int y = 0; y < cell.height; ++y) {
            for (int x = 0; x < atlas.width(); ++x) {
                const Rgba8 pixel = picture.at(std::min(x, cell.width - 1) * picture.width() / cell.width,
                                               y * picture.height() / cell.height);
                atlas.at(x, cell.y + y) =
                    material.color == colors::white ? pixel : to_rgba8(from_linear(tint * to_linear(to_color(pixel))));
            }
        }
    }
    for (const auto& [color, index] : swatches_) {
        const glm::ivec2 corner = swatch_corner(index);
        for (int y = 0; y < swatch_side; ++y)
            std::fill_n(&atlas.at(corner.x, corner.y + y), swatch_side, Rgba8{color[0], color[1], color[2], color[3]});
    }
    return atlas;
}

}  // namespace dio
