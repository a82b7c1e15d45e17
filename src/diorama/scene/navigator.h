#pragma once

#include "diorama/scene/node.h"

namespace dio {

enum class MouseLook : std::uint8_t {
    off,
    drag,    ///< With the left or right button down.
    always,  ///< For use with Window::capture_cursor(), which hides the cursor.
};
constexpr auto enum_names(MouseLook /*tag*/) { return std::to_array<std::string_view>({"off", "drag", "always"}); }

/// Walks or flies any node. W, A, S and D or the arrows move, E or X rises, Q or Z sinks, Shift hurries, and the mouse
/// looks around. move() and turn() steer it from code, attached or not.
struct Navigator {
    float speed = 5;    ///< Meters a second.
    float hurry = 4;    ///< Multiplies that while Shift is held.
    bool walk = false;  ///< It moves on the level, wherever it looks.
    Vec3 up{0, 1, 0};   ///< What it turns about and rises along, in its parent's space.
    /// Degrees above the level, -180 to 180. With those two it loops freely.
    float min_pitch = -89;
    float max_pitch = 89;
    bool flip_steering = false;  ///< Upside down, a turn to the left still goes to the left of the picture.
    bool keys = true;
    MouseLook mouse = MouseLook::drag;
    float degrees_per_pixel = 0.2F;
    bool invert_mouse = false;  ///< Pushing it away looks down.
    float smoothing = 0;        ///< Seconds in which moving and looking cover 63% of a change.
    /// A terrain, or any node with triangles. A walker stays `clearance` above it, and a flier at least that.
    Node ground{};
    float clearance = 1.7F;

    Vec3 velocity{0};  ///< What smoothing carries over: meters a second forward, left and up,
    Vec2 to_turn{0};   ///< and degrees left and up.

    void move(Node node, double forward, double left = 0, double lift = 0) const;
    /// In degrees. It leaves the node with no roll about its direction.
    void turn(Node node, float left, float pitch = 0) const;
    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<Navigator>& list);
};

}  // namespace dio
