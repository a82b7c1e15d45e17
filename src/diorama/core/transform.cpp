#include "diorama/core/transform.h"

namespace dio {

Mat3 Affine::normal_basis() const {
    const Mat3 unit = basis / largest_stretch();
    const Mat3 cofactors(cross(unit[1], unit[2]), cross(unit[2], unit[0]), cross(unit[0], unit[1]));
    return determinant(unit) < 0 ? -cofactors : cofactors;
}

Affine to_affine(const DMat4& matrix) { return {Mat3(glm::dmat3(matrix)), DVec3(matrix[3])}; }

DMat4 to_matrix(const Affine& affine) {
    DMat4 matrix{glm::dmat3(affine.basis)};
    matrix[3] = {affine.origin, 1};
    return matrix;
}

Affine relative_to(const Affine& frame, const Affine& inner) {
    const glm::dmat3 undo = inverse(glm::dmat3(frame.basis));
    return {Mat3(undo * glm::dmat3(inner.basis)), undo * (inner.origin - frame.origin)};
}

Transform decompose(const Affine& affine) {
    const glm::dmat3 basis(affine.basis);
    DVec3 scale(length(basis[0]), length(basis[1]), length(basis[2]));
    if (determinant(basis) < 0) scale.x = -scale.x;

    // An axis that was scaled to nothing is recovered from the others.
    const auto axis = [&](int index) { return scale[index] != 0 ? basis[index] / scale[index] : DVec3(0); };
    const DVec3 x = axis(0);
    DVec3 z = scale.z != 0 ? axis(2) : cross(x, axis(1));
    if (z == DVec3(0)) z = cross(x + axis(1), std::abs(x.y + axis(1).y) > 0.9 ? DVec3(1, 0, 0) : DVec3(0, 1, 0));
    z = normalize_or(z, {0, 0, 1});
    return {affine.origin, rotation_toward(z, scale.y != 0 ? axis(1) : cross(z, x)), scale};
}

bool is_sheared(const Affine& affine) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3& a = affine.basis[axis];
        const Vec3& b = affine.basis[(axis + 1) % 3];
        if (std::abs(dot(a, b)) > 1e-4F * length(a) * length(b)) return true;
    }
    return false;
}

}  // namespace dio
