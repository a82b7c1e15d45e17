#pragma once

#include "diorama/core/math.h"

namespace dio {

/// Scale, then rotation, then translation.
struct Transform {
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};
    bool operator==(const Transform&) const = default;
};

/// Any affine map. The translation alone needs doubles.
struct Affine {
    Mat3 basis{1};
    DVec3 origin{0};

    bool operator==(const Affine&) const = default;

    [[nodiscard]] DVec3 apply(const DVec3& point) const {
        return origin + DVec3(basis[0]) * point.x + DVec3(basis[1]) * point.y + DVec3(basis[2]) * point.z;
    }
    [[nodiscard]] Affine operator*(const Affine& inner) const { return {basis * inner.basis, apply(inner.origin)}; }
    /// The inverse map, in doubles throughout. Not finite where a scale is zero.
    [[nodiscard]] DVec3 unapply(const DVec3& point) const { return inverse(glm::dmat3(basis)) * (point - origin); }
    /// The matrix that takes normals along with the surface, up to their length.
    [[nodiscard]] Mat3 normal_basis() const;
    /// No vector grows by more than this factor. Exact unless the basis is sheared.
    [[nodiscard]] float largest_stretch() const {
        const float xy = std::abs(dot(basis[0], basis[1]));
        const float yz = std::abs(dot(basis[1], basis[2]));
        const float zx = std::abs(dot(basis[2], basis[0]));
        // Gershgorin's bound on the eigenvalues of the basis' Gram matrix.
        const float x = dot(basis[0], basis[0]) + xy + zx;
        const float y = dot(basis[1], basis[1]) + xy + yz;
        const float z = dot(basis[2], basis[2]) + yz + zx;
        const float larger = x > y ? x : y;
        return std::sqrt(larger > z ? larger : z);
    }
};

[[nodiscard]] inline Affine to_affine(const DVec3& position, const Quat& rotation, const Vec3& scale) {
    const Mat3 axes = glm::mat3_cast(rotation);
    return {{axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z}, position};
}
[[nodiscard]] inline Affine to_affine(const Transform& transform) {
    return to_affine(transform.position, transform.rotation, transform.scale);
}
[[nodiscard]] Affine to_affine(const DMat4& matrix);
[[nodiscard]] DMat4 to_matrix(const Affine& affine);
[[nodiscard]] inline DMat4 to_matrix(const Transform& transform) { return to_matrix(to_affine(transform)); }

/// `inner` as seen from `frame`: frame * result == inner.
[[nodiscard]] Affine relative_to(const Affine& frame, const Affine& inner);

/// The transform nearest to an affine map: shear is dropped, and a mirror becomes a negative X scale.
[[nodiscard]] Transform decompose(const Affine& affine);
/// Whether decompose() would lose something.
[[nodiscard]] bool is_sheared(const Affine& affine);

}  // namespace dio
