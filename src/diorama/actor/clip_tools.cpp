#include "diorama/actor/clip_tools.h"

#include <algorithm>

#include "diorama/asset/sampling.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

/// The track, which has a key for each of these, with more keys that follow their curves.
Track eased(const Track& track, std::span<const PoseKey> keys) {
    Track made{track.node, track.kind};
    for (std::size_t key = 0; key < keys.size(); ++key) {
        Track span{track.node, track.kind, Interpolation::linear, {0, 1}};
        const std::size_t before = key == 0 ? 0 : key - 1;
        for (const std::size_t at : {before, key}) {
            const auto value = std::span(track.values).subspan(at * track.width(), track.width());
            span.values.insert(span.values.end(), value.begin(), value.end());
        }
        const int steps = key == 0 || keys[key].ease == Ease::linear ? 1 : 32;
        for (int step = 1; step <= steps; ++step) {
            const double along = static_cast<double>(step) / steps;
            const auto time = static_cast<float>(std::lerp(keys[before].time, keys[key].time, along));
            const auto share = static_cast<float>(ease(keys[key].ease, along));
            if (track.kind == TrackKind::rotation) {
                made.add(time, blend_rotations(rotation_at(span, {0}), rotation_at(span, {1}), share));
            } else {
                made.add(time, mix(vector_at(span, {0}), vector_at(span, {1}), share));
            }
        }
    }
    return made;
}

}  // namespace

Clip to_clip(const KeyedClip& keyed, const Skeleton& skeleton) {
    if (keyed.name.empty() || keyed.keys.empty()) fail("it needs a name and at least one key");
    if (!std::ranges::is_sorted(keyed.keys, {}, &PoseKey::time)) fail("its keys are not in order of time");
    Clip clip{keyed.name, static_cast<float>(keyed.keys.back().time), static_cast<std::uint32_t>(keyed.keys.size())};
    for (const std::string& bone : keyed.bones) clip.tracks.push_back({skeleton.bone(bone), TrackKind::rotation});
    for (const std::uint32_t node : keyed.bones.empty() ? skeleton.bones() : std::span<const std::uint32_t>())
        clip.tracks.push_back({node, TrackKind::rotation});
    std::size_t moving = 0;
    for (const auto& [time, angles, offsets, curve] : keyed.keys) {
        if (angles.size() != clip.tracks.size())
            fail("the key at {:g} seconds has {} angles for {} bones", time, angles.size(), clip.tracks.size());
        if (offsets.size() > angles.size())
            fail("the key at {:g} seconds has {} offsets for {} bones", time, offsets.size(), angles.size());
        moving = std::max(moving, offsets.size());
        for (std::size_t at = 0; at < angles.size(); ++at) {
            Track& track = clip.tracks[at];
            track.add(static_cast<float>(time), skeleton.turned(track.node, rotation_from_angles(angles[at])));
        }
    }
    for (std::size_t at = 0; at < moving; ++at) {
        Track track{clip.tracks[at].node, TrackKind::position};
        for (const auto& [time, angles, offsets, curve] : keyed.keys) {
            const Vec3 offset = at < offsets.size() ? offsets[at] : Vec3(0);
            track.add(static_cast<float>(time), Vec3(skeleton.moved(track.node, offset)));
        }
        clip.tracks.push_back(std::move(track));
    }
    for (Track& track : clip.tracks) track = eased(track, keyed.keys);
    return clip;
}

Clip without_travel(Clip clip, const ModelData& model, const Skeleton& skeleton) {
    std::vector<Track*> movers(model.nodes.size());
    for (Track& track : clip.tracks) {
        if (track.kind == TrackKind::position && track.times.back() > track.times.front()) movers[track.node] = &track;
    }
    // Only the topmost node that travels is held back; those below it move as they did against it.
    std::vector<bool> held(model.nodes.size());
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        held[node] = model.nodes[node].parent != no_index && held[model.nodes[node].parent];
        if (held[node] || movers[node] == nullptr) continue;
        Track& track = *movers[node];
        const float start = track.times.front();
        const Mat3 frame = skeleton.frame(node).basis;
        const Vec3 travel =
            frame * (vector_at(track, {track.times.back()}) - vector_at(track, {start})) * Vec3(1, 0, 1);
        const Vec3 velocity = inverse(frame) * travel / (track.times.back() - start);
        if (velocity == Vec3(0) || !is_finite(velocity)) continue;
        held[node] = true;
        for_each_value(track, [&](std::span<float> value, float time, bool is_slope) {
            for (int axis = 0; axis < 3; ++axis) value[axis] -= velocity[axis] * (is_slope ? 1 : time - start);
        });
    }
    return clip;
}

}  // namespace dio
