#include "diorama/core/fail.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

template <class T>
[[noreturn, gnu::cold]] void fail_infinite(std::string_view property, const T& vector) {
    fail("Node.{}: must be finite, not {}", property, to_string(vector));
}

/// 1 if the node's front is +Z, and -1 if it is -Z.
float facing(Node node) { return node.type().faces_negative_z ? -1 : 1; }

Vec3 checked_direction(std::string_view property, const Vec3& vector) {
    const Vec3 unit = normalize_or(DVec3(vector), DVec3(0));
    if (unit == Vec3(0)) fail("Node.{}: {} is no direction", property, to_string(vector));
    return unit;
}

void set_angle(Node node, int axis, float angle) {
    Vec3 angles = node.rotation();
    angles[axis] = angle;
    node.set_rotation(angles);
}

}  // namespace

DVec3 Node::position() const {
    const auto [scene, id] = locate(*this);
    return scene.world.transform(id).position;
}

void Node::store_position(double x, double y, double z) const {
    const auto [scene, id] = locate_to_edit(*this, "set_position");
    if (!is_finite(DVec3(x, y, z))) fail_infinite("position", DVec3(x, y, z));
    scene.world.set_position(id, {x, y, z});
}

Vec3 Node::scale() const {
    const auto [scene, id] = locate(*this);
    return scene.world.transform(id).scale;
}

void Node::set_scale(const Vec3& scale) const {
    const auto [scene, id] = locate_to_edit(*this);
    if (!is_finite(scale)) fail_infinite("scale", scale);
    scene.world.set_scale(id, scale);
}

Vec3 Node::rotation() const {
    const auto [scene, id] = locate(*this);
    if (const std::optional<Vec3> held = scene.world.angles(id)) return *held;
    const Quat current = scene.world.transform(id).rotation;
    const Vec3 angles = scene.slots[id].angles;
    return rotation_from_angles(angles) == current ? angles : angles_from_rotation(current);
}

void Node::store_rotation(float pitch, float turn, float roll) const {
    const auto [scene, id] = locate_to_edit(*this, "set_rotation");
    if (!is_finite(Vec3(pitch, turn, roll))) fail_infinite("rotation", Vec3(pitch, turn, roll));
    scene.world.set_angles(id, {pitch, turn, roll});
}

void Node::set_pitch(float degrees) const { set_angle(*this, 0, degrees); }
void Node::set_turn(float degrees) const { set_angle(*this, 1, degrees); }
void Node::set_roll(float degrees) const { set_angle(*this, 2, degrees); }

Quat Node::orientation() const {
    const auto [scene, id] = locate(*this);
    return scene.world.transform(id).rotation;
}

void Node::set_orientation(const Quat& orientation) const {
    const auto [scene, id] = locate_to_edit(*this);
    const float size = length(orientation);
    if (!(size > 0) || !std::isfinite(size)) fail("Node.orientation: must be a finite quaternion that is not zero");
    scene.world.set_rotation(id, orientation * (1 / size));
}

Vec3 Node::direction() const { return orientation() * Vec3(0, 0, facing(*this)); }
Vec3 Node::up() const { return orientation() * Vec3(0, 1, 0); }
Vec3 Node::left() const { return orientation() * Vec3(facing(*this), 0, 0); }

void Node::set_direction(const Vec3& direction) const {
    set_orientation(rotation_toward(checked_direction("direction", direction) * facing(*this), up()));
}

void Node::set_up(const Vec3& up) const {
    const Vec3 unit = checked_direction("up", up);
    const Vec3 front = orientation() * Vec3(0, 0, 1);
    const Vec3 across = cross(unit, front);
    const Vec3 side = length(across) > 1e-4F ? across : orientation() * Vec3(1, 0, 0);
    set_orientation(rotation_toward(cross(side, unit), unit));
}

void Node::rotate(const Vec3& axis, float degrees) const {
    if (!std::isfinite(degrees)) fail("Node.rotate: the angle must be finite, not {}", degrees);
    set_orientation(orientation() * rotation_about(checked_direction("rotate", axis), degrees));
}

Affine Node::world_transform() const {
    const auto [scene, id] = locate(*this);
    return scene.world.world_affine(id);
}

DMat4 Node::local_matrix() const {
    const auto [scene, id] = locate(*this);
    return to_matrix(scene.world.local_affine(id));
}

DVec3 Node::world_position() const { return world_transform().origin; }

void Node::set_world_position(const DVec3& position) const {
    const auto [scene, id] = locate_to_edit(*this);
    set_position(scene.world.world_affine(scene.world.hierarchy().parent(id)).unapply(position));
}

void Node::point_at(const DVec3& point, const Vec3& up) const {
    const auto [scene, id] = locate_to_edit(*this);
    if (!is_finite(point)) fail_infinite("point_at", point);
    const Affine frame = scene.world.world_affine(scene.world.hierarchy().parent(id));
    const DVec3 way = normalize_or(frame.unapply(point) - position(), DVec3(0));
    if (way == DVec3(0) || point == world_position()) return;
    const DVec3 upward = normalize_or(inverse(glm::dmat3(frame.basis)) * DVec3(up), {0, 1, 0});
    const Quat aimed = rotation_toward(Vec3(way) * facing(*this), upward);
    // A camera that is aimed every frame must not count as a change while nothing moves.
    if (aimed != orientation()) scene.world.set_rotation(id, aimed);
}

void Node::orbit(const DVec3& center, float pitch_degrees, float turn_degrees) const {
    constexpr double steepest = 89.5;
    const DVec3 offset = world_position() - center;
    const double level = std::hypot(offset.x, offset.z);
    const double pitch = radians(std::clamp(degrees(std::atan2(offset.y, level)) + pitch_degrees, -steepest, steepest));
    const double turn = std::atan2(offset.x, offset.z) + radians(double{turn_degrees});
    set_world_position(center + length(offset) * DVec3(std::sin(turn) * std::cos(pitch), std::sin(pitch),
                                                       std::cos(turn) * std::cos(pitch)));
    point_at(center);
}

}  // namespace dio
