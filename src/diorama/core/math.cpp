#include "diorama/core/math.h"

#include <fmt/format.h>

#include "diorama/core/angles.h"

namespace dio {

Quat rotation_about(const Vec3& axis, float angle_degrees) {
    const Vec2 half = half_angle(angle_degrees);
    return {half.x, normalize(axis) * half.y};
}

Vec3 rotate(const Vec3& vector, const Vec3& axis, float angle_degrees) {
    return rotation_about(axis, angle_degrees) * vector;
}

Vec2 rotate(const Vec2& vector, float angle_degrees) { return rotate(Vec3(vector, 0), {0, 0, 1}, angle_degrees); }

Quat rotation_from_angles(const Vec3& angles) { return compose_angles(angles); }

Vec3 angles_from_rotation(const Quat& rotation) {
    // The half sum and half difference of turn and roll stay well defined up to a pitch of 90 degrees.
    const glm::dquat q(rotation);
    const double sum_size = std::hypot(q.w - q.x, q.y + q.z);
    const double difference_size = std::hypot(q.w + q.x, q.y - q.z);
    double sum = std::atan2(q.y + q.z, q.w - q.x);
    double difference = std::atan2(q.y - q.z, q.w + q.x);
    constexpr double locked = 1e-6;
    if (sum_size < locked) sum = difference;
    if (difference_size < locked) difference = sum;

    const auto wrap = [](const DVec3& angles) { return angles - 360.0 * glm::ceil((angles - 180.0001) / 360.0); };
    const DVec3 first =
        wrap(degrees(DVec3(2 * std::atan2(difference_size, sum_size), sum + difference, sum - difference)) -
             DVec3(90, 0, 0));
    const DVec3 second = wrap({180 - first.x, first.y + 180, first.z + 180});
    return manhattan_distance(second, DVec3(0)) + 0.001 < manhattan_distance(first, DVec3(0)) ? second : first;
}

Quat rotation_toward(const Vec3& direction, const Vec3& up) {
    const Vec3 z = normalize(direction);
    Vec3 x = cross(normalize_or(up, {0, 1, 0}), z);
    if (dot(x, x) < 1e-10F) x = cross(std::abs(z.y) > 0.9F ? Vec3(0, 0, -z.y) : Vec3(0, 1, 0), z);
    x = normalize(x);
    return normalize(glm::quat_cast(Mat3(x, cross(z, x), z)));
}

std::string to_string(std::span<const float> components) { return fmt::format("({})", fmt::join(components, ", ")); }
std::string to_string(std::span<const double> components) { return fmt::format("({})", fmt::join(components, ", ")); }

}  // namespace dio
