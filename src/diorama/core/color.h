#pragma once

#include <cstdint>

#include "diorama/core/math.h"

namespace dio {

/// A color as people type it: sRGB, 0 to 1, with straight alpha.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;
    bool operator==(const Color&) const = default;
};

/// From the web's notation: rgb(0xFF8000).
[[nodiscard]] constexpr Color rgb(std::uint32_t hex) {
    const auto channel = [&](unsigned shift) { return static_cast<float>((hex >> shift) & 255U) / 255; };
    return {channel(16), channel(8), channel(0)};
}

/// From a hue in degrees (0 red, 120 green, 240 blue), a saturation and a value.
[[nodiscard]] Color hsv(float hue, float saturation = 1, float value = 1);

[[nodiscard]] float srgb_to_linear(float value);
[[nodiscard]] float linear_to_srgb(float value);
/// Alpha is unchanged by both.
[[nodiscard]] Vec4 to_linear(const Color& color);
[[nodiscard]] Color from_linear(const Vec4& linear);

namespace colors {
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{1, 1, 1};
inline constexpr Color gray{0.5F, 0.5F, 0.5F};
inline constexpr Color silver{0.75F, 0.75F, 0.75F};
inline constexpr Color red{1, 0, 0};
inline constexpr Color green{0, 1, 0};
inline constexpr Color blue{0, 0, 1};
inline constexpr Color yellow{1, 1, 0};
inline constexpr Color cyan{0, 1, 1};
inline constexpr Color magenta{1, 0, 1};
inline constexpr Color orange{1, 0.5F, 0};
inline constexpr Color purple{0.5F, 0, 0.5F};
inline constexpr Color brown{0.55F, 0.35F, 0.2F};
inline constexpr Color gold{1, 0.84F, 0.4F};
inline constexpr Color transparent{0, 0, 0, 0};
}  // namespace colors

}  // namespace dio
