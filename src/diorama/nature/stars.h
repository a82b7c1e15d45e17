#pragma once

#include "diorama/core/property_list.h"
#include "diorama/core/result.h"

namespace dio {

inline constexpr int most_stars = 1'000'000;

struct Star {
    float right_ascension = 0;  ///< Degrees around Y, from +Z toward +X.
    float declination = 0;      ///< Degrees toward +Y; -90 to 90.
    float magnitude = 2;        ///< Lower is brighter; -30 to 30. Above 8 it can hardly be seen.
    Color color = colors::white;

    [[nodiscard]] Vec3 direction() const;
    bool operator==(const Star&) const = default;
    static void describe(PropertyList<Star>& list);
};

/// The stars of a sky: those of the list, those of the catalog, and the random ones.
struct Stars {
    std::vector<Star> list{};
    std::filesystem::path catalog{};  ///< A `.stars` file.
    int random = 0;
    bool upper_only = false;  ///< Keeps the random ones above the horizon.
    int seed = 0;
    bool twinkle = false;
    float brightness = 1;  ///< 0 to 100.

    bool operator==(const Stars&) const = default;
    static void describe(PropertyList<Stars>& list);
};

/// Reads a `.stars` catalog, in the file's order.
[[nodiscard]] Result<std::vector<Star>> load_stars(const std::filesystem::path& file);
/// Evenly spread, with many faint ones to each bright one. Throws unless the count is 0 to `most_stars`.
[[nodiscard]] std::vector<Star> random_stars(int count, bool upper_only = false, int seed = 0);

}  // namespace dio
