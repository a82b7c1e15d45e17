#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dio {

/// What an animation does at its end.
enum class Playback : std::uint8_t { once, loop, ping_pong };
constexpr auto enum_names(Playback /*tag*/) { return std::to_array<std::string_view>({"once", "loop", "ping_pong"}); }

}  // namespace dio
