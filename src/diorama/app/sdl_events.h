#pragma once

#include <SDL.h>

#include <optional>

#include "diorama/input/input.h"

namespace dio {

/// The id of the SDL window that an event is for; 0 for none.
[[nodiscard]] Uint32 window_id_of(const SDL_Event& event);

/// Nothing for an event that is no input. Positions are multiplied by `pixel_density`.
[[nodiscard]] std::optional<InputEvent> to_input_event(const SDL_Event& event, float pixel_density);

}  // namespace dio
