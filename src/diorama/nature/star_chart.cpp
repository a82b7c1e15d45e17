#include "diorama/nature/star_chart.h"

#include "diorama/core/fail.h"

namespace dio::nature {
namespace {

// These three are in stars.glsl too.
constexpr int chart_side = 1024;
constexpr int table_width = 1024;
constexpr float star_reach = 0.01F;  ///< Radians around a star within which the map may name it.

/// The sphere as an octahedron that is unfolded into a square.
glm::ivec2 chart_cell(const Vec3& way) {
    Vec2 place = Vec2(way.x, way.z) / (std::abs(way.x) + std::abs(way.y) + std::abs(way.z));
    if (way.y < 0) place = (1.0F - abs(Vec2(place.y, place.x))) * (step(0.0F, place) * 2.0F - 1.0F);
    return clamp(glm::ivec2((place * 0.5F + 0.5F) * static_cast<float>(chart_side)), 0, chart_side - 1);
}

/// Stars span less light here than they do in truth, since a screen could not show both ends.
float light_of(const Star& star) { return std::min(std::pow(10.0F, -0.3F * (star.magnitude - 2.2F)), 8.0F); }

}  // namespace

StarChart::StarChart(Stars given) : source_(std::move(given)), stars_(source_.list) {
    const auto append = [&](const std::vector<Star>& more) { stars_.insert(stars_.end(), more.begin(), more.end()); };
    if (!source_.catalog.empty()) append(or_throw(load_stars(source_.catalog)));
    append(random_stars(source_.random, source_.upper_only, source_.seed));
    if (stars_.size() > most_stars) fail("a sky has {} stars, and the limit is {}", stars_.size(), most_stars);
}

std::shared_ptr<StarChart> StarChart::of(const Stars& stars, const std::shared_ptr<StarChart>& known) {
    const auto places = [](const Stars& own) {
        return std::tie(own.list, own.catalog, own.random, own.upper_only, own.seed);
    };
    return known && places(known->source_) == places(stars) ? known : std::make_shared<StarChart>(stars);
}

void StarChart::draw_images() {
    const auto count = static_cast<int>(stars_.size());
    Image map({chart_side, chart_side}, {0, 0, 0, 255});
    Raster<float> claims(map.size(), 0);
    // The first entry is dark, and stands for no star.
    Raster<Vec4> table({2 * table_width, count / table_width + 1}, Vec4(0));
    for (int number = 1; number <= count; ++number) {
        const Star& star = stars_[static_cast<std::size_t>(number) - 1];
        const Vec3 way = star.direction();
        const float light = light_of(star);
        table.at(number % table_width * 2, number / table_width) = {way, 0};
        table.at(number % table_width * 2 + 1, number / table_width) = {Vec3(to_linear(star.color)) * light, 0};

        constexpr int steps = 6;
        const Vec3 across = normalize_or(Vec3(way.z, 0, -way.x), {1, 0, 0}) * (star_reach / steps);
        const Vec3 up = cross(way, across);
        for (int y = -steps; y <= steps; ++y) {
            for (int x = -steps; x <= steps; ++x) {
                const glm::ivec2 cell = chart_cell(way + across * static_cast<float>(x) + up * static_cast<float>(y));
                const auto gap = static_cast<float>(1 + x * x + y * y);
                const float claim = light / (gap * gap);
                if (claim <= claims.at(cell.x, cell.y)) continue;
                claims.at(cell.x, cell.y) = claim;
                map.at(cell.x, cell.y) = {static_cast<std::uint8_t>(number % 256),
                                          static_cast<std::uint8_t>(number / 256 % 256),
                                          static_cast<std::uint8_t>(number / 65536), 255};
            }
        }
    }
    map_ = share(std::move(map));
    table_ = share(std::move(table));
}

void StarChart::add_uniforms(const Stars& stars, float visibility, Uniforms& uniforms) {
    if (!map_) draw_images();
    uniforms.emplace_back("star_map",
                          Texture{.image = map_, .filter = Filter::nearest, .storage = TextureStorage::rgba8});
    uniforms.emplace_back("star_table",
                          Texture{.image = table_, .filter = Filter::nearest, .storage = TextureStorage::float32});
    uniforms.emplace_back("star_look", Vec2(stars.brightness * visibility, stars.twinkle ? 0.6F : 0));
}

SharedShader sky_shader(const char* name, const char* code, bool starry) {
    const char* const stars =
#include "stars.glsl.inc"
        ;
    return make_shader(name, std::string(starry ? stars : "") + code);
}

}  // namespace dio::nature
