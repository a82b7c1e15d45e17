#pragma once

#include "commands.h"

/// The values of options. Each function throws dio::Error with what it expected.
namespace cli {

[[nodiscard]] double parse_number(std::string_view text, const dio::Range& range);
[[nodiscard]] int parse_count(std::string_view text, const dio::Range& range);
[[nodiscard]] dio::Size parse_size(std::string_view text);
[[nodiscard]] dio::DVec3 parse_point(std::string_view text);
[[nodiscard]] dio::Color parse_color(std::string_view text);
[[nodiscard]] FrameRange parse_frames(std::string_view text);

template <class Enum>
[[nodiscard]] Enum parse_choice(const std::string& text) {
    return dio::from_value<Enum>({text});
}

}  // namespace cli
