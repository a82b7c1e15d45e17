#pragma once

#include <cstdint>

namespace dio {

/// A key by its place on the keyboard, named for what a US layout prints there. So W, A, S and D
/// are the same four keys in every layout and letter case. The values are USB HID usages.
enum class Key : std::uint8_t {
    unknown = 0,
    // clang-format off
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, forward_delete, end, page_down,
    right, left, down, up,
    num_lock, pad_divide, pad_multiply, pad_minus, pad_plus, pad_enter,
    pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9, pad0, pad_period,
    left_control = 224, left_shift, left_alt, left_super, right_control, right_shift, right_alt, right_super,
    // clang-format on
};

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

}  // namespace dio
