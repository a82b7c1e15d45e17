#include "diorama/core/color.h"

#include <algorithm>

namespace dio {

Color hsv(float hue, float saturation, float value) {
    const auto channel = [&](float peak) {
        const float away = std::abs(std::remainder(hue - peak, 360.0F));
        return value * (1 - saturation * std::clamp(away / 60 - 1, 0.0F, 1.0F));
    };
    return {channel(0), channel(120), channel(240)};
}

float srgb_to_linear(float value) {
    if (value == 1) return 1;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float value) {
    if (value == 1) return 1;
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

Vec4 to_linear(const Color& color) {
    return {srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b), color.a};
}

Color from_linear(const Vec4& linear) {
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b), linear.a};
}

}  // namespace dio
