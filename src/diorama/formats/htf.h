#pragma once

#include <filesystem>

#include "diorama/formats/height_source.h"

/// GLScene's tiled height files. Their Y runs north, and so against the rows of a source.
namespace dio {

/// Reads the index, and the tiles when they are needed. Throws.
[[nodiscard]] SharedHeights open_htf(const std::filesystem::path& file);
/// The source must be finite.
[[nodiscard]] std::string write_htf(const HeightSource& source);

namespace htf {

inline constexpr std::string_view mark = "HTF100";
inline constexpr std::string_view footer_mark = "DIOHTF01";
inline constexpr int header_bytes = 28;
inline constexpr int entry_bytes = 30;
inline constexpr int most_overviews = 15;

/// Ends the files that we write, before `footer_mark`. GLScene passes over it.
struct Footer {
    double scale = 1;  ///< A height is a stored number times this, plus the offset.
    double offset = 0;
    float spacing_x = 1;
    float spacing_z = 1;
    std::int64_t relative = 0;
    /// The offsets of further indexes, or 0. Each has every other column and row of the one before, from the northwest.
    std::array<std::int64_t, most_overviews> overviews{};
};

[[nodiscard]] inline Size halved(Size size) { return {(size.width + 1) / 2, (size.height + 1) / 2}; }

}  // namespace htf
}  // namespace dio
