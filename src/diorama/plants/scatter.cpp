#include "diorama/plants/scatter.h"

#include "diorama/core/fail.h"
#include "diorama/plants/dice.h"
#include "diorama/plants/field.h"
#include "diorama/plants/specimen.h"
#include "diorama/plants/tree.h"

namespace dio {
namespace plants {
namespace {

constexpr float usual_plot = 100;

std::vector<SharedSpecimen> usual_trees() {
    std::vector<SharedSpecimen> specimens;
    for (const Tree& tree : {Tree{}, Tree{.seed = 4, .branch_spread = 52, .leaf_color = rgb(0x96AC5A)},
                             Tree{.seed = 2, .branch_spread = 38, .leader = 0.7F, .leaf_color = rgb(0x6A925C)}}) {
        const SharedFigure figure = make_figure(tree);
        specimens.emplace_back(figure, &changeable<SpecimenFigure>(*figure).specimen());
    }
    return specimens;
}

class Grove final : public Field {
public:
    explicit Grove(const Scatter& scatter)
        : Field(scatter.habitat, scatter.density, scatter.seed, usual_plot, 1),
          scatter_(scatter),
          specimens_(scatter.masters.empty() ? usual_trees() : std::vector<SharedSpecimen>(scatter.masters.size())) {}

    [[nodiscard]] std::size_t master_of(const Sprout& sprout) const {
        return static_cast<std::size_t>(double{sprout.kind} * static_cast<double>(specimens_.size()));
    }

    void draw(Frame& frame) {
        for (std::size_t at = 0; at < scatter_.masters.size(); ++at)
            follow_master(scatter_.masters[at], specimens_[at]);
        const Sight sight(frame);
        std::vector<Stand> stands;
        double largest = 0;
        for (const SharedSpecimen& specimen : specimens_) {
            stands.emplace_back(*specimen, sight, scatter_.impostor_distance);
            const Aabb& bounds = specimen->near.box;
            if (!bounds.empty())
                largest = std::max(largest, length(glm::max(-bounds.min, bounds.max)) * scatter_.largest);
        }
        visit(sight.lens.eye, scatter_.distance, [&](const Cell& cell) {
            const BoundingSphere sphere{cell.box.center(), length(cell.box.size()) / 2 + largest};
            if (!sight.sees(sphere) && distance(sphere.center, sight.lens.eye) > sphere.radius + sight.shadow_reach)
                return;
            for (const Sprout& sprout : cell.sprouts) {
                const double left = 1 - distance(sprout.copy.placement.origin, sight.lens.eye) / scatter_.distance;
                if (left <= 0) continue;
                Copy copy = sprout.copy;
                if (left < 0.15) copy.placement.basis *= static_cast<float>(left / 0.15);
                stands[master_of(sprout)].add(copy);
            }
        });
        for (Stand& stand : stands) stand.draw(frame);
    }

private:
    [[nodiscard]] std::optional<Sprout> sprout(const Spot& spot) const override {
        Dice dice(spot.seed);
        // A grove is about ten copies across.
        const glm::dvec2 place = glm::dvec2(spot.position.x, spot.position.z) * (std::sqrt(scatter_.density) / 10.0);
        const float thicket =
            0.7F * patch_noise(place, scatter_.seed) + 0.3F * patch_noise(place * 2.7, ~scatter_.seed);
        const float open = scatter_.patchiness;
        const float chance =
            std::lerp(1.0F, glm::smoothstep(-0.06F, 0.06F, thicket - 0.2F - 0.6F * open), std::min(open * 5, 0.97F));
        if (dice.share() >= chance * spot.vigor) return std::nullopt;

        const Vec3 hinge = normalize_or(cross(Vec3(0, 1, 0), spot.normal), {1, 0, 0});
        const Quat tilt = rotation_about(hinge, scatter_.lean * angle_between(Vec3(0, 1, 0), spot.normal));
        const Mat3 turn(tilt * rotation_about({0, 1, 0}, 360 * dice.share()));
        const Mat3 basis = turn * dice.between(scatter_.smallest, scatter_.largest);
        const float shade = 0.7F * dice.share();
        const Vec3 tint = 1.0F - scatter_.variety * Vec3(0.5F * shade + 0.65F * dice.share(), shade, shade);
        return Sprout{{{basis, spot.position}, Vec4(tint, 1)}, spot.rank, dice.share()};
    }

    Scatter scatter_;
    std::vector<SharedSpecimen> specimens_;
};

}  // namespace
}  // namespace plants

void Scatter::describe(PropertyList<Scatter>& list) {
    constexpr Range share{.at_least = 0, .at_most = 1};
    constexpr Range size{.above = 0, .at_most = 1e6};
    list.name("Scatter", "Copies of nodes on the ground around the camera.");
    list.add("masters", &Scatter::masters, "Each copy shows one of them; with none they are trees.");
    list.add("density", &Scatter::density, "Copies to the square meter.", {.at_least = 0, .at_most = 1e4});
    list.add("patchiness", &Scatter::patchiness, "About the share of the ground that stays open.", share);
    list.add("smallest", &Scatter::smallest, "Multiplies the master's size.", size);
    list.add("largest", &Scatter::largest, "Multiplies the master's size.", size);
    list.add("lean", &Scatter::lean, "0 stands upright, and 1 square to the slope.", share);
    list.add("variety", &Scatter::variety, "How much the copies' colors differ.", share);
    list.add("distance", &Scatter::distance, "Meters from the camera at which they end.", size);
    list.add("impostor_distance", &Scatter::impostor_distance, "Meters beyond which they are sprites; 0 to go by size.",
             {.at_least = 0});
    list.add("seed", &Scatter::seed, "Each gives other places.");
    list.add("habitat", &Scatter::habitat, "Where they stand.");
}

void Scatter::draw(Node& node, Frame& frame) const {
    if (density == 0) return;
    auto& grove = plants::changeable<plants::Grove>(*figure_of(node));
    grove.survey(node);
    grove.draw(frame);
}

SharedFigure make_figure(const Scatter& scatter) {
    if (scatter.smallest > scatter.largest)
        fail("smallest is {}, above largest at {}", scatter.smallest, scatter.largest);
    double area = pi * std::pow(double{scatter.distance}, 2);
    if (const std::optional<Vec2>& size = scatter.habitat.size) area = std::min(area, double{size->x} * size->y);
    const double count = scatter.density * area;
    if (count > most_scattered_in_reach) {
        fail("a density of {} puts {:.0f} copies within the distance of {} m, and the limit is {:.0f}; lower either",
             scatter.density, count, scatter.distance, most_scattered_in_reach);
    }
    return std::make_shared<plants::Grove>(scatter);
}

std::vector<ScatteredCopy> Calls<Scatter>::copies_near(const DVec3& point, double radius) const {
    const double reach = std::min<double>(radius, get(&Scatter::distance));
    auto& grove = plants::changeable<plants::Grove>(*figure_of(*this));
    grove.survey(*this);
    std::vector<ScatteredCopy> copies;
    if (!(reach >= 0)) return copies;
    grove.visit(point, reach, [&](const plants::Field::Cell& cell) {
        for (const plants::Sprout& sprout : cell.sprouts) {
            if (distance(sprout.copy.placement.origin, point) <= reach)
                copies.push_back({sprout.copy.placement, grove.master_of(sprout)});
        }
    });
    return copies;
}

}  // namespace dio
