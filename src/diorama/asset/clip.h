#pragma once

#include <span>
#include <string>
#include <vector>

#include "diorama/core/result.h"
#include "diorama/core/transform.h"

namespace dio {

/// What a track moves, and what each of its keys holds.
enum class TrackKind : std::uint8_t {
    position,  ///< X, Y, Z.
    rotation,  ///< A quaternion's X, Y, Z, W.
    scale,     ///< X, Y, Z.
    weights,   ///< One for each morph target.
    frame,     ///< The number of the one morph target that shows. Between keys, the two blend.
};

enum class Interpolation : std::uint8_t {
    step,
    linear,  ///< Spherical for rotations.
    cubic,   ///< Each key holds three values: the slope before it, itself, and the slope after it.
};

/// The keys of one part of one node's transform, which they replace.
struct Track {
    std::uint32_t node = 0;
    TrackKind kind = TrackKind::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{};  ///< Seconds, in order; at least one.
    std::vector<float> values{};

    /// Numbers in one value.
    [[nodiscard]] std::size_t width() const {
        return values.size() / (times.size() * (interpolation == Interpolation::cubic ? 3 : 1));
    }
    /// Each appends a key to a track that is not cubic.
    void add(float time, const Vec3& value);
    void add(float time, const Quat& value);
    void add(float time, std::span<const float> value);

    bool operator==(const Track&) const = default;
};

/// One movement of a model's nodes.
struct Clip {
    std::string name{};
    float seconds = 0;
    std::uint32_t frames = 1;  ///< As its file counts them; else the keys of its longest track.
    /// In a loop, the last frame lasts as long as the others and leads back to the first, as in Quake's
    /// models. Otherwise the last frame stands at `seconds`.
    bool wraps = false;
    std::vector<Track> tracks{};

    /// The time from one frame to the next.
    [[nodiscard]] double frame_seconds() const {
        return seconds / std::max(static_cast<double>(frames) - (wraps ? 0 : 1), 1.0);
    }

    bool operator==(const Clip&) const = default;
};

/// A clip without tracks, of `frames` at `rate` a second.
[[nodiscard]] Clip framed_clip(std::string name, std::size_t frames, float rate, bool wraps);
/// Adds the tracks that take a node through one transform for each frame. What never changes gets one key.
void add_frames(Clip& clip, std::uint32_t node, std::span<const Transform> frames);
/// Adds the track that shows a node's morph targets in turn, one for each frame, from `first_target` on.
void add_frames(Clip& clip, std::uint32_t node, std::size_t first_target);

/// Fails on a time or value that is not finite, keys out of order, or a wrong count of values.
[[nodiscard]] Result<> validate(const Clip& clip);

}  // namespace dio
