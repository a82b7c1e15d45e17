#include "diorama/plants/looks.h"

#include "diorama/plants/dice.h"

namespace dio::plants {
namespace {

/// A round spray of pale leaves, which point outward and lie over each other.
Image draw_spray() {
    constexpr int side = 256;
    constexpr int leaves = 190;
    Image image({side, side}, {205, 210, 185, 0});
    Dice dice(7);
    for (int leaf = 0; leaf < leaves; ++leaf) {
        const float inward = (static_cast<float>(leaf) + 0.5F) / leaves;
        const Vec2 outward = rotate(Vec2(1, 0), 137.5F * static_cast<float>(leaf) + 25 * dice.either_way());
        const Vec2 center = Vec2(side / 2.0F) + outward * (std::pow(1 - inward, 0.62F) * dice.between(78, 114));
        const Vec2 along = rotate(outward, 55 * dice.either_way());
        const float half = dice.between(9, 14);
        const float light = dice.between(0.76F, 1);
        const float yellow = dice.between(0.86F, 1);
        const glm::ivec2 middle(center);
        for (int y = std::max(middle.y - 19, 0); y < std::min(middle.y + 20, side); ++y) {
            for (int x = std::max(middle.x - 19, 0); x < std::min(middle.x + 20, side); ++x) {
                const Vec2 offset = (Vec2(x, y) - center) / half;
                const float u = dot(offset, along);
                const float v = offset.x * along.y - offset.y * along.x;
                if (std::abs(v) >= 0.52F * (1 - u * u) * (1 - 0.3F * u) || std::abs(u) >= 1) continue;
                const float fold = std::abs(v) < 0.04F ? 1.04F : 0.93F + std::copysign(0.045F, v);
                const float shade = std::min(light * fold * (1 + 0.08F * u), 1.0F);
                image.at(x, y) = to_rgba8({shade * yellow, shade, shade * 0.94F});
            }
        }
    }
    return image;
}

/// Ridges along V, with dark furrows between them.
Image draw_bark() {
    const Image coarse = noise_image({256, 256}, 4, 4, 3);
    const Image fine = noise_image({256, 256}, 32, 3, 5);
    Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const float grain = luminance(fine.at(x, y));
            const float phase = static_cast<float>(x) * (14.0F / 256) + 3 * luminance(coarse.at(x * 3 % 256, y));
            const float light = 0.45F + 0.35F * std::sqrt(std::abs(std::sin(pi * phase))) + 0.4F * grain;
            image.at(x, y) = to_rgba8({0.52F * light, 0.46F * light, 0.4F * light});
        }
    }
    return image;
}

}  // namespace

Material with_shader(Material material, const SharedShader& shader) {
    material.shader = material.shader ? chain_shaders({material.shader, shader}) : shader;
    return material;
}

Material foliage(const Color& color) {
    static const SharedShader shader = make_shader("foliage",
#include "foliage.glsl.inc"
    );
    return {
        .color = color, .double_sided = true, .shading = Shading::phong, .specular = colors::black, .shader = shader};
}

Material generated_leaves(const Color& color) {
    static const SharedImage spray = share(draw_spray());
    Material material = foliage(color);
    material.texture = {.image = spray, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
    material.alpha = AlphaMode::mask;
    return material;
}

Material generated_bark() {
    static const SharedImage bark = share(draw_bark());
    Material material = foliage(colors::white);
    material.texture = {bark};
    material.double_sided = false;
    return material;
}

Material dissolving(Material material) {
    static const SharedShader shader = make_shader("dissolve",
#include "dissolve.glsl.inc"
    );
    return with_shader(std::move(material), shader);
}

}  // namespace dio::plants
