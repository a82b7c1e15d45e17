#include "diorama/particles/trail.h"

#include <deque>

#include "diorama/particles/ribbon.h"
#include "diorama/particles/source.h"

namespace dio {
namespace particles {
namespace {

class Wake final : public Source {
public:
    struct Mark {
        DVec3 position;
        Vec3 across;
        double time;
        bool begins;  ///< A new ribbon.
    };
    struct Past {
        std::deque<Mark> marks;
        double now = 0;
        bool open = false;  ///< The last mark leads on to the node.
    };

    Wake(const Trail& trail, const Driver* previous)
        : past(previous != nullptr ? static_cast<const Wake*>(previous)->past : std::make_shared<Past>()),
          trail_(trail) {
        past->open = past->open && trail.emitting;
    }

    [[nodiscard]] bool is_moving(const Object& /*properties*/) const override {
        return trail_.emitting || !past->marks.empty();
    }

    void add_layers(Frame& frame, const Affine& placement, const DVec3& shift,
                    std::vector<Layer>& layers) const override {
        if (past->marks.empty()) return;
        std::vector<RibbonPoint> points;
        const auto close = [&] { points.push_back({points.back().position, 0, points.back().age_share}); };
        const auto add = [&](const Mark& mark, const DVec3& position) {
            const auto age = static_cast<float>(std::min((past->now - mark.time) / trail_.life, 1.0));
            if (points.empty() || mark.begins) {
                if (!points.empty()) close();
                points.push_back({position, 0, age});
            }
            points.push_back({position, trail_.width / 2 * (1 - trail_.taper * age), age, mark.across});
        };
        for (const Mark& mark : past->marks) add(mark, mark.position + shift);
        if (past->open && placement.origin != points.back().position) add(mark_at(placement), placement.origin);
        close();
        layers.push_back(ribbon_layer({.color = trail_.color,
                                       .end_color = trail_.end_color,
                                       .brightness = trail_.brightness,
                                       .glow = trail_.glow,
                                       .lit = trail_.lit,
                                       .softness = 0},
                                      std::move(points), frame.lens()));
    }

    std::shared_ptr<Past> past;

private:
    [[nodiscard]] Mark mark_at(const Affine& placement) const {
        const Vec3 across = placement.basis * trail_.across;
        return {placement.origin, length(across) > 0 ? normalize(across) : Vec3(0), past->now, !past->open};
    }

    /// Behaviors run after this, so the node is where it was when the step began.
    void advance(Node& node, double seconds) override {
        std::deque<Mark>& marks = past->marks;
        if (trail_.emitting) {
            const Mark mark = mark_at(node.world_transform());
            if (!past->open || distance(mark.position, marks.back().position) > trail_.spacing) marks.push_back(mark);
            past->open = true;
        }
        past->now += seconds;
        // One that has faded stays for as long as the ribbon leads from it to one that has not.
        const auto has_faded = [&](std::size_t at) { return past->now - marks[at].time >= trail_.life; };
        while (std::ssize(marks) > trail_.points || (marks.size() > 1 && has_faded(1))) marks.pop_front();
        if (marks.size() == 1 && !past->open) marks.clear();
    }

    Trail trail_;
};

}  // namespace
}  // namespace particles

void Trail::describe(PropertyList<Trail>& list) {
    using namespace particles;
    list.name("Trail", "A fading ribbon behind a moving node.");
    list.add("life", &Trail::life, "Seconds until a part of it is gone.", lives);
    list.add("width", &Trail::width, "Meters.", lengths);
    list.add("taper", &Trail::taper, "The share of the width that it loses with age.", shares);
    list.add("spacing", &Trail::spacing, "Meters that the node must move for a new point.", amounts);
    list.add("points", &Trail::points, "The most that it keeps.", {.at_least = 2, .at_most = 65536});
    list.add("across", &Trail::across, "The direction of its width; zero faces the camera.", vectors);
    list.add("color", &Trail::color, "Alpha is the opacity.");
    list.add("end_color", &Trail::end_color, "What that turns into with age.");
    list.add("brightness", &Trail::brightness, "Multiplies the colors.", amounts);
    list.add("glow", &Trail::glow, "0 covers what is behind, and 1 adds to it.", shares);
    list.add("lit", &Trail::lit, "The scene's lights shine on it.");
    list.add("emitting", &Trail::emitting, "False lets it fade where it is.");
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a hook.
void Trail::settle(Node& node) const { particles::settle_source(node); }

SharedFigure make_figure(const Trail& /*trail*/) { return particles::source_figure({DVec3(0), DVec3(0)}); }

std::shared_ptr<Driver> make_driver(const Trail& trail, const Driver* previous) {
    return std::make_shared<particles::Wake>(trail, previous);
}

void Calls<Trail>::clear() const { *static_cast<particles::Wake&>(drive(*this, type_of<Trail>()).driver).past = {}; }

}  // namespace dio
