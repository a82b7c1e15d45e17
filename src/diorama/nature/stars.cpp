#include "diorama/nature/stars.h"

#include <algorithm>
#include <random>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

/// From the astronomers' B-V index.
Color star_color(float index) {
    constexpr std::array stops{-0.35F, 0.15F, 0.6F, 1.35F};
    const std::array shades{Vec3(0.7F, 0.8F, 1), Vec3(1), Vec3(1, 1, 0.7F), Vec3(1, 0.8F, 0.7F)};
    Vec3 color = shades[0];
    for (std::size_t at = 1; at < stops.size(); ++at)
        color = mix(color, shades.at(at),
                    std::clamp((index - stops.at(at - 1)) / (stops.at(at) - stops.at(at - 1)), 0.0F, 1.0F));
    color = glm::min(color, 1.0F);
    return {color.r, color.g, color.b};
}

std::vector<Star> decode_stars(std::string_view bytes) {
    constexpr std::size_t record = 6;
    if (bytes.empty()) fail("it is empty");
    if (bytes.size() % record != 0)
        fail("it is cut short or no star catalog: {} bytes are not a multiple of a star's 6", bytes.size());
    if (bytes.size() / record > most_stars)
        fail("it has {} stars, and the limit is {}", bytes.size() / record, most_stars);
    std::vector<Star> stars;
    stars.reserve(bytes.size() / record);
    for (std::size_t start = 0; start < bytes.size(); start += record) {
        const auto byte = [&](std::size_t at) -> int { return static_cast<unsigned char>(bytes[start + at]); };
        const Star star{static_cast<float>(byte(0) + 256 * byte(1)) / 100,
                        static_cast<float>(static_cast<std::int16_t>(byte(2) + 256 * byte(3))) / 100,
                        static_cast<float>(byte(5)) / 10, star_color(static_cast<float>(byte(4) - 50) / 100)};
        if (star.right_ascension > 360)
            fail("byte {}: a right ascension of {} degrees is over 360", start, star.right_ascension);
        if (std::abs(star.declination) > 90)
            fail("byte {}: a declination of {} degrees is beyond the pole", start + 2, star.declination);
        stars.push_back(star);
    }
    return stars;
}

}  // namespace

Vec3 Star::direction() const {
    const float around = radians(right_ascension);
    const float up = radians(declination);
    return {std::cos(up) * std::sin(around), std::sin(up), std::cos(up) * std::cos(around)};
}

Result<std::vector<Star>> load_stars(const std::filesystem::path& file) {
    return attempt([&] {
        const std::string bytes = or_throw(read_file(or_throw(locate_file(file))));
        return at_place([&] { return file.string(); }, [&] { return decode_stars(bytes); });
    });
}

std::vector<Star> random_stars(int count, bool upper_only, int seed) {
    if (count < 0 || count > most_stars) fail("random_stars: the count must be 0 to {}, not {}", most_stars, count);
    std::mt19937 engine(static_cast<unsigned>(seed));
    const auto share = [&] { return static_cast<float>(engine() >> 8U) / 16777216; };
    std::vector<Star> stars(static_cast<std::size_t>(count));
    for (Star& star : stars) {
        star.right_ascension = 360 * share();
        star.declination = std::clamp(degrees(std::asin(upper_only ? share() : 2 * share() - 1)), -90.0F, 90.0F);
        // In our own sky, each magnitude has about three times the stars of the one before.
        star.magnitude = 6 + 2.1F * std::log10(share() + 1e-3F);
        star.color = star_color(share() * share() * 1.7F - 0.35F);
    }
    return stars;
}

void Star::describe(PropertyList<Star>& list) {
    list.name("Star", "A point of light in a sky.");
    list.add("right_ascension", &Star::right_ascension, "Degrees around Y, from +Z toward +X.");
    list.add("declination", &Star::declination, "Degrees toward +Y.", {.at_least = -90, .at_most = 90});
    list.add("magnitude", &Star::magnitude, "Lower is brighter.", {.at_least = -30, .at_most = 30});
    list.add("color", &Star::color);
}

void Stars::describe(PropertyList<Stars>& list) {
    list.name("Stars", "The stars of a sky.");
    list.add("list", &Stars::list, "Single stars.");
    list.add("catalog", &Stars::catalog, "A .stars file.");
    list.add("random", &Stars::random, "How many to add at random places.", {.at_least = 0, .at_most = most_stars});
    list.add("upper_only", &Stars::upper_only, "Keeps the random ones above the horizon.");
    list.add("seed", &Stars::seed, "Of the random ones.");
    list.add("twinkle", &Stars::twinkle);
    list.add("brightness", &Stars::brightness, "Multiplies their light.", {.at_least = 0, .at_most = 100});
}

}  // namespace dio
