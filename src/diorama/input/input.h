#pragma once

#include <array>
#include <bitset>
#include <filesystem>
#include <string>
#include <variant>

#include "diorama/core/math.h"
#include "diorama/input/keys.h"

namespace dio {

struct KeyEvent {
    Key key = Key::unknown;
    bool pressed = true;    ///< False for a release.
    bool repeated = false;  ///< Sent again because the key is held.
};

/// What was typed, in UTF-8, after the layout, dead keys and input method have had their say.
struct TextEvent {
    std::string text{};
};

/// Positions are in the view's pixels, from its top left corner.
struct ButtonEvent {
    MouseButton button = MouseButton::left;
    bool pressed = true;
    Vec2 position{0};
};

struct MoveEvent {
    Vec2 position{0};
    Vec2 movement{0};  ///< Goes on while the cursor is captured.
};

struct WheelEvent {
    Vec2 notches{0};  ///< Y is positive away from the user.
};

struct FocusEvent {
    bool focused = true;
};

struct ResizeEvent {
    Size size{};
};

/// A file was dropped on the window.
struct DropEvent {
    std::filesystem::path file{};
};

using InputEvent =
    std::variant<KeyEvent, TextEvent, ButtonEvent, MoveEvent, WheelEvent, FocusEvent, ResizeEvent, DropEvent>;

/// The state of keyboard and mouse: what is held now, and what happened since the last update.
class Input {
public:
    [[nodiscard]] bool held(Key key) const { return keys_.held[index(key)]; }
    [[nodiscard]] bool pressed(Key key) const { return keys_.pressed[index(key)]; }
    [[nodiscard]] bool released(Key key) const { return keys_.released[index(key)]; }
    [[nodiscard]] bool held(MouseButton button) const { return buttons_.held[index(button)]; }
    [[nodiscard]] bool pressed(MouseButton button) const { return buttons_.pressed[index(button)]; }
    [[nodiscard]] bool released(MouseButton button) const { return buttons_.released[index(button)]; }
    [[nodiscard]] bool shift() const { return held(Key::left_shift) || held(Key::right_shift); }
    [[nodiscard]] bool control() const { return held(Key::left_control) || held(Key::right_control); }
    /// 1 while `positive` is held, -1 while `negative` is, and 0 for both or neither.
    [[nodiscard]] float axis(Key negative, Key positive) const {
        return static_cast<float>(held(positive)) - static_cast<float>(held(negative));
    }

    /// Of the view that the pointer moves over.
    [[nodiscard]] Size view_size() const { return view_size_; }
    [[nodiscard]] Vec2 pointer() const { return pointer_; }
    [[nodiscard]] Vec2 pointer_movement() const { return movement_; }
    /// The part of the movement that was made with a button down.
    [[nodiscard]] Vec2 drag(MouseButton button) const { return drags_.at(index(button)); }
    [[nodiscard]] Vec2 wheel() const { return wheel_; }
    [[nodiscard]] const std::string& text() const { return text_; }

    /// A window calls this; so may a test, or a program with a window system of its own.
    /// Losing the focus releases all that is held.
    void handle(const InputEvent& event);
    /// Forgets what happened, and keeps what is held.
    void end_update();

private:
    struct Switches {
        std::bitset<256> held;
        std::bitset<256> pressed;
        std::bitset<256> released;

        void set(std::size_t which, bool down);
    };

    template <class Enum>
    static std::size_t index(Enum value) {
        return static_cast<std::size_t>(value);
    }

    Switches keys_;
    Switches buttons_;
    Size view_size_{1280, 720};
    Vec2 pointer_{0};
    Vec2 movement_{0};
    std::array<Vec2, 5> drags_{};
    Vec2 wheel_{0};
    std::string text_;
};

}  // namespace dio
