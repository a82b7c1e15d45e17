// Each chart drops onto the skyline of those before it, as in Levy's "Least Squares Conformal Maps".
#include "diorama/trace/packing.h"

#include <algorithm>
#include <numeric>

#include "diorama/trace/joints.h"

namespace dio::trace {
namespace {

std::pair<Vec2, Vec2> chart_bounds(const Chart& chart, const Vec2& axis) {
    Vec2 low(std::numeric_limits<float>::max());
    Vec2 high = -low;
    for (const Vec2& corner : chart) {
        const Vec2 turned(dot(corner, axis), corner.y * axis.x - corner.x * axis.y);
        low = min(low, turned);
        high = max(high, turned);
    }
    return {low, high};
}

/// Lays the chart in its smallest box, whose sides then run through texel centers. Returns the box's far corner.
glm::ivec2 square_up(Chart& chart) {
    Vec2 axis(1, 0);
    float least = std::numeric_limits<float>::max();
    const auto consider = [&](const Vec2& candidate) {
        const auto [low, high] = chart_bounds(chart, candidate);
        const float area = (high.x - low.x + 1) * (high.y - low.y + 1);
        if (area < least) axis = candidate;
        least = std::min(least, area);
    };
    for (std::uint32_t corner = 0; corner < std::min<std::size_t>(chart.size(), 6); ++corner)
        consider(normalize_or(chart[next_corner(corner)] - chart[corner], {1, 0}));
    for (int step = 0; step < 9 && chart.size() > 6; ++step)
        consider(rotate(Vec2(1, 0), 10.0F * static_cast<float>(step)));
    auto [low, high] = chart_bounds(chart, axis);
    if (high.y - low.y > high.x - low.x) {
        axis = {-axis.y, axis.x};
        std::tie(low, high) = chart_bounds(chart, axis);
    }
    const Vec2 extent = max(ceil(high - low - 0.1F), 1.0F);
    const Vec2 stretch = extent / max(high - low, 1e-12F);
    for (Vec2& corner : chart) {
        const Vec2 turned(dot(corner, axis), corner.y * axis.x - corner.x * axis.y);
        corner = clamp((turned - low) * stretch, Vec2(0), extent);
    }
    return extent;
}

Vec2 quarter_turned(Vec2 point, glm::ivec2 extent, int turns) {
    for (; turns > 0; --turns) {
        point = {static_cast<float>(extent.y) - point.y, point.x};
        extent = {extent.y, extent.x};
    }
    return point;
}

/// For each column, the first row that a chart takes and the one after its last. It includes the gap to the next.
using Footprint = std::vector<glm::ivec2>;

Footprint footprint_of(const Chart& chart, const glm::ivec2& extent, int turns) {
    const int last = extent[turns % 2];
    Footprint columns(last + 2, {extent[1 - turns % 2], 0});
    for (std::uint32_t corner = 0; corner < chart.size(); ++corner) {
        Vec2 from = quarter_turned(chart[corner], extent, turns);
        Vec2 to = quarter_turned(chart[next_corner(corner)], extent, turns);
        if (to.x < from.x) std::swap(from, to);
        const auto height = [&](float x) {
            return x <= from.x ? from.y : x >= to.x ? to.y : glm::mix(from.y, to.y, (x - from.x) / (to.x - from.x));
        };
        for (auto x = static_cast<int>(from.x); x <= std::min(static_cast<int>(std::ceil(to.x)), last); ++x) {
            const auto [low, high] =
                std::minmax({height(static_cast<float>(x - 1)), height(static_cast<float>(x + 1))});
            for (glm::ivec2& column : std::span(columns).subspan(x, 2)) {
                column = {std::min(column.x, static_cast<int>(low + 1e-3F)),
                          std::max(column.y, static_cast<int>(std::ceil(high - 1e-3F)) + 2)};
            }
        }
    }
    return columns;
}

struct Piece {
    glm::ivec2 extent{0};
    std::vector<Footprint> turns;
};

struct Arrangement {
    std::vector<glm::ivec3> places;  ///< X, Y and quarter turns.
    glm::ivec2 size{0};

    /// Long strips count for more, since a side is limited.
    [[nodiscard]] double cost() const { return 1.0 * size.x * size.y + 0.02 * length(glm::dvec2(size)) * size.y; }
};

Arrangement arrange_pieces(std::span<const Piece> pieces, std::span<const std::size_t> order, int width) {
    Arrangement result{.places = std::vector<glm::ivec3>(pieces.size())};
    std::vector<int> skyline(width);
    for (const std::size_t index : order) {
        const Piece& piece = pieces[index];
        glm::ivec3& best = result.places[index];
        double lowest = std::numeric_limits<int>::max();
        for (int turn = 0; turn < std::ssize(piece.turns); ++turn) {
            const Footprint& columns = piece.turns[turn];
            // The lowest mean of its upper edge wins.
            double rise = 0;
            for (const glm::ivec2& column : columns) rise += column.y / static_cast<double>(columns.size());
            for (int x = 0; x + std::ssize(columns) <= width; ++x) {
                int y = 0;
                for (int at = 0; at < std::ssize(columns) && y + rise < lowest; ++at)
                    y = std::max(y, skyline[x + at] - columns[at].x);
                if (y + rise < lowest) best = {x, y, turn};
                lowest = std::min(lowest, y + rise);
            }
        }
        int x = best.x;
        for (const glm::ivec2& column : piece.turns[best.z]) {
            skyline[x] = std::max(skyline[x], best.y + column.y);
            result.size = max(result.size, glm::ivec2(x, skyline[x] - 1));
            ++x;
        }
    }
    return result;
}

}  // namespace

Size pack_charts(std::vector<Chart>& charts) {
    std::vector<Piece> pieces(charts.size());
    double area = 0;
    int widest = 0;
    for (std::size_t at = 0; at < charts.size(); ++at) {
        Piece& piece = pieces[at];
        piece.extent = square_up(charts[at]);
        for (int turn = 0; turn < (piece.extent.x > 3 ? 4 : 1); ++turn)
            piece.turns.push_back(footprint_of(charts[at], piece.extent, turn));
        for (const glm::ivec2& column : piece.turns[0]) area += column.y - column.x;
        widest = std::max(widest, piece.extent.x + 2);
    }
    std::vector<std::size_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t at) {
        return std::pair(-(pieces[at].extent.x + 2.0) * (pieces[at].extent.y + 2), at);
    });

    Arrangement best;
    for (int attempt = 0; attempt < (charts.size() < 300 ? 5 : 1); ++attempt) {
        const int width = std::max(static_cast<int>(std::sqrt(area) * (1.03 + 0.09 * attempt)), widest);
        Arrangement tried = arrange_pieces(pieces, order, width);
        if (attempt == 0 || tried.cost() < best.cost()) best = std::move(tried);
    }
    for (std::size_t at = 0; at < charts.size(); ++at) {
        const glm::ivec3& place = best.places[at];
        for (Vec2& corner : charts[at]) corner = quarter_turned(corner, pieces[at].extent, place.z) + Vec2(place);
    }
    return {best.size.x, best.size.y};
}

}  // namespace dio::trace
