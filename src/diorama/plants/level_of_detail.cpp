#include "diorama/plants/level_of_detail.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/plants/looks.h"
#include "diorama/plants/pieces.h"

namespace dio {
namespace plants {
namespace {

/// The distances by which a picture's nodes chose their levels, in the last frame and in this one.
struct HeldDistances {
    std::unordered_map<NodeId, double> before;
    std::unordered_map<NodeId, double> now;
};

class DetailFigure final : public Figure {
public:
    explicit DetailFigure(const LevelOfDetail& detail)
        : Figure(paint), properties(detail), levels_(detail.levels.size()) {}

    void follow_masters() {
        Node master;
        box = {};
        for (std::size_t at = 0; at < levels_.size(); ++at) {
            const DetailRange& range = properties.levels[at];
            if (range.master != Node()) master = range.master;
            std::vector<Piece> pieces = pieces_of(range.visible ? master : Node());
            for (Piece& piece : pieces) piece.material = range.material.value_or(piece.material);
            std::unique_ptr<const Assembly>& assembly = levels_[at].assembly;
            if (!assembly || assembly->pieces != pieces) assembly = std::make_unique<Assembly>(std::move(pieces));
            box.add(assembly->box);
        }
    }

    [[nodiscard]] std::optional<FigureHit> cast(const Ray& ray, double reach) const override {
        const Assembly* first = first_level();
        return first != nullptr ? first->cast(ray, reach) : std::nullopt;
    }
    [[nodiscard]] StandIn stand_in(const Material& /*material*/) const override {
        const Assembly* first = first_level();
        return first != nullptr ? first->merged() : StandIn{};
    }

    const LevelOfDetail properties;

private:
    struct Shown {
        std::unique_ptr<const Assembly> assembly;
        std::vector<Copy> whole;
        std::vector<Copy> fading;
    };

    [[nodiscard]] const Assembly* first_level() const {
        changeable<DetailFigure>(*this).follow_masters();
        const auto first =
            std::ranges::find_if(levels_, [](const Shown& level) { return !level.assembly->box.empty(); });
        return first == levels_.end() ? nullptr : first->assembly.get();
    }

    /// How far a distance is past a limit, from 0 to 1.
    [[nodiscard]] float past(double away, float limit) const {
        const double width = double{limit} * properties.fade;
        if (width == 0) return away >= limit ? 1 : 0;
        return static_cast<float>(std::clamp((away - limit) / width + 0.5, 0.0, 1.0));
    }

    void add(const PlacedFigure& placed, double away) {
        for (std::size_t at = 0; at < levels_.size(); ++at) {
            const float from = past(away, properties.levels[at].max_distance);
            const float to = past(away, properties.levels[at].min_distance);
            if (from >= to) continue;
            const bool whole = from == 0 && to == 1;
            (whole ? levels_[at].whole : levels_[at].fading)
                .push_back({placed.placement, to_linear(placed.tint), whole ? 0 : dissolved(from, to), placed.node});
        }
    }

    static void paint(Figures& figures, Frame& frame) {
        auto& held = frame.keep<HeldDistances>();
        if (!frame.repeatable()) held.before = std::exchange(held.now, {});
        std::vector<DetailFigure*> kinds;
        for (const PlacedFigure& placed : figures.list) {
            auto& figure = changeable<DetailFigure>(*placed.figure);
            if (!std::exchange(figure.listed_, true)) kinds.push_back(&figure);
            double away = distance(placed.placement.origin, frame.lens().eye);
            if (!frame.repeatable()) {
                const double slack = away * figure.properties.hysteresis;
                if (const auto last = held.before.find(placed.node); last != held.before.end())
                    away = std::clamp(last->second, away - slack, away + slack);
                held.now[placed.node] = away;
            }
            figure.add(placed, away);
        }
        for (DetailFigure* figure : kinds) {
            figure->listed_ = false;
            figure->follow_masters();
            for (Shown& level : figure->levels_) {
                level.assembly->draw(frame, level.whole, level.fading);
                level.whole.clear();
                level.fading.clear();
            }
        }
    }

    std::vector<Shown> levels_;
    bool listed_ = false;
};

}  // namespace
}  // namespace plants

void DetailRange::describe(PropertyList<DetailRange>& list) {
    list.name("DetailRange", "What is shown between two distances from the camera.");
    list.add("master", &DetailRange::master, "The node to show; by default that of the level before.");
    list.add("min_distance", &DetailRange::min_distance, "Meters.", {.at_least = 0});
    list.add("max_distance", &DetailRange::max_distance, "Meters.", {.at_least = 0});
    list.add("visible", &DetailRange::visible, "False leaves the level out.");
    list.add("material", &DetailRange::material, "In place of the master's.");
}

void LevelOfDetail::describe(PropertyList<LevelOfDetail>& list) {
    list.name("LevelOfDetail", "Shows other nodes by the camera's distance.");
    list.add("levels", &LevelOfDetail::levels, "Their ranges may overlap, or leave gaps.");
    list.add("fade", &LevelOfDetail::fade, "The share of each limit over which levels dissolve.",
             {.at_least = 0, .at_most = 1});
    list.add("hysteresis", &LevelOfDetail::hysteresis, "The share by which the distance must turn back.",
             {.at_least = 0, .at_most = 0.5});
}

void LevelOfDetail::settle(Node& node) const {
    auto& figure = plants::changeable<plants::DetailFigure>(*figure_of(node));
    if (!levels.empty() && figure.box.empty()) figure.follow_masters();
}

SharedFigure make_figure(const LevelOfDetail& detail) {
    for (const DetailRange& range : detail.levels) {
        if (range.max_distance < range.min_distance)
            fail("a level ends at {} m, before it begins at {} m", range.max_distance, range.min_distance);
    }
    // Nodes without a master may be of any scene, and so of any thread.
    return !detail.levels.empty() && detail.levels.front().master ? plants::shared_figure<plants::DetailFigure>(detail)
                                                                  : std::make_shared<plants::DetailFigure>(detail);
}

}  // namespace dio
