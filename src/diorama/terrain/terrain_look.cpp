#include "diorama/terrain/terrain_look.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/terrain/noise.h"
#include "diorama/terrain/tile_choice.h"

namespace dio::land {
namespace {

/// It tiles. Red is the mottling of grass, green that of rock, and the other two are the rock's slope.
Image draw_grain() {
    constexpr int side = 512;
    Image image({side, side});
    parallel_each(side, 16, [&](std::size_t row) {
        for (int x = 0; x < side; ++x) {
            float grass = 0;
            float rock = 0;
            Vec2 slope(0);
            for (std::uint32_t octave = 0; octave < 7; ++octave) {
                const std::uint32_t cells = 4U << octave;
                const glm::dvec2 place =
                    glm::dvec2(x + 0.4, static_cast<double>(row) + 0.3) * (double{1} * cells / side) + 0.37 * octave;
                const Noise noise = perlin(place.x, place.y, 31 + octave, cells - 1);
                grass += noise.value * std::array{0.16F, 0.2F, 0.2F, 0.2F, 0.22F, 0.28F, 0.36F}[octave];
                const float weight = std::array{0.3F, 0.38F, 0.38F, 0.34F, 0.26F, 0.2F, 0.16F}[octave];
                rock += (std::abs(noise.value) - 0.21F) * weight * 1.3F;
                slope += noise.slope * (std::clamp(noise.value * 12, -1.0F, 1.0F) * weight * 0.36F);
            }
            const Vec4 bytes = glm::clamp(Vec4(grass, rock, slope) + 0.5F, 0.0F, 1.0F);
            image.at(x, static_cast<int>(row)) = to_rgba8({bytes.x, bytes.y, bytes.z, bytes.w});
        }
    });
    return image;
}

constexpr std::string_view terrain_source =
#include "terrain.glsl.inc"
    ;

/// On a software driver each part costs whether or not it shows, so there is a shader for each set of them.
SharedShader terrain_shader(bool covered, bool bumped, bool matte, TileKind kind) {
    static std::mutex mutex;
    static std::map<std::array<bool, 5>, SharedShader> shaders;
    const std::array parts{covered, bumped, matte, kind.blends, covered && kind.near};
    const std::scoped_lock lock(mutex);
    SharedShader& shader = shaders[parts];
    if (shader) return shader;
    constexpr std::array names{"COVER", "BUMPS", "MATTE", "BLENDS", "GRAIN"};
    std::string code = fmt::format("#define TERRAIN_STEPS {}.0\n", morph_steps);
    for (std::size_t at = 0; at < parts.size(); ++at)
        code += fmt::format("#define TERRAIN_{} {:d}\n", names.at(at), parts.at(at));
    return shader = make_shader("terrain", code.append(terrain_source));
}

bool is_matte(const Material& material) {
    return material.roughness >= 0.9F && material.metallic == 0 && material.shading == Shading::physical &&
           !material.metallic_roughness_texture.image && !material.clear_coat && !material.sheen &&
           (!material.shader || !material.shader->mentions("roughness"));
}

SharedShader chained(const SharedShader& ours, const SharedShader& theirs) {
    if (!theirs) return ours;
    return theirs->has_whole_stage() ? theirs : chain_shaders({ours, theirs});
}

}  // namespace

bool paints(const Material& material) {
    return material.color != Material{}.color || material.texture.image || !material.layers.empty() || material.shader;
}

std::optional<GroundCover> TerrainLook::cover_for(const Material& material) const {
    return cover_ || paints(material) ? cover_ : GroundCover{};
}

Material TerrainLook::under_cover(Material material) const {
    if (!cover_for(material)) return material;
    if (material.color == Material{}.color) material.color = colors::white;
    if (material.roughness == Material{}.roughness) material.roughness = 1;
    return material;
}

Material TerrainLook::dressed(Material material, TileKind kind) const {
    const std::optional<GroundCover> cover = cover_for(material);
    material = under_cover(std::move(material));
    const SharedShader ours =
        terrain_shader(cover.has_value(), material.normal_texture.usable(), is_matte(material), kind);
    material.shader = chained(ours, material.shader);
    for (ShaderPass& pass : material.passes) {
        if (pass.order != PassOrder::within)
            pass.shader = chained(terrain_shader(false, false, false, kind), pass.shader);
    }
    if (!cover) return material;

    static const SharedImage grain = share(draw_grain());
    const auto light = [](const Color& color) { return Vec3(to_linear(color)); };
    if (kind.near) material.uniforms.emplace_back("terrain_grain", grain);
    material.uniforms.insert(
        material.uniforms.end(),
        {{"terrain_colors", std::array{light(cover->grass), light(cover->dry_grass), light(cover->rock),
                                       light(cover->sand), light(cover->snow)}},
         {"terrain_lines", Vec4(zones_.sand_line, 1 / zones_.sand_band, zones_.snow_line, 1 / zones_.snow_band)},
         {"terrain_rock_level", zones_.rock_level}});
    return material;
}

}  // namespace dio::land
