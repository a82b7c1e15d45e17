#pragma once

#include "diorama/formats/game_meshes.h"

/// The animation.cfg of Quake 3 and its heirs, which names ranges of frames.
namespace dio {

inline constexpr std::string_view animation_list_name = "animation.cfg";

/// Whether it has rows of four numbers.
[[nodiscard]] bool is_animation_list(const Source& source);

/// The ranges of LEGS_ clips count the frames of the legs' own file. If only the end of a clip loops, that part
/// follows it as NAME_LOOP.
[[nodiscard]] std::vector<FrameRange> read_animation_list(const Source& source);

}  // namespace dio
