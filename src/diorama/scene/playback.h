#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace dio {

/// What an animation does at its end.
enum class Playback : std::uint8_t { once, loop, ping_pong };
constexpr auto enum_names(Playback /*tag*/) { return std::to_array<std::string_view>({"once", "loop", "ping_pong"}); }

/// A time brought into one round of an animation that lasts `length`; for ping_pong, there and back.
[[nodiscard]] inline double kept_time(Playback playback, double time, double length) {
    if (!(length > 0)) return 0;
    if (playback == Playback::once) return time < 0 ? 0 : (time > length ? length : time);
    const double period = playback == Playback::ping_pong ? 2 * length : length;
    if (time >= 0 && time < period) return time;
    const double rest = std::fmod(time, period);
    return rest < 0 ? rest + period : rest;
}

/// The point of the animation, from 0 to `length`, that shows at that time.
[[nodiscard]] inline double shown_time(Playback playback, double time, double length) {
    time = kept_time(playback, time, length);
    return time > length ? 2 * length - time : time;
}

}  // namespace dio
