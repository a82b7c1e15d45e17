#include "diorama/scene/navigation.h"

#include "diorama/input/input.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/navigator.h"

namespace dio {
namespace {

/// Meters that one pixel covers at a distance.
double pixel_size(Node node, double distance, Size view) {
    const Lens lens = make_lens(node.is<Camera>() ? node.get<Camera>() : Camera{}, {}, view);
    return 2 * lens.half_size.y * (lens.orthographic ? 1 : distance) / std::max(view.height, 1);
}

void zoom(Node node, const DVec3& center, double factor) {
    if (node.is<Camera>() && make_lens(node.get<Camera>(), {}, {}).orthographic) {
        node.set(&Camera::zoom, static_cast<float>(std::clamp(node.get(&Camera::zoom) / factor, 1e-9, 1e9)));
        return;
    }
    const DVec3 offset = (node.world_position() - center) * factor;
    if (length(offset) > 1e-9 && length(offset) < 1e15) node.set_world_position(center + offset);
}

}  // namespace

void Orbit::update(Node& node, const Tick& tick) {
    const Input& input = tick.input;
    const Node target = node.is<Camera>() ? node.get(&Camera::target) : Node();
    const DVec3 pivot = target ? target.world_position() : center;
    if (const Vec2 drag = input.drag(MouseButton::left) * degrees_per_pixel; drag != Vec2(0))
        node.orbit(pivot, drag.y, -drag.x);
    if (input.wheel().y != 0) zoom(node, pivot, std::pow(double{wheel_factor}, -input.wheel().y));

    const Vec2 pan = input.drag(MouseButton::right) + input.drag(MouseButton::middle);
    if (pan == Vec2(0) || target) return;
    const Vec3 way = decompose(node.parent().world_transform()).rotation * (node.left() * pan.x + node.up() * pan.y);
    const DVec3 shift = DVec3(way) * pixel_size(node, node.distance_to(center), input.view_size());
    node.set_world_position(node.world_position() + shift);
    center += shift;
}

void Orbit::describe(PropertyList<Orbit>& list) {
    list.name("Orbit", "Dragging orbits, the right button pans, and the wheel zooms.");
    list.add("center", &Orbit::center, "The point to orbit, unless the camera has a target.");
    list.add("degrees_per_pixel", &Orbit::degrees_per_pixel, "How far a drag turns.",
             {.at_least = -360, .at_most = 360});
    list.add("wheel_factor", &Orbit::wheel_factor, "Each notch scales the distance by this.", {.above = 0});
}

void Fly::update(Node& node, const Tick& tick) const {
    Navigator{.speed = speed, .walk = walk, .degrees_per_pixel = degrees_per_pixel}.update(node, tick);
}

void Fly::describe(PropertyList<Fly>& list) {
    list.name("Fly", "W, A, S, D, E and Q move, and dragging looks around.");
    list.add("speed", &Fly::speed, "Meters a second.", {.at_least = 0});
    list.add("walk", &Fly::walk, "Looking up or down does not change the height.");
    list.add("degrees_per_pixel", &Fly::degrees_per_pixel, "How far a drag turns.", {.at_least = -360, .at_most = 360});
}

bool Flight::update(Node& node, const Tick& tick) {
    // Each step covers its share of what is left, so a saved flight needs no record of its start.
    const auto eased = [&] { return elapsed >= seconds ? 1 : glm::smoothstep(0.0, double{seconds}, double{elapsed}); };
    const double before = eased();
    elapsed += tick.seconds;
    const double share = before < 1 ? (eased() - before) / (1 - before) : 1;

    const DVec3 position = node.world_position();
    const Quat orientation = node.orientation();
    node.set_world_position(destination);
    node.point_at(look_at);
    node.set_orientation(slerp(orientation, node.orientation(), static_cast<float>(share)));
    node.set_world_position(lerp(position, destination, share));
    return elapsed < seconds;
}

void Flight::describe(PropertyList<Flight>& list) {
    list.name("Flight", "Glides to a place while turning toward another, then detaches itself.");
    list.add("destination", &Flight::destination, "Where it ends, in world space.");
    list.add("look_at", &Flight::look_at, "What it faces at the end.");
    list.add("seconds", &Flight::seconds, "How long it takes.", {.at_least = 0});
    list.add("elapsed", &Flight::elapsed, "How long it has been under way.", {.at_least = 0});
}

}  // namespace dio
