#include "diorama/terrain/splat.h"

#include "diorama/core/fail.h"

namespace dio {
namespace {

constexpr std::string_view splat_source =
#include "splat.glsl.inc"
    ;

}  // namespace

Material splat_material(const SharedImage& mask, const std::vector<SplatLayer>& layers) {
    if (!mask || layers.size() < 2 || layers.size() > 4)
        fail("splat_material: needs a mask and 2 to 4 layers, not {}", mask ? layers.size() : 0);
    const auto make = [](int count) {
        return make_shader("splat", fmt::format("#define SPLAT_LAYERS {}\n{}", count, splat_source));
    };
    static const std::array shaders{make(2), make(3), make(4)};
    Material material{.color = colors::white, .roughness = 0.9F, .shader = shaders.at(layers.size() - 2)};
    Vec4 repeats(1);
    for (std::size_t at = 0; at < layers.size(); ++at) {
        if (!layers[at].image || !(layers[at].repeats > 0 && layers[at].repeats <= 1e6F))
            fail("splat_material: layer {} needs an image, and repeats above 0 and up to 1e6", at);
        repeats[static_cast<int>(at)] = layers[at].repeats;
        material.uniforms.emplace_back(fmt::format("splat_layer_{}", at), layers[at].image, true);
    }
    material.uniforms.emplace_back("splat_mask", mask);
    material.uniforms.emplace_back("splat_repeats", repeats);
    return material;
}

}  // namespace dio
