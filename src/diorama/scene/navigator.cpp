#include "diorama/scene/navigator.h"

#include "diorama/input/input.h"
#include "diorama/scene/surface_height.h"

namespace dio {
namespace {

/// Where a node faces, as a direction on the level and an angle above it.
struct Bearing {
    Vec3 up;
    Vec3 level{0};
    float pitch = 0;  ///< Degrees; beyond 90 it is upside down.

    Bearing(Node node, const Vec3& vertical, bool may_loop) : up(normalize_or(vertical, {0, 1, 0})) {
        const Vec3 ahead = node.direction();
        const float rise = dot(ahead, up);
        const float side = may_loop && dot(node.up(), up) < 0 ? -1 : 1;
        level = normalize_or(std::abs(rise) < 0.999F ? (ahead - up * rise) * side : cross(node.left(), up), node.up());
        pitch = degrees(std::atan2(rise, dot(ahead, level)));
    }
};

bool may_loop(const Navigator& navigator) { return navigator.min_pitch < -90 || navigator.max_pitch > 90; }

void keep_on_ground(const Navigator& navigator, Node node) {
    if (!navigator.ground) return;
    DVec3 place = node.world_position();
    // What is overhead, such as a bridge, counts only if there is nothing to stand on below it.
    std::optional<double> height = height_at(navigator.ground, place.x, place.z, place.y + 0.5);
    if (!height) height = height_at(navigator.ground, place.x, place.z);
    if (!height) return;
    const double lowest = *height + navigator.clearance;
    if (std::abs(place.y - lowest) < 1e-6 || (!navigator.walk && place.y > lowest)) return;
    place.y = lowest;
    node.set_world_position(place);
}

}  // namespace

void Navigator::move(Node node, double forward, double left, double lift) const {
    const Bearing bearing(node, up, may_loop(*this));
    const Vec3 ahead = walk ? bearing.level * (std::abs(bearing.pitch) > 90.5F ? -1.0F : 1.0F) : node.direction();
    const DVec3 way =
        DVec3(ahead) * forward + DVec3(cross(bearing.up, bearing.level)) * left + DVec3(bearing.up) * lift;
    if (way != DVec3(0)) node.translate(way);
    keep_on_ground(*this, node);
}

void Navigator::turn(Node node, float left, float pitch) const {
    const Bearing bearing(node, up, may_loop(*this));
    const Vec3 level = rotate(bearing.level, bearing.up, flip_steering && std::abs(bearing.pitch) > 90 ? -left : left);
    const float wanted = bearing.pitch + pitch;
    const float angle =
        radians(max_pitch - min_pitch >= 360 ? wanted : std::min(std::max(wanted, min_pitch), max_pitch));
    const Vec3 ahead = level * std::cos(angle) + bearing.up * std::sin(angle);
    node.set_orientation(rotation_toward(node.type().faces_negative_z ? -ahead : ahead,
                                         bearing.up * std::cos(angle) - level * std::sin(angle)));
}

void Navigator::update(Node& node, const Tick& tick) {
    const Input& input = tick.input;
    const float share = smoothing > 0 ? 1 - std::exp(-tick.seconds / smoothing) : 1;
    if (mouse != MouseLook::off) {
        const Vec2 pixels = mouse == MouseLook::always ? input.pointer_movement()
                                                       : input.drag(MouseButton::left) + input.drag(MouseButton::right);
        to_turn -= pixels * Vec2(1, invert_mouse ? -1 : 1) * degrees_per_pixel;
    }
    if (length(to_turn) > 1e-4F) {
        turn(node, to_turn.x * share, to_turn.y * share);
        to_turn *= 1 - share;
    }

    const Vec3 held(input.axis(Key::s, Key::w) + input.axis(Key::down, Key::up),
                    input.axis(Key::d, Key::a) + input.axis(Key::right, Key::left),
                    input.axis(Key::q, Key::e) + input.axis(Key::z, Key::x));
    const Vec3 wanted = normalize_or(keys ? held : Vec3(0), Vec3(0)) * speed * (input.shift() ? hurry : 1);
    // The integral of the velocity as it closes in, so that the path does not depend on the steps.
    const DVec3 way = DVec3(wanted) * double{tick.seconds} + DVec3(velocity - wanted) * double{smoothing * share};
    velocity = distance(velocity, wanted) > 1e-4F ? glm::mix(velocity, wanted, share) : wanted;
    move(node, way.x, way.y, way.z);
}

void Navigator::describe(PropertyList<Navigator>& list) {
    constexpr Range angles{.at_least = -180, .at_most = 180};
    constexpr Range moderate{.at_least = -1e18, .at_most = 1e18};
    list.name("Navigator", "Walks or flies a node by keys and mouse, and keeps it on the ground.");
    list.add("speed", &Navigator::speed, "Meters a second.", {.at_least = 0, .at_most = 1e12});
    list.add("hurry", &Navigator::hurry, "Multiplies the speed while Shift is held.", {.at_least = 0, .at_most = 1e6});
    list.add("walk", &Navigator::walk, "It moves on the level, wherever it looks.");
    list.add("up", &Navigator::up, "What it turns about and rises along.");
    list.add("min_pitch", &Navigator::min_pitch, "The lowest that it looks, in degrees.", angles);
    list.add("max_pitch", &Navigator::max_pitch, "The highest that it looks, in degrees.", angles);
    list.add("flip_steering", &Navigator::flip_steering, "Turns the other way while it is upside down.");
    list.add("keys", &Navigator::keys, "W, A, S, D, the arrows, E, Q, X and Z move it.");
    list.add("mouse", &Navigator::mouse, "When the mouse looks around.");
    list.add("degrees_per_pixel", &Navigator::degrees_per_pixel, "How far the mouse turns it.",
             {.at_least = -360, .at_most = 360});
    list.add("invert_mouse", &Navigator::invert_mouse, "Pushing the mouse away looks down.");
    list.add("smoothing", &Navigator::smoothing, "Seconds by which it eases in and out.",
             {.at_least = 0, .at_most = 60});
    list.add("ground", &Navigator::ground, "The node that it stays above.");
    list.add("clearance", &Navigator::clearance, "Meters above the ground.", {.at_least = 0, .at_most = 1e9});
    list.add("velocity", &Navigator::velocity, "Meters a second forward, left and up.", moderate);
    list.add("to_turn", &Navigator::to_turn, "Degrees that it has yet to turn left and up.", moderate);
}

}  // namespace dio
