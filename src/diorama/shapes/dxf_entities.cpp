#include "diorama/shapes/dxf_entities.h"

#include <algorithm>

#include "diorama/asset/spline.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

/// TextReader does not serve: in DXF an empty line is a value, and a backslash joins nothing.
class DxfLines {
public:
    explicit DxfLines(const Source& source) : source_(source), text_(text_of(source)) {
        // The first value is never empty, so a blank second line means that every line has one after it.
        DxfLines start = *this;
        start.next(false);
        double_spaced_ = start.take().empty();
    }

    std::string_view next(bool may_be_empty) {
        while (!text_.empty()) {
            if (double_spaced_ && may_be_empty) take();
            const std::string_view found = take();
            if (may_be_empty || !found.empty()) return found;
        }
        fail("{}:{}: the file ends before its EOF mark", source_.name, line);
    }

    double next_number(std::string_view wanted) {
        const std::string_view word = next(false);
        const std::optional<double> number = parse_number(word);
        if (!number || !(std::abs(*number) < 1e100))
            fail("{}:{}: expected {}, not {}", source_.name, line, wanted, in_quotes(word));
        return *number;
    }

    std::size_t line = 0;

private:
    std::string_view take() {
        const std::size_t end = std::min(text_.find_first_of("\r\n"), text_.size());
        const std::string_view found = trimmed(text_.substr(0, end));
        text_.remove_prefix(std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size()));
        ++line;
        return found;
    }

    const Source& source_;
    std::string_view text_;
    bool double_spaced_ = false;
};

using Trace = std::vector<glm::dvec2>;
constexpr double whole_turn = 2 * std::numbers::pi;

/// Appends center + major * cos + minor * sin, in steps of 5 degrees at most.
void trace_arc(Trace& points, const glm::dvec2& center, const glm::dvec2& major, double ratio, double start,
               double sweep) {
    const int steps = std::max(2, static_cast<int>(std::ceil(std::abs(sweep) / whole_turn * 72 - 1e-6)));
    for (int step = 0; step <= steps; ++step) {
        const double angle = start + sweep * step / steps;
        points.push_back(center + major * std::cos(angle) + glm::dvec2(-major.y, major.x) * (ratio * std::sin(angle)));
    }
}

/// Counter-clockwise; equal angles are a whole turn apart.
double sweep_between(double start, double stop) {
    const double sweep = std::fmod(stop - start, whole_turn);
    return sweep > 1e-6 ? sweep : sweep + whole_turn;
}

/// Each Z is the bulge of the span that starts there: the tangent of a quarter of its arc.
Trace trace_polyline(std::vector<DVec3> corners, bool closed) {
    if (closed && !corners.empty()) corners.push_back(corners.front());
    Trace points;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const glm::dvec2 from = corners[index];
        const double bulge = corners[index].z;
        if (std::abs(bulge) < 1e-6 || index + 1 == corners.size()) {
            points.push_back(from);
            continue;
        }
        const glm::dvec2 half = (glm::dvec2(corners[index + 1]) - from) / 2.0;
        const glm::dvec2 center = from + half + glm::dvec2(-half.y, half.x) * ((1 / bulge - bulge) / 2);
        trace_arc(points, center, from - center, 1, 0, 4 * std::atan(bulge));
        points.pop_back();
    }
    return points;
}

/// The points of groups `code` and `code + 10`, each with the bulge that follows it.
std::vector<DVec3> listed_points(const DxfEntity& entity, int code) {
    std::vector<DVec3> points;
    for (const auto& [group, value] : entity.numbers) {
        if (group == code) points.emplace_back(value, 0, 0);
        if (group == code + 10 && !points.empty()) points.back().y = value;
        if (group == 42 && !points.empty()) points.back().z = value;
    }
    return points;
}

constexpr int spline_steps = 12;

/// A rational B-spline, by de Boor's construction.
Trace trace_nurbs(const DxfEntity& entity, std::vector<DVec3> controls) {
    const std::vector<double> knots = entity.all(40);
    const std::vector<double> weights = entity.all(41);
    const double stated = entity.number(71, 3);
    if (stated < 1 || stated > 25) fail("a spline's degree must be 1 to 25, not {}", stated);
    const auto degree = static_cast<std::size_t>(stated);
    if (knots.size() != controls.size() + degree + 1 || !std::ranges::is_sorted(knots))
        fail("a spline of {} control points needs {} rising knots", controls.size(), controls.size() + degree + 1);
    for (std::size_t index = 0; index < controls.size(); ++index)
        controls[index] = DVec3(glm::dvec2(controls[index]), 1) * (index < weights.size() ? weights[index] : 1);
    Trace points;
    const int steps = degree == 1 ? 1 : spline_steps;
    for (std::size_t span = degree; span < controls.size(); ++span) {
        if (knots[span] == knots[span + 1]) continue;
        for (int step = points.empty() ? 0 : 1; step <= steps; ++step) {
            const double at = std::lerp(knots[span], knots[span + 1], static_cast<double>(step) / steps);
            std::vector<DVec3> blend(&controls[span - degree], &controls[span] + 1);
            for (std::size_t round = 1; round <= degree; ++round) {
                for (std::size_t index = degree; index >= round; --index) {
                    const double low = knots[span - degree + index];
                    blend[index] =
                        lerp(blend[index - 1], blend[index], (at - low) / (knots[span + 1 + index - round] - low));
                }
            }
            points.emplace_back(blend[degree] / blend[degree].z);
        }
    }
    return points;
}

Trace trace_spline(const DxfEntity& entity) {
    if (std::vector<DVec3> controls = listed_points(entity, 10); !controls.empty())
        return trace_nurbs(entity, std::move(controls));
    const std::vector<DVec3> fitted = listed_points(entity, 11);
    if (fitted.empty()) return {};
    // Floats are fine enough once the curve is at the origin.
    std::vector<Vec2> offsets;
    offsets.reserve(fitted.size());
    for (const DVec3& point : fitted) offsets.emplace_back(point - fitted[0]);
    Trace points;
    for (const Vec2& offset : spline_through(offsets, spline_steps, entity.flagged(1)))
        points.push_back(glm::dvec2(fitted[0]) + glm::dvec2(offset));
    points.emplace_back(entity.flagged(1) ? fitted.front() : fitted.back());
    return points;
}

}  // namespace

double DxfEntity::number(int code, double otherwise) const {
    const auto found = std::ranges::find(numbers, code, &std::pair<int, double>::first);
    return found == numbers.end() ? otherwise : found->second;
}

std::vector<double> DxfEntity::all(int code) const {
    std::vector<double> values;
    for (const auto& [group, value] : numbers) {
        if (group == code) values.push_back(value);
    }
    return values;
}

bool DxfEntity::flagged(unsigned bits) const {
    return (static_cast<unsigned>(std::clamp(number(70), 0.0, 65535.0)) & bits) != 0;
}

std::vector<DxfEntity> read_dxf_entities(const Source& source) {
    if (source.bytes.starts_with("AutoCAD Binary DXF")) fail("{}: this DXF is binary; save it as ASCII", source.name);
    DxfLines lines(source);
    std::vector<DxfEntity> entities;
    DxfEntity entity;
    bool wanted = true;
    while (entity.kind != "eof") {
        const auto code = static_cast<int>(std::clamp(lines.next_number("a DXF group code"), -1e6, 1e6));
        if (code == 0) {
            if (entity.kind == "section") wanted = entity.name == "blocks" || entity.name == "entities";
            if (wanted) entities.push_back(std::move(entity));
            std::string kind = lower_case(lines.next(false));
            entity = {.kind = std::move(kind), .line = lines.line};
        } else if (wanted && ((code >= 10 && code < 80) || code == 230)) {
            entity.numbers.emplace_back(code, lines.next_number("a number"));
        } else if (const std::string_view value = lines.next(true); code == 2 && entity.name.empty()) {
            entity.name = lower_case(value);
        }
    }
    return entities;
}

std::vector<glm::dvec2> trace_dxf_curve(const DxfEntity& entity, std::span<const DxfEntity> vertices) {
    // Arcs and flat polylines have axes of their own, whose X is reversed when they face -Z.
    const double facing = entity.number(230, 1) < 0 ? -1 : 1;
    Trace points;
    if (entity.kind == "line") return {entity.point(10), entity.point(11)};
    if (entity.kind == "spline") return trace_spline(entity);
    if (entity.kind == "ellipse") {
        trace_arc(points, entity.point(10), entity.point(11), entity.number(40, 1) * facing, entity.number(41),
                  sweep_between(entity.number(41), entity.number(42)));
        return points;
    }
    if (entity.kind == "circle" || entity.kind == "arc") {
        const double start = radians(entity.number(50));
        trace_arc(points, entity.point(10), {entity.number(40), 0}, 1, start,
                  sweep_between(start, radians(entity.number(51))));
    } else if (entity.kind == "lwpolyline") {
        points = trace_polyline(listed_points(entity, 10), entity.flagged(1));
    } else if (constexpr unsigned meshes = 16 | 64; entity.kind == "polyline" && !entity.flagged(meshes)) {
        std::vector<DVec3> corners;
        for (const DxfEntity& vertex : vertices) {
            if (constexpr unsigned spline_frame = 16; !vertex.flagged(spline_frame))
                corners.emplace_back(vertex.point(10), vertex.number(42));
        }
        points = trace_polyline(std::move(corners), entity.flagged(1));
    }
    for (glm::dvec2& point : points) point.x *= facing;
    return points;
}

}  // namespace dio
