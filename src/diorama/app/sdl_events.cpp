#include "diorama/app/sdl_events.h"

namespace dio {

Uint32 window_id_of(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: return event.key.windowID;
        case SDL_TEXTINPUT: return event.text.windowID;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: return event.button.windowID;
        case SDL_MOUSEMOTION: return event.motion.windowID;
        case SDL_MOUSEWHEEL: return event.wheel.windowID;
        case SDL_DROPFILE: return event.drop.windowID;
        case SDL_WINDOWEVENT: return event.window.windowID;
        default: return 0;
    }
}

std::optional<InputEvent> to_input_event(const SDL_Event& event, float pixel_density) {
    const auto center_of = [&](int x, int y) { return (Vec2(x, y) + 0.5F) * pixel_density; };
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: {
            // SDL's scancodes are USB HID usages too.
            const SDL_Scancode code = event.key.keysym.scancode;
            return KeyEvent{code <= SDL_SCANCODE_RGUI ? static_cast<Key>(code) : Key::unknown,
                            event.type == SDL_KEYDOWN, event.key.repeat != 0};
        }
        case SDL_TEXTINPUT: return TextEvent{static_cast<const char*>(event.text.text)};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button > SDL_BUTTON_X2) return std::nullopt;
            return ButtonEvent{static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                               event.type == SDL_MOUSEBUTTONDOWN, center_of(event.button.x, event.button.y)};
        case SDL_MOUSEMOTION:
            return MoveEvent{center_of(event.motion.x, event.motion.y),
                             Vec2(event.motion.xrel, event.motion.yrel) * pixel_density};
        case SDL_MOUSEWHEEL: return WheelEvent{{event.wheel.preciseX, event.wheel.preciseY}};
        case SDL_DROPFILE: return DropEvent{event.drop.file};
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) return FocusEvent{true};
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return FocusEvent{false};
            return std::nullopt;
        default: return std::nullopt;
    }
}

}  // namespace dio
