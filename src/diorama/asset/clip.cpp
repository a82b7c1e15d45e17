#include "diorama/asset/clip.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

void check_track(const Track& track) {
    const auto finite = [](float number) { return std::isfinite(number); };
    if (track.times.empty()) fail("it has no keys");
    if (!std::ranges::all_of(track.times, finite) || !std::ranges::all_of(track.values, finite))
        fail("a time or value is not finite");
    if (!std::ranges::is_sorted(track.times)) fail("its keys are not in order of time");
    const bool cubic = track.interpolation == Interpolation::cubic;
    const std::array<std::size_t, 5> widths{3, 4, 3, std::max<std::size_t>(track.width(), 1), 1};
    if (track.values.size() != widths.at(static_cast<std::size_t>(track.kind)) * track.times.size() * (cubic ? 3 : 1))
        fail("{} numbers do not fit its {} keys", track.values.size(), track.times.size());
    if (track.kind != TrackKind::frame) return;
    if (cubic) fail("frames cannot be cubic");
    if (std::ranges::any_of(track.values, [](float frame) { return frame < 0 || frame > 1e7F; }))
        fail("a frame's number is out of range");
}

}  // namespace

void Track::add(float time, const Vec3& value) { add(time, std::array{value.x, value.y, value.z}); }

void Track::add(float time, const Quat& value) { add(time, std::array{value.x, value.y, value.z, value.w}); }

void Track::add(float time, std::span<const float> value) {
    times.push_back(time);
    values.insert(values.end(), value.begin(), value.end());
}

Clip framed_clip(std::string name, std::size_t frames, float rate, bool wraps) {
    const auto count = static_cast<std::uint32_t>(std::max<std::size_t>(frames, 1));
    return {std::move(name), static_cast<float>(count - (wraps ? 0 : 1)) / rate, count, wraps};
}

void add_frames(Clip& clip, std::uint32_t node, std::span<const Transform> frames) {
    const auto add = [&](TrackKind kind, const auto& value_of) {
        const bool still =
            std::ranges::all_of(frames, [&](const Transform& frame) { return value_of(frame) == value_of(frames[0]); });
        Track& track = clip.tracks.emplace_back(Track{node, kind});
        for (std::size_t at = 0; at < (still ? 1 : frames.size()); ++at)
            track.add(static_cast<float>(static_cast<double>(at) * clip.frame_seconds()), value_of(frames[at]));
    };
    if (frames.empty()) return;
    add(TrackKind::position, [](const Transform& frame) { return Vec3(frame.position); });
    add(TrackKind::rotation, [](const Transform& frame) { return frame.rotation; });
    if (std::ranges::any_of(frames, [](const Transform& frame) { return frame.scale != Vec3(1); }))
        add(TrackKind::scale, [](const Transform& frame) { return frame.scale; });
}

void add_frames(Clip& clip, std::uint32_t node, std::size_t first_target) {
    Track& track = clip.tracks.emplace_back(Track{node, TrackKind::frame});
    for (std::uint32_t at = 0; at < clip.frames; ++at)
        track.add(static_cast<float>(at * clip.frame_seconds()), std::array{static_cast<float>(first_target + at)});
}

Result<> validate(const Clip& clip) {
    return attempt([&] {
        if (!(clip.seconds >= 0 && clip.seconds <= 1e9F))
            fail("clip {}: it must last from 0 to 1e9 seconds, not {}", in_quotes(clip.name), clip.seconds);
        for (const Track& track : clip.tracks) {
            at_place(
                [&] { return fmt::format("clip {}: track {}", in_quotes(clip.name), &track - clip.tracks.data()); },
                [&] { check_track(track); });
        }
    });
}

}  // namespace dio
