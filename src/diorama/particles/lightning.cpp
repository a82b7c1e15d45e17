#include "diorama/particles/lightning.h"

#include <algorithm>

#include "diorama/particles/dice.h"
#include "diorama/particles/ribbon.h"
#include "diorama/particles/source.h"

namespace dio {
namespace particles {
namespace {

/// Puts the points between the first and the last, by moving each middle aside.
void jag(std::span<Vec3> points, float swing, float kept, Dice& dice) {
    if (points.size() < 3) return;
    const std::size_t middle = points.size() / 2;
    const Vec3 along = points.back() - points.front();
    Vec3 aside = dice.in_ball() * swing;
    if (dot(along, along) > 0) aside -= along * (dot(aside, along) / dot(along, along));
    points[middle] =
        points.front() + along * (static_cast<float>(middle) / static_cast<float>(points.size() - 1)) + aside;
    jag(points.first(middle + 1), swing * kept, kept, dice);
    jag(points.subspan(middle), swing * kept, kept, dice);
}

std::vector<Vec3> jagged(const Lightning& bolt, const Vec3& from, const Vec3& to, std::size_t count, Dice& dice) {
    std::vector<Vec3> points(count, from);
    points.back() = to;
    jag(points, 0.16F * bolt.wildness * distance(from, to), 0.35F + 0.5F * bolt.vibration, dice);
    return points;
}

Dice dice_at(const Lightning& bolt, double seconds) {
    return {bolt.seed, std::bit_cast<std::uint64_t>(std::floor(seconds * bolt.rate + 1e-6))};
}

class Bolt final : public Source {
public:
    Bolt(const Lightning& lightning, const Driver* previous)
        : bolt_(lightning), time_(previous != nullptr ? static_cast<const Bolt*>(previous)->time_ : 0) {}

    [[nodiscard]] bool is_moving(const Object& /*properties*/) const override { return bolt_.rate > 0; }

    void add_layers(Frame& frame, const Affine& placement, const DVec3& /*shift*/,
                    std::vector<Layer>& layers) const override {
        Dice dice = dice_at(bolt_, time_);
        const std::vector<Vec3> trunk = jagged(bolt_, Vec3(0), bolt_.target, bolt_.points, dice);
        std::vector<RibbonPoint> core;
        std::vector<RibbonPoint> halo;
        add_limb(trunk, placement, 0, 0, core, halo);
        for (int branch = 0; branch < bolt_.branches; ++branch) {
            const Vec3 from = trunk[static_cast<std::size_t>(dice.share() * 0.7F * static_cast<float>(trunk.size()))];
            const Vec3 way = bolt_.target + normalize(dice.in_box() + 1e-7F) * length(bolt_.target) * 0.9F;
            const Vec3 to = from + way * (0.12F + 0.2F * dice.share());
            add_limb(jagged(bolt_, from, to, trunk.size() / 4 + 2, dice), placement, 0.45F, 1, core, halo);
        }
        Emitter look{
            .size = bolt_.glow_size, .size_spread = 0, .growth = 0.3F, .glow = 0.8F, .lit = false, .softness = 0};
        look.color = bolt_.glow_color;
        look.color.a *= 0.09F;
        Layer lines = ribbon_layer(look, std::move(core), frame.lens());
        lines.look.color = bolt_.core_color;
        lines.look.edge_color = bolt_.glow_color;
        lines.look.brightness = bolt_.brightness;
        const double reach = bolt_.glow_size;
        const std::size_t count = halo.size();
        layers.push_back(
            {.look = look,
             .box = {lines.box.min - reach, lines.box.max + reach},
             .count = count,
             .fill = [halo = std::move(halo), eye = frame.lens().eye](std::span<Speck> specks, std::uint32_t layer) {
                 std::ranges::transform(halo, specks.begin(), [&](const RibbonPoint& point) {
                     return Speck{Vec3(point.position - eye), speck_bits(point.age_share, 0, layer)};
                 });
             }});
        layers.push_back(std::move(lines));
    }

private:
    void advance(Node& /*node*/, double seconds) override { time_ += seconds; }

    /// A thin ribbon, and evenly spaced dots that glow around it. Both dim as though they aged along it.
    void add_limb(std::span<const Vec3> points, const Affine& placement, float first_age, float last_age,
                  std::vector<RibbonPoint>& core, std::vector<RibbonPoint>& halo) const {
        const DVec3 start = placement.apply(points.front());
        const DVec3 end = placement.apply(points.back());
        const auto last = static_cast<float>(points.size() - 1);
        core.push_back({start, 0, first_age});
        for (std::size_t at = 0; at < points.size(); ++at) {
            const float age = glm::mix(first_age, last_age, static_cast<float>(at) / last);
            core.push_back({placement.apply(points[at]), bolt_.glow_size * 0.09F * (1 - 0.6F * age), age});
        }
        core.push_back({end, 0, last_age});
        const int dots = static_cast<int>(std::fmin(6 * distance(start, end) / bolt_.glow_size, 4096)) + 1;
        for (int dot = 0; dot <= dots; ++dot) {
            const float share = static_cast<float>(dot) / static_cast<float>(dots);
            const std::size_t before = std::min(static_cast<std::size_t>(share * last), points.size() - 2);
            const Vec3 point = glm::mix(points[before], points[before + 1], share * last - static_cast<float>(before));
            halo.push_back({placement.apply(point), 0, glm::mix(first_age, last_age, share)});
        }
    }

    Lightning bolt_;
    double time_;
};

}  // namespace
}  // namespace particles

void Lightning::describe(PropertyList<Lightning>& list) {
    using namespace particles;
    list.name("Lightning", "A flickering bolt from the node to a point.");
    list.add("target", &Lightning::target, "Where it strikes, in the node's space.", vectors);
    list.add("glow_size", &Lightning::glow_size, "Meters from the bolt to the edge of its glow.", lengths);
    list.add("wildness", &Lightning::wildness, "How far it swings out.", {.at_least = 0, .at_most = 100});
    list.add("vibration", &Lightning::vibration, "How jagged it is.", shares);
    list.add("points", &Lightning::points, "The most corners of the main bolt.", {.at_least = 2, .at_most = 4096});
    list.add("branches", &Lightning::branches, "Lesser bolts that leave it.", {.at_least = 0, .at_most = 64});
    list.add("rate", &Lightning::rate, "New shapes a second.", amounts);
    list.add("core_color", &Lightning::core_color, "Of the bolt itself.");
    list.add("glow_color", &Lightning::glow_color, "Of the air around it.");
    list.add("brightness", &Lightning::brightness, "Multiplies the core's color.", amounts);
    list.add("seed", &Lightning::seed, "The same seed gives the same shapes.");
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a hook.
void Lightning::settle(Node& node) const { particles::settle_source(node); }

std::vector<Vec3> bolt_points(const Lightning& lightning, double seconds) {
    check_properties(lightning);
    particles::Dice dice = particles::dice_at(lightning, seconds);
    return particles::jagged(lightning, Vec3(0), lightning.target, lightning.points, dice);
}

SharedFigure make_figure(const Lightning& lightning) {
    const double reach = lightning.glow_size;
    return particles::source_figure(
        {DVec3(glm::min(lightning.target, 0.0F)) - reach, DVec3(glm::max(lightning.target, 0.0F)) + reach});
}

std::shared_ptr<Driver> make_driver(const Lightning& lightning, const Driver* previous) {
    return std::make_shared<particles::Bolt>(lightning, previous);
}

}  // namespace dio
