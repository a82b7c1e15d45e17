#include "diorama/shapes/height_field.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/shapes/lattice.h"

namespace dio {
namespace {

constexpr int most_samples = 2048;

Color shade_between(std::span<const Color> colors, double share) {
    const double place = share * static_cast<double>(colors.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    const Color& next = colors[std::min(index + 1, colors.size() - 1)];
    return std::bit_cast<Color>(
        lerp(std::bit_cast<Vec4>(colors[index]), std::bit_cast<Vec4>(next), place - std::floor(place)));
}

}  // namespace

void HeightField::describe(PropertyList<HeightField>& list) {
    list.name("HeightField", "A colored surface over a grid of heights.");
    list.add("heights", &HeightField::heights, "Rows from low y to high, each from low x to high, 2 to 2048 each way.");
    list.add("min", &HeightField::min, "The lowest x and y.");
    list.add("max", &HeightField::max, "The highest x and y.");
    list.add("colors", &HeightField::colors, "From the lowest height to the highest; they multiply the material's.");
    list.add("two_sided", &HeightField::two_sided, "Give it an underside.");
}

HeightField graph_of(const FunctionRef<float(float x, float y)>& function, const Vec2& min, const Vec2& max,
                     int samples) {
    if (samples < 2 || samples > most_samples) fail("graph_of: samples must be 2 to {}, not {}", most_samples, samples);
    HeightField field{.heights = Heights(samples), .min = min, .max = max};
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const Vec2 at = glm::mix(min, max, Vec2(column, row) / static_cast<float>(samples - 1));
            field.heights[row].push_back(function(at.x, at.y));
        }
    }
    return field;
}

Heights ripple_heights() {
    const auto ripple = [](float x, float y) {
        return 0.25F * std::cos(16 * std::hypot(x, y)) / (1 + 24 * (x * x + y * y));
    };
    return graph_of(ripple, Vec2(-0.5F), Vec2(0.5F), 41).heights;
}

Mesh make_mesh(const HeightField& field) {
    check_properties(field);
    const Heights& heights = field.heights;
    check_rows("heights", heights, most_samples);
    if (field.max.x <= field.min.x || field.max.y <= field.min.y)
        fail("max must be above min {}, not {}", to_string(field.min), to_string(field.max));
    const int columns = static_cast<int>(heights[0].size()) - 1;
    const int rows = static_cast<int>(heights.size()) - 1;
    const Vec2 step = (field.max - field.min) / Vec2(columns, rows);
    Mesh mesh;
    append_lattice(mesh, columns, rows, [&](int x, int row) {
        const int y = rows - row;
        const glm::ivec2 low(std::max(x - 1, 0), std::max(y - 1, 0));
        const glm::ivec2 high(std::min(x + 1, columns), std::min(y + 1, rows));
        const Vec2 rise(heights[y][high.x] - heights[y][low.x], heights[high.y][x] - heights[low.y][x]);
        const Vec2 slope = rise / (Vec2(high - low) * step);
        const Vec2 share = Vec2(x, y) / Vec2(columns, rows);
        const Vec2 at = glm::mix(field.min, field.max, share);
        return SurfacePoint{
            {at.x, heights[y][x], -at.y}, normalize_or(Vec3(-slope.x, 1, slope.y), {0, 1, 0}), {share.x, 1 - share.y}};
    });
    if (!field.colors.empty()) {
        const auto [lowest, highest] =
            std::ranges::minmax(mesh.positions, {}, [](const Vec3& position) { return position.y; });
        const double range = double{highest.y} - lowest.y;
        for (const Vec3& position : mesh.positions)
            mesh.colors.push_back(shade_between(field.colors, range > 0 ? (double{position.y} - lowest.y) / range : 0));
    }
    if (field.two_sided) add_back(mesh);
    return mesh;
}

}  // namespace dio
