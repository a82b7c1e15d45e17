#pragma once

#include "diorama/actor/actor.h"
#include "diorama/actor/skeleton.h"

namespace dio {

/// Throws on an unknown bone, keys out of order, or a wrong count of angles.
[[nodiscard]] Clip to_clip(const KeyedClip& keyed, const Skeleton& skeleton);

/// The clip less the steady, level travel from its first key to its last. Sway and height stay.
[[nodiscard]] Clip without_travel(Clip clip, const ModelData& model, const Skeleton& skeleton);

/// Calls `change(value, time, is_slope)` for each value of a track, as a span of its numbers.
template <class Change>
void for_each_value(Track& track, const Change& change) {
    const std::size_t width = track.width();
    const std::size_t each = track.interpolation == Interpolation::cubic ? 3 : 1;
    for (std::size_t at = 0; at < each * track.times.size(); ++at)
        change(std::span(track.values).subspan(at * width, width), track.times[at / each], each == 3 && at % 3 != 1);
}

}  // namespace dio
