#include "diorama/shapes/dxf.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/shapes/dxf_entities.h"
#include "diorama/shapes/welder.h"

namespace dio {
namespace {

using Stroke = std::vector<DVec3>;

/// Gathers the curves of a drawing, with its blocks put in their places.
class DxfDrawing {
public:
    explicit DxfDrawing(const Source& source) : source_(source), entities_(read_dxf_entities(source)) {
        for (std::size_t index = 0; index < entities_.size(); ++index) {
            if (entities_[index].kind == "block") blocks_.emplace(entities_[index].name, index);
        }
        for (std::size_t index = 0; index < entities_.size(); ++index) {
            if (entities_[index].kind == "section" && entities_[index].name == "entities")
                draw(index + 1, glm::dmat3(1), 0);
        }
    }

    std::vector<Stroke> strokes;

private:
    static constexpr int deepest_blocks = 32;

    [[nodiscard]] std::string place_of(const DxfEntity& entity) const {
        return fmt::format("{}:{}", source_.name, entity.line);
    }

    void spend(const DxfEntity& entity, double points) {
        spent_ += points;
        if (spent_ > 2 * most_outline_points)
            fail("{}: an outline has {} points at most", place_of(entity), most_outline_points);
    }

    /// From an entity to the end of its block or section.
    void draw(std::size_t index, const glm::dmat3& placement, int depth) {
        for (; index < entities_.size() && !entities_[index].kind.starts_with("end"); ++index) {
            const DxfEntity& entity = entities_[index];
            spend(entity, 1);
            if (const bool on_paper = entity.number(67) != 0; on_paper) continue;
            if (entity.kind == "insert") insert(entity, placement, depth);
            const std::size_t first = index + 1;
            while (index + 1 < entities_.size() && entities_[index + 1].kind == "vertex") ++index;
            const auto points = at_place(
                [&] { return place_of(entity); },
                [&] { return trace_dxf_curve(entity, std::span(entities_).subspan(first, index + 1 - first)); });
            spend(entity, static_cast<double>(std::max(points.size(), index + 1 - first)));
            if (points.size() < 2) continue;
            Stroke& stroke = strokes.emplace_back();
            for (const glm::dvec2& point : points) {
                stroke.push_back(placement * DVec3(point, 1));
                if (!is_finite(Vec3(stroke.back()))) fail("{}: a point is out of range", place_of(entity));
            }
        }
    }

    void insert(const DxfEntity& entity, const glm::dmat3& placement, int depth) {
        const auto block = blocks_.find(entity.name);
        if (block == blocks_.end()) fail("{}: there is no block {}", place_of(entity), in_quotes(entity.name));
        if (depth == deepest_blocks) fail("{}: blocks nest more than {} deep", place_of(entity), deepest_blocks);
        const glm::dvec2 counts = glm::max(glm::dvec2(entity.number(70, 1), entity.number(71, 1)), 1.0);
        spend(entity, counts.x * counts.y);
        const double facing = entity.number(230, 1) < 0 ? -1 : 1;
        const double cosine = std::cos(radians(entity.number(50)));
        const double sine = std::sin(radians(entity.number(50)));
        const glm::dvec2 at = entity.point(10);
        const glm::dmat3 turned =
            placement * glm::dmat3(facing * cosine, sine, 0, -facing * sine, cosine, 0, facing * at.x, at.y, 1);
        const glm::dvec2 scale(entity.number(41, 1), entity.number(42, 1));
        const glm::dvec2 spacing(entity.number(44), entity.number(45));
        for (int row = 0; row < counts.y; ++row) {
            for (int column = 0; column < counts.x; ++column) {
                const glm::dvec2 offset =
                    glm::dvec2(column, row) * spacing - entities_[block->second].point(10) * scale;
                draw(block->second + 1, turned * glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1),
                     depth + 1);
            }
        }
    }

    const Source& source_;
    std::vector<DxfEntity> entities_;
    std::map<std::string, std::size_t> blocks_;
    double spent_ = 0;
};

/// Walks from stroke to stroke where their ends meet, and takes each loop that a walk closes.
class StrokeJoiner {
public:
    /// Ends meet within a share of the drawing's diagonal.
    StrokeJoiner(std::vector<Stroke> strokes, double share) : strokes_(std::move(strokes)) {
        Aabb box;
        for (const Stroke& stroke : strokes_) {
            for (const DVec3& point : stroke) box.add(point);
        }
        Welder welder(box.empty() ? 0 : length(box.size()) * share);
        for (const Stroke& stroke : strokes_) ends_.push_back({welder.add(stroke.front()), welder.add(stroke.back())});
        waiting_.resize(welder.points().size());
        reached_.assign(waiting_.size(), unreached);
        for (std::size_t index = 0; index < strokes_.size(); ++index) {
            if (ends_[index][0] == ends_[index][1]) {
                take_loop({&index, 1});
            } else {
                for (const std::uint32_t end : ends_[index]) waiting_[end].push_back(index);
            }
        }
        used_.resize(strokes_.size());
        for (std::uint32_t start = 0; start < waiting_.size(); ++start) walk(start);
    }

    std::vector<Contour> contours;
    std::size_t left_out = 0;
    DVec3 loose_end{0};  ///< Of the first stroke that is left out.

private:
    static constexpr std::size_t unreached = ~std::size_t{0};

    void walk(std::uint32_t at) {
        std::vector<std::size_t> path;
        reached_[at] = 0;
        while (!waiting_[at].empty() || !path.empty()) {
            if (waiting_[at].empty()) {
                if (left_out == 0) loose_end = strokes_[path.back()].back();
                reached_[at] = unreached;
                at = ends_[path.back()][0];
                path.pop_back();
                ++left_out;
                continue;
            }
            const std::size_t stroke = waiting_[at].back();
            waiting_[at].pop_back();
            if (used_[stroke]) continue;
            used_[stroke] = true;
            if (ends_[stroke][0] != at) {
                std::ranges::reverse(strokes_[stroke]);
                std::ranges::reverse(ends_[stroke]);
            }
            path.push_back(stroke);
            at = ends_[stroke][1];
            const std::size_t since = std::min(reached_[at], path.size());
            if (since < path.size()) take_loop(std::span(path).subspan(since));
            for (; path.size() > since; path.pop_back()) reached_[ends_[path.back()][1]] = unreached;
            reached_[at] = since;
        }
        reached_[at] = unreached;
    }

    void take_loop(std::span<const std::size_t> loop) {
        Contour contour;
        for (const std::size_t stroke : loop)
            contour.insert(contour.end(), strokes_[stroke].begin(), strokes_[stroke].end() - 1);
        if (contour.size() >= 3) contours.push_back(std::move(contour));
    }

    std::vector<Stroke> strokes_;
    std::vector<std::array<std::uint32_t, 2>> ends_;
    std::vector<std::vector<std::size_t>> waiting_;  ///< The strokes that end at each point.
    std::vector<std::size_t> reached_;               ///< How long the path was at each of its points.
    std::vector<bool> used_;
};

/// A line that was drawn twice would close a loop of no area with itself, and so leave its contour open.
void drop_doubled_strokes(std::vector<Stroke>& strokes) {
    const auto before = [](const DVec3& a, const DVec3& b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); };
    for (Stroke& stroke : strokes) {
        if (stroke.size() == 2 && before(stroke.back(), stroke.front())) std::ranges::reverse(stroke);
    }
    std::ranges::sort(
        strokes, [&](const Stroke& a, const Stroke& b) { return std::ranges::lexicographical_compare(a, b, before); });
    strokes.erase(std::unique(strokes.begin(), strokes.end()), strokes.end());
}

}  // namespace

Result<std::vector<Contour>> load_dxf_contours(const std::filesystem::path& file) {
    return attempt([&] {
        const Source source = Source::open(file);
        DxfDrawing drawing(source);
        drop_doubled_strokes(drawing.strokes);
        // Files round their numbers, so ends meet only nearly. The finer tolerance keeps more detail.
        StrokeJoiner joined(drawing.strokes, 2e-5);
        if (joined.left_out > 0) {
            StrokeJoiner coarse(std::move(drawing.strokes), 2e-4);
            if (coarse.left_out < joined.left_out && coarse.contours.size() > joined.contours.size())
                joined = std::move(coarse);
        }
        const std::string gap = joined.left_out == 0 ? ""
                                                     : fmt::format("; a line ends at ({:g}, {:g}) and meets no other",
                                                                   joined.loose_end.x, joined.loose_end.y);
        if (joined.contours.empty()) fail("{}: the drawing has no closed contour{}", source.name, gap);
        if (joined.left_out > 0)
            warn("{}: {} lines close no contour, and are left out{}", source.name, joined.left_out, gap);
        return std::move(joined.contours);
    });
}

}  // namespace dio
