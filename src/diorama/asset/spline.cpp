#include "diorama/asset/spline.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio {

template <glm::length_t N>
std::vector<Vector<N, float>> spline_through(const std::vector<Vector<N, float>>& points, int divisions, bool closed) {
    if (divisions <= 1) return points;
    if (points.size() * divisions > most_spline_points) fail("a spline has {} points at most", most_spline_points);
    using Point = Vector<N, double>;
    std::vector<Point> knots(points.begin(), points.end());
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    if (closed && knots.size() > 1 && knots.front() == knots.back()) knots.pop_back();
    const std::size_t count = knots.size();
    if (count < 2) return points;

    // Each span needs a neighbor at either end.
    const Point before = closed ? knots.back() : 2.0 * knots[0] - knots[1];
    if (closed) knots.push_back(knots[0]);
    knots.push_back(closed ? knots[1] : 2.0 * knots[count - 1] - knots[count - 2]);
    knots.insert(knots.begin(), before);

    const auto time = [&](std::size_t span) { return std::sqrt(distance(knots[span], knots[span + 1])); };
    const auto velocity = [&](std::size_t knot) {
        const double in = time(knot - 1);
        const double out = time(knot);
        return lerp((knots[knot] - knots[knot - 1]) / in, (knots[knot + 1] - knots[knot]) / out, in / (in + out));
    };
    std::vector<Vector<N, float>> curve;
    for (std::size_t span = 1; span + 2 < knots.size(); ++span) {
        const Point chord = knots[span + 1] - knots[span];
        const Point leave = velocity(span) * time(span) - chord;
        const Point arrive = chord - velocity(span + 1) * time(span);
        for (int step = 0; step < divisions; ++step) {
            const double along = static_cast<double>(step) / divisions;
            curve.emplace_back(knots[span] + along * (chord + (1 - along) * lerp(leave, arrive, along)));
        }
    }
    if (!closed) curve.push_back(points.back());
    return curve;
}

template std::vector<Vec2> spline_through(const std::vector<Vec2>&, int, bool);
template std::vector<Vec3> spline_through(const std::vector<Vec3>&, int, bool);
template std::vector<Vec4> spline_through(const std::vector<Vec4>&, int, bool);

}  // namespace dio
