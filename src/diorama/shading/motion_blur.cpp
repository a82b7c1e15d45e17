#include "diorama/shading/motion_blur.h"

#include <algorithm>

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader trail_shader("MotionBlur",
#include "trail.glsl.inc"
);

/// What one effect keeps for one picture. A capture is made from the other image, and so can be made again.
struct Trail {
    std::weak_ptr<const ImageAsset> key;  ///< It expires once a frame has gone without the effect.
    SharedImage latest = drawn_image();
    SharedImage earlier = drawn_image();
    double shown_at = infinity;
    double captured_at = 0;
    double intervals = infinity;  ///< Between the two captures.
};

Trail& trail_for(const MotionBlur& effect, Node node, Frame& frame) {
    const auto number = static_cast<std::uint32_t>(std::hash<const MotionBlur*>()(&effect));
    const SharedImage key = frame.image(node.handle(), number);
    auto& trails = frame.keep<std::vector<Trail>>();
    std::erase_if(trails, [](const Trail& trail) { return trail.key.expired(); });
    const auto found = std::ranges::find_if(trails, [&](const Trail& trail) { return trail.key.lock() == key; });
    return found != trails.end() ? *found : trails.emplace_back(Trail{key});
}

/// Mixes in an image as it is after so many intervals.
ShaderCall faded(const MotionBlur& effect, const SharedImage& image, double intervals, float alpha) {
    const auto steps = static_cast<float>(std::min(intervals, 1e6));
    const Vec2 corner = -Vec2(effect.left, effect.top) * steps;
    const Vec2 size = glm::max(1.0F + Vec2(effect.right, effect.bottom) * steps - corner, 1e-3F);
    return {trail_shader,
            {corner, 1.0F / size},
            {smooth_input("trail", image), {"share", alpha * std::pow(effect.intensity, steps)}}};
}

}  // namespace

void MotionBlur::apply(Node& node, Frame& frame) const {
    check_properties(*this);
    if (frame.view().data) return;
    Trail& trail = trail_for(*this, node, frame);
    const double now = frame.time();
    const double passed = (now - trail.captured_at) / interval;
    // While time stands still, the trail dies away from frame to frame rather than stay.
    const bool paused = now == trail.shown_at && !frame.repeatable();
    if (now < trail.shown_at) {
        trail.intervals = infinity;
        trail.captured_at = now;
    } else if (passed > 0.999 || paused) {
        std::swap(trail.latest, trail.earlier);
        trail.intervals = paused ? std::max(0.1 / interval, 1.0) : passed;
        trail.captured_at = now;
    }
    trail.shown_at = now;

    const bool captures = now == trail.captured_at;
    if (captures) frame.add_image({.call = faded(*this, trail.earlier, trail.intervals, 1), .output = trail.latest});
    ShaderCall shown = faded(*this, trail.latest, captures ? 0 : 1, alpha);
    frame.post_process(shown.shader, shown.parameters, std::move(shown.uniforms));
}

void MotionBlur::describe(PropertyList<MotionBlur>& list) {
    using T = MotionBlur;
    constexpr Range offset{.at_least = -0.25, .at_most = 0.25};
    list.name("MotionBlur", "Mixes faded earlier pictures into each one.");
    list.add("interval", &T::interval, "Seconds between captures.", {.at_least = 0.001F, .at_most = 10});
    list.add("intensity", &T::intensity, "The share that outlasts an interval.", {.at_least = 0, .at_most = 0.999F});
    list.add("alpha", &T::alpha, "How much of the trail shows.", unit_range);
    list.add("left", &T::left, "The share of the picture by which this edge moves out in an interval.", offset);
    list.add("top", &T::top, "Likewise.", offset);
    list.add("right", &T::right, "Likewise.", offset);
    list.add("bottom", &T::bottom, "Likewise.", offset);
}

}  // namespace dio
