#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

/// A shader that reads `source(uv)`, once for the finished picture and once for an image.
class Reading {
public:
    constexpr Reading(const char* name, const char* code) noexcept
        : of_picture_(name, code, "vec4 source(vec2 uv) { return picture(uv); }\n"),
          of_image_(name, code,
                    "uniform sampler2D image; vec4 source(vec2 uv) { return textureLod(image, uv, 0.0); }\n") {}

    [[nodiscard]] StepImage run(Frame& frame, const StepImage& source, Size size, const Vec4& parameters,
                                Uniforms uniforms = {}) const {
        if (source.image) uniforms.push_back(smooth_input("image", source.image));
        ShaderCall call{source.image ? of_image_ : of_picture_, parameters, std::move(uniforms)};
        return {frame.add_image({.call = std::move(call), .size = size}), size};
    }

private:
    LazyShader of_picture_;
    LazyShader of_image_;
};

const Reading halving("halving", "vec4 effect(vec2 uv) { return source(uv); }");
const Reading gaussian("Gaussian blur",
#include "gaussian.glsl.inc"
);
const Reading streaking("streaks",
#include "streaks.glsl.inc"
);

/// Each reading falls between two texels, and so weighs both. Returns offsets in texels, and weights.
std::array<Vec2, 4> gaussian_taps(float deviation) {
    const auto weight = [&](float texels) { return std::exp(-0.5F * texels * texels / (deviation * deviation)); };
    std::array<Vec2, 4> taps{};
    float total = 1;
    float inner = 1;
    for (Vec2& tap : taps) {
        const float both = weight(inner) + weight(inner + 1) + 1e-20F;
        tap = {inner + weight(inner + 1) / both, both};
        total += 2 * both;
        inner += 2;
    }
    for (Vec2& tap : taps) tap.y /= total;
    return taps;
}

}  // namespace

LazyShader::operator SharedShader() const {
    std::call_once(made_, [&] { shader_ = make_shader(name_, std::string(prelude_) + code_); });
    return shader_;
}

Size scaled_size(Size size, float scale) {
    const Vec2 pixels = glm::max(glm::ceil(Vec2(size.width, size.height) * scale), 1.0F);
    return {static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

Uniform smooth_input(std::string name, const SharedImage& image) {
    return {std::move(name), Texture{image, Wrap::clamp, Wrap::clamp, Filter::linear}};
}

StepImage blurred(Frame& frame, StepImage source, float deviation) {
    // The taps reach eight texels, which holds nearly all of a bell of this width.
    constexpr float widest = 3;
    const int whole = source.size.height;
    while (deviation * static_cast<float>(source.size.height) > widest)
        source = halving.run(frame, source, scaled_size(source.size, 0.5F), Vec4(0));
    const Vec2 size(source.size.width, source.size.height);
    // Averaging down and blending up again have a variance of a quarter of a texel squared.
    const float variance = deviation * size.y * deviation * size.y - (source.size.height < whole ? 0.25F : 0);
    const Uniforms taps{{"taps", gaussian_taps(std::sqrt(std::max(variance, 1e-4F)))}};
    source = gaussian.run(frame, source, source.size, {1 / size.x, 0, 0, 0}, taps);
    return gaussian.run(frame, source, source.size, {0, 1 / size.y, 0, 0}, taps);
}

StepImage streaked(Frame& frame, StepImage source, const Vec2& center, const Vec2& reach) {
    // The short pass fills the gaps between the eight readings of the long one.
    source = streaking.run(frame, source, source.size, {center, reach});
    return streaking.run(frame, source, source.size, {center, reach / 7.0F});
}

}  // namespace dio
