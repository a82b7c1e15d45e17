#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dio {

/// The picture becomes the surface's color times one factor, plus what was there times another.
enum class BlendFactor : std::uint8_t {
    zero,
    one,
    source_color,
    one_minus_source_color,
    destination_color,
    one_minus_destination_color,
    source_alpha,
    one_minus_source_alpha,
    destination_alpha,
    one_minus_destination_alpha,
};
constexpr auto enum_names(BlendFactor /*tag*/) {
    return std::to_array<std::string_view>(
        {"zero", "one", "source_color", "one_minus_source_color", "destination_color", "one_minus_destination_color",
         "source_alpha", "one_minus_source_alpha", "destination_alpha", "one_minus_destination_alpha"});
}

}  // namespace dio
