#include "diorama/asset/sampling.h"

#include <algorithm>

namespace dio {
namespace {

/// The keys on either side of a moment.
struct KeyPair {
    std::size_t before;
    std::size_t after;
    float share = 0;
    float seconds = 0;  ///< Between them.
};

KeyPair keys_around(const Track& track, Moment moment) {
    const std::vector<float>& times = track.times;
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, moment.seconds) - times.begin());
    if (next == 0) return {0, 0};
    const std::size_t before = next - 1;
    const bool last = next == times.size();
    const float seconds = (last ? moment.wraps_at : times[next]) - times[before];
    if (seconds <= 0 || track.interpolation == Interpolation::step) return {before, before};
    return {before, last ? 0 : next, std::min((moment.seconds - times[before]) / seconds, 1.0F), seconds};
}

/// `value(index)` reads one of the track's values.
template <class Read>
auto interpolate(const Track& track, const KeyPair& keys, const Read& value) {
    const float t = keys.share;
    if (track.interpolation != Interpolation::cubic) return value(keys.before) * (1 - t) + value(keys.after) * t;
    const float arrived = t * t * (3 - 2 * t);
    return value(3 * keys.before + 1) * (1 - arrived) + value(3 * keys.after + 1) * arrived +
           (value(3 * keys.before + 2) * (1 - t) - value(3 * keys.after) * t) * (keys.seconds * t * (1 - t));
}

void add_weight(std::vector<TargetWeight>& weights, std::size_t earlier, std::uint32_t target, float weight) {
    if (weight == 0) return;
    for (TargetWeight& known : std::span(weights).first(earlier)) {
        if (known.target != target) continue;
        known.weight += weight;
        return;
    }
    weights.push_back({target, weight});
}

void fade_weights(std::vector<TargetWeight>& weights, float share) {
    if (share == 1) weights.clear();
    for (TargetWeight& entry : weights) entry.weight *= 1 - share;
}

}  // namespace

Quat blend_rotations(const Quat& from, const Quat& to, float share) {
    if (share == 0 || share == 1) return share == 0 ? from : to;
    return normalize(glm::slerp(from, to, share));
}

Vec3 vector_at(const Track& track, Moment moment) {
    return interpolate(track, keys_around(track, moment), [&](std::size_t at) {
        return Vec3(track.values[3 * at], track.values[3 * at + 1], track.values[3 * at + 2]);
    });
}

Quat rotation_at(const Track& track, Moment moment) {
    const auto numbers = [&](std::size_t at) {
        return Vec4(track.values[4 * at], track.values[4 * at + 1], track.values[4 * at + 2], track.values[4 * at + 3]);
    };
    const auto unit = [](const Vec4& xyzw) {
        const Vec4 scaled = normalize_or(xyzw, {0, 0, 0, 1});
        return Quat(scaled.w, scaled.x, scaled.y, scaled.z);
    };
    const KeyPair keys = keys_around(track, moment);
    if (track.interpolation == Interpolation::cubic) return unit(interpolate(track, keys, numbers));
    return blend_rotations(unit(numbers(keys.before)), unit(numbers(keys.after)), keys.share);
}

void add_weights_at(const Track& track, Moment moment, float share, std::vector<TargetWeight>& weights) {
    const KeyPair keys = keys_around(track, moment);
    if (track.kind == TrackKind::frame) {
        for (const auto& [key, part] : {std::pair{keys.before, 1 - keys.share}, {keys.after, keys.share}})
            add_weight(weights, weights.size(), static_cast<std::uint32_t>(track.values[key]), share * part);
        return;
    }
    const std::size_t width = track.width();
    const std::size_t earlier = weights.size();
    for (std::uint32_t target = 0; target < width; ++target) {
        const float weight =
            interpolate(track, keys, [&](std::size_t at) { return track.values[at * width + target]; });
        add_weight(weights, earlier, target, share * weight);
    }
}

void apply_clip(const Clip& clip, Moment moment, float share, std::span<const float> mask, LocalPose& pose) {
    for (const Track& track : clip.tracks) {
        const float part = mask.empty() ? share : share * mask[track.node];
        const bool shapes = track.kind == TrackKind::weights || track.kind == TrackKind::frame;
        if (part == 0 || (shapes ? pose.weights.empty() : pose.transforms.empty())) continue;
        if (shapes) {
            fade_weights(pose.weights[track.node], part);
            add_weights_at(track, moment, part, pose.weights[track.node]);
            continue;
        }
        auto& [position, rotation, scale] = pose.transforms[track.node];
        if (track.kind == TrackKind::position) position = mix(position, DVec3(vector_at(track, moment)), double{part});
        if (track.kind == TrackKind::rotation) rotation = blend_rotations(rotation, rotation_at(track, moment), part);
        if (track.kind == TrackKind::scale) scale = mix(scale, vector_at(track, moment), part);
    }
}

void blend_poses(const LocalPose& other, float share, LocalPose& pose) {
    for (std::size_t node = 0; node < pose.transforms.size(); ++node) {
        Transform& own = pose.transforms[node];
        const Transform& goal = other.transforms[node];
        if (own == goal) continue;
        own = {mix(own.position, goal.position, double{share}), blend_rotations(own.rotation, goal.rotation, share),
               mix(own.scale, goal.scale, share)};
    }
    for (std::size_t node = 0; node < pose.weights.size(); ++node) {
        std::vector<TargetWeight>& weights = pose.weights[node];
        fade_weights(weights, share);
        const std::size_t earlier = weights.size();
        for (const auto& [target, weight] : other.weights[node]) add_weight(weights, earlier, target, weight * share);
    }
}

}  // namespace dio
