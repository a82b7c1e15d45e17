#include "diorama/text/glyph.h"

#include <algorithm>
#include <numeric>

namespace dio::lettering {
namespace {

/// Lowers the squared distances of the texels within `reach` of an edge. Texel centers are whole numbers.
void measure_edge(const Vec2& from, const Vec2& to, float reach, Raster<float>& squares) {
    const glm::ivec2 first = glm::max(glm::ivec2(glm::ceil(glm::min(from, to) - reach)), 0);
    const glm::ivec2 last =
        glm::min(glm::ivec2(glm::max(from, to) + reach), glm::ivec2(squares.width(), squares.height()) - 1);
    const Vec2 edge = to - from;
    const Vec2 per_length = edge / std::max(dot(edge, edge), 1e-12F);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Vec2 offset = Vec2(x, y) - from;
            const Vec2 gap = offset - edge * std::clamp(dot(offset, per_length), 0.0F, 1.0F);
            squares.at(x, y) = std::min(squares.at(x, y), dot(gap, gap));
        }
    }
}

/// Notes where an edge crosses each row, so that a running sum along the row gives winding numbers.
void cross_rows(const Vec2& from, const Vec2& to, Raster<int>& crossings) {
    const auto row_from = [](float y) { return static_cast<int>(std::ceil(y)); };
    for (int y = row_from(std::min(from.y, to.y)); y < row_from(std::max(from.y, to.y)); ++y) {
        const float x = from.x + (to.x - from.x) * ((static_cast<float>(y) - from.y) / (to.y - from.y));
        crossings.at(static_cast<int>(std::ceil(x)), y) += to.y > from.y ? 1 : -1;
    }
}

bool is_surrounded(const Raster<int>& windings, int x, int y) {
    for (int near = 0; near < 9; ++near) {
        if (windings.at(x + near % 3 - 1, y + near / 3 - 1) == 0) return false;
    }
    return true;
}

}  // namespace

std::vector<Contour> Glyph::flatten(float tolerance) const {
    std::vector<Contour> contours;
    for (const std::vector<Vec2>& loop : loops) {
        Contour& contour = contours.emplace_back();
        for (std::size_t at = 0; at + 3 < loop.size(); at += 3) {
            const auto [a, b, c, d] = std::array{loop[at], loop[at + 1], loop[at + 2], loop[at + 3]};
            // Wang's bound on the steps that a cubic needs.
            const float bend = std::max(length(a - 2.0F * b + c), length(b - 2.0F * c + d));
            const int steps = 1 + static_cast<int>(std::sqrt(0.75F * bend / tolerance));
            for (int step = 0; step < steps; ++step) {
                const float t = static_cast<float>(step) / static_cast<float>(steps);
                const float s = 1 - t;
                contour.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
            }
        }
    }
    return contours;
}

DistanceField make_distance_field(const Glyph& glyph, int texels_per_em, int spread) {
    const auto scale = static_cast<float>(texels_per_em);
    const auto reach = static_cast<float>(spread);
    const Vec2 low = glm::floor(glyph.low * scale) - reach;
    const Vec2 high = glm::ceil(glyph.high * scale) + reach;
    const Size size{static_cast<int>(high.x - low.x) + 1, static_cast<int>(high.y - low.y) + 1};

    Raster<float> squares(size, reach * reach);
    Raster<int> windings(size);
    for (Contour& contour : glyph.flatten(0.02F / scale)) {
        for (Vec2& point : contour) point = {point.x * scale - low.x, high.y - point.y * scale};
        for (std::size_t at = 0; at < contour.size(); ++at) {
            const Vec2& next = contour[(at + 1) % contour.size()];
            measure_edge(contour[at], next, reach, squares);
            cross_rows(contour[at], next, windings);
        }
    }
    // The crossings of each row cancel, so one sum serves all rows.
    std::partial_sum(windings.pixels().begin(), windings.pixels().end(), windings.pixels().begin());

    DistanceField field{Raster<std::uint8_t>(size), Vec2(low.x, high.y) / scale};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            float depth = std::sqrt(squares.at(x, y));
            if (windings.at(x, y) == 0) {
                depth = -depth;
            } else if (depth < 1 && is_surrounded(windings, x, y)) {
                depth = 1;  // Where contours overlap, their edges lie inside the glyph and must not show.
            }
            field.texels.at(x, y) = static_cast<std::uint8_t>(std::lround(127.5F + 127.5F * depth / reach));
        }
    }
    return field;
}

}  // namespace dio::lettering
