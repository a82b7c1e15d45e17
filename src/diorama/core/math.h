#pragma once

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <numbers>
#include <span>
#include <string>

/// Vectors, matrices and quaternions are GLM's. Matrices are column-major, as in shaders.
namespace dio {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec3 = glm::dvec3;  ///< Positions are doubles, so that large worlds keep fine detail.
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using DMat4 = glm::dmat4;
using Quat = glm::quat;

using glm::cross;
using glm::degrees;
using glm::determinant;
using glm::distance;
using glm::dot;
using glm::inverse;
using glm::length;
using glm::normalize;
using glm::radians;
using glm::reflect;
using glm::slerp;
using glm::transpose;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr Quat no_rotation{1, 0, 0, 0};

/// A width and a height in pixels.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

/// Pixels, from the top left corner.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
};

template <glm::length_t N, class T>
using Vector = glm::vec<N, T>;

template <glm::length_t N, class T>
[[nodiscard]] bool is_finite(const Vector<N, T>& vector) {
    T poison = 0;  // Zero times a finite number is zero; times anything else it is NaN.
    for (glm::length_t axis = 0; axis < N; ++axis) poison += vector[axis] * 0;
    return poison == 0;
}

template <glm::length_t N, class T>
[[nodiscard]] T distance_squared(const Vector<N, T>& a, const Vector<N, T>& b) {
    return dot(a - b, a - b);
}

template <glm::length_t N, class T>
[[nodiscard]] T manhattan_distance(const Vector<N, T>& a, const Vector<N, T>& b) {
    return dot(glm::abs(a - b), Vector<N, T>(1));
}

/// Whether no component differs by more than `tolerance`.
template <glm::length_t N, class T>
[[nodiscard]] bool nearly_equal(const Vector<N, T>& a, const Vector<N, T>& b, double tolerance = 1e-5) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), Vector<N, T>(static_cast<T>(tolerance))));
}

/// The unit vector along `vector`, or `fallback` where it has no direction.
template <glm::length_t N, class T>
[[nodiscard]] Vector<N, T> normalize_or(const Vector<N, T>& vector, const Vector<N, T>& fallback) {
    const T size = length(vector);
    return size > 0 && std::isfinite(size) ? vector / size : fallback;
}

/// Degrees, 0 to 180; accurate for nearly parallel vectors too.
template <glm::length_t N, class T>
[[nodiscard]] T angle_between(const Vector<N, T>& a, const Vector<N, T>& b) {
    const Vector<N, T> first = a * length(b);
    const Vector<N, T> second = b * length(a);
    return degrees(2 * std::atan2(length(first - second), length(first + second)));
}

/// The part of `vector` that lies along `onto`.
template <glm::length_t N, class T>
[[nodiscard]] Vector<N, T> project(const Vector<N, T>& vector, const Vector<N, T>& onto) {
    return onto * (dot(vector, onto) / dot(onto, onto));
}

template <glm::length_t N, class T>
[[nodiscard]] Vector<N, T> lerp(const Vector<N, T>& from, const Vector<N, T>& to, double amount) {
    return glm::mix(from, to, static_cast<T>(amount));
}

/// a * a_weight + b * b_weight.
template <glm::length_t N, class T>
[[nodiscard]] Vector<N, T> combine(const Vector<N, T>& a, double a_weight, const Vector<N, T>& b, double b_weight) {
    return a * static_cast<T>(a_weight) + b * static_cast<T>(b_weight);
}

/// Counter-clockwise when `axis` points at the viewer.
[[nodiscard]] Quat rotation_about(const Vec3& axis, float angle_degrees);
[[nodiscard]] Vec3 rotate(const Vec3& vector, const Vec3& axis, float angle_degrees);
[[nodiscard]] Vec2 rotate(const Vec2& vector, float angle_degrees);

/// Degrees of pitch (X), turn (Y) and roll (Z). An object turns, then pitches, then rolls, each time
/// about its own axis.
[[nodiscard]] Quat rotation_from_angles(const Vec3& angles);
/// Of the sets of angles that give `rotation`, the one with the smallest sum.
[[nodiscard]] Vec3 angles_from_rotation(const Quat& rotation);
/// Takes +Z to `direction`, and +Y as near to `up` as that allows.
[[nodiscard]] Quat rotation_toward(const Vec3& direction, const Vec3& up);

/// "(1, 2.5, -3)", in any locale.
[[nodiscard]] std::string to_string(std::span<const float> components);
[[nodiscard]] std::string to_string(std::span<const double> components);

template <glm::length_t N, class T>
[[nodiscard]] std::string to_string(const Vector<N, T>& vector) {
    return to_string(std::span<const T>(&vector[0], N));
}

}  // namespace dio
