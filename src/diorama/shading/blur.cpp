#include "diorama/shading/blur.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader blur_shader("Blur",
#include "blur.glsl.inc"
);

struct BlurLook {
    Vec3 gain;    ///< Of the blurred image.
    float cover;  ///< The share of the sharp picture that it takes away.
    Vec2 reach;   ///< Of the streaks.
};

BlurLook look_of(BlurPreset preset) {
    switch (preset) {
        case BlurPreset::plain: break;
        case BlurPreset::glow: return {Vec3(0.8F), 0, Vec2(0)};
        case BlurPreset::glossy: return {Vec3(0.8F), 0, Vec2(0.3F)};
        case BlurPreset::beast_view: return {{1.3F, 0.05F, 0.03F}, 0.45F, {0.4F, 0.02F}};
        case BlurPreset::ocean_depth: return {{0.12F, 0.4F, 0.95F}, 0.65F, {0.15F, 0.3F}};
        case BlurPreset::dream: return {Vec3(0.7F), 0.35F, Vec2(0.4F)};
        case BlurPreset::over_blur: return {Vec3(1.6F), 0, Vec2(0.2F)};
    }
    return {Vec3(1), 1, Vec2(0)};
}

}  // namespace

void Blur::apply(Node& node, Frame& frame) const {
    check_properties(*this);
    if (amount == 0) return;
    StepImage source{nullptr, frame.size()};
    if (subtree) {
        const float scale = std::clamp(2 / (radius * static_cast<float>(frame.size().height) + 1e-6F), 0.25F, 1.0F);
        source = {frame.image(node.handle(), subtree.handle().index + 1), scaled_size(frame.size(), scale)};
        frame.add_picture({.outputs = {source.image},
                           .lens = frame.lens(),
                           .size = source.size,
                           .only = subtree.handle(),
                           .background = colors::transparent});
    }
    const auto [gain, cover, reach] = look_of(preset);
    source = blurred(frame, source, radius);
    if (reach != Vec2(0)) source = streaked(frame, source, Vec2(0.5F), reach);
    frame.post_process(blur_shader, Vec4(gain * Vec3(tint.r, tint.g, tint.b), cover) * amount,
                       {smooth_input("soft", source.image), {"partial", subtree ? 1.0F : 0.0F}});
}

void Blur::describe(PropertyList<Blur>& list) {
    list.name("Blur", "Blurs the picture, or makes it glow.");
    list.add("preset", &Blur::preset, "All but the first are glows.");
    list.add("radius", &Blur::radius, "The standard deviation, as a share of the picture's height.", unit_range);
    list.add("amount", &Blur::amount, "0 leaves the picture as it is.", unit_range);
    list.add("tint", &Blur::tint, "Multiplies what is blurred.", unit_range);
    list.add("subtree", &Blur::subtree, "Blur only this node and what is below it.");
}

}  // namespace dio
