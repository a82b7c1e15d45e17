#include "diorama/render/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio {

void check_settings(const ViewSettings& settings) {
    const auto check = []<class T>(std::string_view name, const T& value, const Range& range = {}) {
        at_place([&] { return fmt::format("ViewSettings.{}", name); }, [&] { PropertyTraits<T>::check(value, range); });
    };
    const auto check_among = [](std::string_view name, int value, std::initializer_list<int> allowed) {
        if (std::ranges::count(allowed, value) == 0) {
            fail("ViewSettings.{}: must be one of {}, not {}", name, fmt::join(allowed, ", "), value);
        }
    };
    check("background", settings.background);
    check("ambient", settings.ambient);
    check("ambient_from_below", settings.ambient_from_below, {.at_least = 0, .at_most = 1});
    check("environment_intensity", settings.environment_intensity, {.at_least = 0});
    check("exposure", settings.exposure, {.at_least = 0});
    check("tone_map", settings.tone_map);
    check("fog.mode", settings.fog.mode);
    check("fog.color", settings.fog.color);
    check("fog.start", settings.fog.start);
    check("fog.end", settings.fog.end, {.above = settings.fog.start});
    check("fog.density", settings.fog.density, {.at_least = 0.01});
    check("samples", settings.samples, {.at_least = 1, .at_most = 64});
    check("transparent_layers", settings.transparent_layers, {.at_least = 0, .at_most = 32});
    check("aspect", settings.aspect, {.at_least = 0});
    check("quality.detail_error", settings.quality.detail_error, {.at_least = 0});
    check("quality.resolution", settings.quality.resolution, {.at_least = 0.05, .at_most = 2});
    check("quality.largest_texture", settings.quality.largest_texture, {.at_least = 1});
    check("quality.anisotropy", settings.quality.anisotropy, {.at_least = 1, .at_most = 16});
    check("quality.shadow_size", settings.quality.shadow_size, {.at_least = 16, .at_most = 8192});
    check("quality.shadow_softness", settings.quality.shadow_softness, {.at_least = 1, .at_most = 8});
    check("shader_failure", settings.shader_failure);
    check_among("color_bits", settings.color_bits, {16, 24, 30});
    check_among("depth_bits", settings.depth_bits, {16, 24, 32});
    check_among("stencil_bits", settings.stencil_bits, {0, 8});
}

}  // namespace dio
