#include "diorama/formats/studio_3ds_keyframer.h"

#include <algorithm>

#include "diorama/formats/game_files.h"

namespace dio::studio {
namespace {

constexpr std::int32_t most_frames = 10'000'000;

Quat turn_by(const Vec3& change) { return glm::angleAxis(length(change), normalize_or(change, {1, 0, 0})); }

/// Speeds up evenly over the first share of the way, and slows down over the last.
float eased(float along, float start, float end) {
    const float both = std::max(start + end, 1.0F);
    start /= both;
    end /= both;
    const float speed = 2 / (2 - start - end);
    if (along < start) return speed * along * along / (2 * start);
    if (along > 1 - end) return 1 - speed * (1 - along) * (1 - along) / (2 * end);
    return speed * (along - start / 2);
}

Curve::Key read_key(BinaryReader& contents) {
    Curve::Key key{.frame = std::clamp(contents.read<std::int32_t>(), -most_frames, most_frames)};
    unsigned present = contents.read<std::uint16_t>();
    for (float* setting : {&key.tension, &key.continuity, &key.bias, &key.ease_to, &key.ease_from}) {
        const float value = (present & 1U) != 0 ? contents.read<float>() : 0;
        *setting = std::abs(value) <= 1 ? value : 0;
        present >>= 1U;
    }
    return key;
}

}  // namespace

Curve::Curve(Id track, BinaryReader contents) : turns_(track == Id::rotation_track) {
    contents.take(10);
    Key last;
    for (auto left = contents.read<std::uint32_t>(); left > 0; --left) {
        Key key = read_key(contents);
        if (track == Id::morph_track) {
            key.object = old_name(contents.zero_ended_text());
        } else if (turns_) {
            // Each key turns on from the last, clockwise.
            const auto angle = contents.read<float>();
            key.change = -angle * normalize_or(contents.read<Vec3>(), Vec3(0));
            key.turn = normalize(turn_by(key.change) * last.turn);
        } else {
            key.value = track == Id::roll_track ? Vec3(contents.read<float>(), 0, 0) : contents.read<Vec3>();
            key.change = key.value - last.value;
        }
        if (!std::isfinite(length(key.change))) contents.fail_here("a key is not finite");
        last = key;
        if (keys_.empty() || key.frame > keys_.back().frame) keys_.push_back(std::move(key));
    }
}

Vec3 Curve::slope(std::size_t at, bool leaving) const {
    const Key& key = keys_[at];
    if (at == 0 || at + 1 == keys_.size()) return (1 - key.tension) * keys_[std::max<std::size_t>(at, 1)].change;
    const Key& next = keys_[at + 1];
    const float corner = leaving ? key.continuity : -key.continuity;
    const auto before = static_cast<float>(key.frame - keys_[at - 1].frame);
    const auto after = static_cast<float>(next.frame - key.frame);
    // Keeps the speed unbroken where the keys are unevenly spaced.
    const float spacing = glm::mix((leaving ? after : before) / (before + after), 0.5F, std::abs(corner));
    return (1 - key.tension) * spacing *
           ((1 + corner) * (1 + key.bias) * key.change + (1 - corner) * (1 - key.bias) * next.change);
}

std::pair<const Curve::Key&, Vec3> Curve::locate(double frame) const {
    const auto next =
        std::ranges::upper_bound(keys_, frame, {}, [](const Key& key) { return static_cast<double>(key.frame); });
    if (next == keys_.begin()) return {keys_.front(), Vec3(0)};
    if (next == keys_.end()) return {keys_.back(), Vec3(0)};
    const auto at = static_cast<std::size_t>(next - keys_.begin() - 1);
    const Key& key = keys_[at];
    const float t = eased(static_cast<float>((frame - key.frame) / (next->frame - key.frame)), std::abs(key.ease_from),
                          std::abs(next->ease_to));
    return {key,
            t * t * (3 - 2 * t) * next->change + t * (1 - t) * ((1 - t) * slope(at, true) - t * slope(at + 1, false))};
}

Vec3 Curve::value_at(double frame, const Vec3& otherwise) const {
    if (keys_.empty()) return otherwise;
    const auto [key, change] = locate(frame);
    return key.value + change;
}

Quat Curve::turn_at(double frame) const {
    if (keys_.empty()) return no_rotation;
    const auto [key, change] = locate(frame);
    return turn_by(change) * key.turn;
}

std::vector<double> Curve::samples(UnpackedCount& unpacked) const {
    std::vector<double> frames;
    for (std::size_t at = 1; at < keys_.size(); ++at) {
        const std::int32_t gap = keys_[at].frame - keys_[at - 1].frame;
        // Two radians at most in a step, even where easing doubles the speed, since a slerp takes the short way.
        const int steps =
            std::max(std::min(gap, 32), turns_ ? static_cast<int>(std::min(length(keys_[at].change), 1e4F)) + 1 : 1);
        unpacked.add(steps);
        for (int step = 0; step < steps; ++step)
            frames.push_back(keys_[at - 1].frame + static_cast<double>(gap) * step / steps);
    }
    if (!keys_.empty()) frames.push_back(keys_.back().frame);
    return frames;
}

Keyframer read_keyframer(const BinaryReader& chunks) {
    constexpr std::uint16_t no_parent = 0xFFFF;
    Keyframer keyframer;
    std::map<std::int64_t, std::int64_t> places;
    for_each_chunk(chunks, [&](Id kind, BinaryReader body) {
        if (kind == Id::segment)
            keyframer.last_frame = std::clamp(body.read<std::array<std::int32_t, 2>>()[1], 0, most_frames);
        if (kind < Id::ambient_node || kind > Id::spot_node) return;
        KeyedNode node{.kind = kind, .parent = no_parent};
        std::int64_t number = std::ssize(keyframer.nodes);
        for_each_chunk(body, [&](Id id, BinaryReader contents) {
            if (id == Id::node_id) number = contents.read<std::uint16_t>();
            if (id == Id::node_header) {
                node.object = old_name(contents.zero_ended_text());
                node.parent = contents.read<std::array<std::uint16_t, 3>>()[2];
            }
            if (id == Id::instance_name) node.instance = old_name(contents.padded_text(contents.left()));
            if (id == Id::pivot) node.pivot = contents.read<Vec3>();
            if (id == Id::position_track) node.position = Curve(id, contents);
            if (id == Id::rotation_track) node.rotation = Curve(id, contents);
            if (id == Id::scale_track) node.scale = Curve(id, contents);
            if (id == Id::roll_track) node.roll = Curve(id, contents);
            if (id == Id::morph_track) node.morph = Curve(id, contents);
        });
        if (number != no_parent) places.emplace(number, std::ssize(keyframer.nodes));
        keyframer.nodes.push_back(std::move(node));
    });
    for (std::int64_t at = 0; KeyedNode & node : keyframer.nodes) {
        const auto parent = places.find(node.parent);
        node.parent = parent == places.end() || parent->second == at ? -1 : parent->second;
        ++at;
    }
    return keyframer;
}

}  // namespace dio::studio
