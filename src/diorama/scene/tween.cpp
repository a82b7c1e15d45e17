#include "diorama/scene/tween.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/tween_target.h"

namespace dio {
namespace {

/// Steps are floats, so their sum misses a key's time by up to this share.
constexpr double time_tolerance = 1e-6;

/// A moment of a track: a weighted sum of the two keys around it and, for a curve, of their neighbors.
class KeyBlend {
public:
    KeyBlend(const Tween& tween, double time) {
        const std::vector<TweenKey>& keys = tween.keys;
        const auto next = std::ranges::upper_bound(keys, time * (1 + time_tolerance), {}, &TweenKey::time);
        from_ = to_ = &*(next == keys.begin() ? next : next - 1);
        if (next == keys.end() || next->value.size() != from_->value.size() || next->time <= from_->time) return;
        to_ = &*next;
        share_ = ease(to_->ease, (time - from_->time) / (to_->time - from_->time));
        if (tween.smooth) bend(tween);
    }

    /// Holds all that does not blend.
    [[nodiscard]] const TweenKey& from() const { return *from_; }
    [[nodiscard]] double number(std::size_t at) const {
        const double from = from_->value[at];
        const double to = to_->value[at];
        const double straight = from + (to - from) * share_;
        if (before_ == nullptr) return straight;
        return straight + leaving_ * (to - before_->value[at]) + arriving_ * (after_->value[at] - from);
    }
    [[nodiscard]] TweenKey key() const {
        TweenKey key = *from_;
        for (std::size_t at = 0; at < key.value.size(); ++at) key.value[at] = number(at);
        return key;
    }

private:
    /// A cubic Hermite curve, whose slope at a key is that of the line between its neighbors.
    void bend(const Tween& tween) {
        const std::vector<TweenKey>& keys = tween.keys;
        const bool closed = tween.playback == Playback::loop && keys.front().value == keys.back().value;
        const bool first = from_ == &keys.front();
        const bool last = to_ == &keys.back();
        const TweenKey* before = !first ? from_ - 1 : closed ? &keys[keys.size() - 2] : from_;
        const TweenKey* after = !last ? to_ + 1 : closed ? &keys[1] : to_;
        if (before->value.size() != from_->value.size() || after->value.size() != from_->value.size()) return;
        before_ = before;
        after_ = after;
        const double span = to_->time - from_->time;
        const double lap = closed ? keys.back().time : 0;
        const double rest = 1 - share_;
        leaving_ = share_ * rest * rest * span / (to_->time - before->time + (first ? lap : 0));
        arriving_ = -share_ * share_ * rest * span / (after->time - from_->time + (last ? lap : 0));
        share_ *= share_ * (3 - 2 * share_);
    }

    const TweenKey* from_;
    const TweenKey* to_;
    const TweenKey* before_ = nullptr;
    const TweenKey* after_ = nullptr;
    double share_ = 0;
    double leaving_ = 0;
    double arriving_ = 0;
};

void check_track(const Tween& tween, const TweenTarget& target) {
    if (tween.keys.empty()) fail("it has no keys");
    const auto late = std::ranges::is_sorted_until(tween.keys, {}, &TweenKey::time);
    if (late != tween.keys.end()) fail("the key at {:g} seconds comes after one at {:g}", late->time, (late - 1)->time);
    target.check(tween.keys);
}

/// Where the node's tweens, other than this one, will have their properties after some seconds.
std::vector<std::pair<TweenTarget, TweenKey>> other_tweens_after(const Tween& tween, Node node, double seconds) {
    std::vector<std::pair<TweenTarget, TweenKey>> others;
    const auto [scene, id] = locate(node);
    for (const auto& attachment : scene.extras(id).attachments) {
        if (attachment->type != &type_of<Tween>()) continue;
        const Tween& other = unbox<Tween>(*attachment->value);
        const double time = other.time + other.speed * seconds;
        if (&other == &tween || time < 0) continue;
        // One that is faulty has its own check.
        static_cast<void>(attempt([&] {
            const TweenTarget target(node, other.property);
            check_track(other, target);
            const double length = other.keys.back().time;
            const bool repeats = other.playback != Playback::once && length > 0;
            const double shown =
                repeats ? shown_time(other.playback, kept_time(other.playback, time, length), length) : time;
            others.emplace_back(target, KeyBlend(other, shown).key());
        }));
    }
    return others;
}

/// Also checks the limits that depend on other properties: as those are now, or else as their tweens will have them.
void check_whole_track(const Tween& tween, Node node) {
    const TweenTarget target(node, tween.property);
    check_track(tween, target);
    for (const TweenKey& key : tween.keys) {
        const bool is_past = key.time < tween.time && tween.playback == Playback::once && &key != &tween.keys.back();
        if (is_past || attempt([&] { target.check_shape(key, {}); })) continue;
        const double seconds = (key.time - tween.time) / (tween.speed > 0 ? tween.speed : 1);
        target.check_shape(key, other_tweens_after(tween, node, seconds));
    }
}

void begin_tween(Tween& tween, Node node) {
    const TweenTarget target(node, tween.property);
    check_track(tween, target);
    for (TweenKey& key : tween.keys) target.complete(key);
    if (tween.keys.front().time > 0) tween.keys.insert(tween.keys.begin(), target.get());
    const auto [scene, id] = locate(node);
    for (const auto& other : std::vector(scene.extras(id).attachments)) {
        if (other->type != &type_of<Tween>()) continue;
        const Tween& rival = unbox<Tween>(*other->value);
        if (rival.state == Tween::State::running && same_ignoring_case(rival.property, tween.property))
            scene.detach(*other);
    }
    tween.state = Tween::State::running;
}

/// The transform goes around the property tables, and allocates nothing.
bool apply_to_transform(std::string_view property, const KeyBlend& blend, Node node) {
    if (blend.from().value.size() != 3) return false;
    const DVec3 vector(blend.number(0), blend.number(1), blend.number(2));
    if (property == "position") {
        node.set_position(vector);
    } else if (property == "rotation") {
        node.set_rotation(vector);
    } else if (property == "scale") {
        node.set_scale(vector);
    } else {
        return false;
    }
    return true;
}

/// Returns whether there is more to come.
bool play_tween(Tween& tween, Node node, double time_before) {
    if (tween.state == Tween::State::waiting || tween.keys.empty()) begin_tween(tween, node);
    const double length = tween.keys.back().time;
    const bool ended = length <= 0 || (tween.playback == Playback::once && tween.time * (1 + time_tolerance) >= length);
    double time = length;
    if (!ended) {
        tween.time = kept_time(tween.playback, tween.time, length);
        time = shown_time(tween.playback, tween.time, length);
    }
    const KeyBlend blend(tween, time);
    if (apply_to_transform(tween.property, blend, node)) return !ended;
    const TweenTarget target(node, tween.property);
    const bool overdue = ended && time_before > length;
    const TweenKey before = overdue ? target.get() : TweenKey{};
    if (target.approach(blend.key())) return !ended;
    // Another tween may yet make room for the last key. If it comes no nearer, `set` throws the cause.
    if (overdue && target.get().value == before.value) target.set(blend.key());
    return true;
}

}  // namespace

void check_tween(const Tween& tween, Node node) {
    at_place([&] { return "Tween of " + in_quotes(tween.property); }, [&] { check_whole_track(tween, node); });
}

bool Tween::update(Node& node, const Tick& tick) {
    if (state == State::broken) return true;
    const double time_before = time;
    time += speed * tick.seconds;
    if (time < 0) return true;
    try {
        if (play_tween(*this, node, time_before)) return true;
    } catch (const Error& error) {
        warn("Tween of {}: {}; it has no effect", in_quotes(property), error.message);
        state = State::broken;
        return true;
    }
    if (on_end) on_end(node);
    return false;
}

Attached<Tween> detail::start_track(Node node, std::string property, std::vector<TweenKey> keys,
                                    const TrackOptions& options) {
    Tween tween{std::move(property), std::move(keys), options.playback, options.smooth, 1,
                0 - options.delay,   options.on_end};
    static_cast<void>(locate_to_edit(node, "tween"));
    at_place([&] { return "Tween of " + tween.property; },
             [&] {
                 at_place([] { return "delay"; }, [&] { Range{.at_least = 0}.check(options.delay); });
                 check_whole_track(tween, node);
             });
    return node.attach(std::move(tween));
}

void TweenKey::describe(PropertyList<TweenKey>& list) {
    list.name("Key", "A property's value at one moment.");
    list.add("time", &TweenKey::time, "Seconds from the start.", {.at_least = 0});
    list.add("value", &TweenKey::value, "All the numbers in a row: four for a color, 0 or 1 for a bool.");
    list.add("ease", &TweenKey::ease, "Of the way to this key.");
    list.add("text", &TweenKey::text, "The value of a string or an enum.");
    list.add("image", &TweenKey::image, "The value of an image.");
}

void Tween::describe(PropertyList<Tween>& list) {
    list.name("Tween", "Takes one property of its node through keys.");
    list.add("property", &Tween::property, "Such as position, radius or material.texture.offset.");
    list.add("keys", &Tween::keys, "In order of time. With none at 0, it starts from the value that it finds.");
    list.add("playback", &Tween::playback, "What happens after the last key.");
    list.add("smooth", &Tween::smooth, "A curve through the keys, with no corners.");
    list.add("speed", &Tween::speed, "Multiplies time; 0 pauses it.", {.at_least = 0});
    list.add("time", &Tween::time, "Seconds since it started; negative while it waits.");
}

}  // namespace dio
