#pragma once

#include "diorama/core/math.h"

// Lobes of reflection around +Z. All directions point away from the surface.
namespace dio::trace {

/// The GGX distribution, with Smith's height-correlated shadowing.
struct Facets {
    Vec2 width{1};  ///< Along X and Y: the square of the roughness.

    /// Of a facet, as likely as it is large from the eye.
    [[nodiscard]] Vec3 sample_normal(const Vec3& to_eye, const Vec2& chance) const;
    /// For a perfect reflector: the share of light that it sends on, cosine included, and how likely the direction is.
    [[nodiscard]] Vec2 reflection(const Vec3& to_eye, const Vec3& to_light, const Vec3& half) const;
    /// What one bounce reflects in all, as the factors of the reflectances head on and at a grazing angle.
    [[nodiscard]] Vec2 albedo(float facing) const;
};

/// Estevez and Kulla's lobe for cloth, cosine included, and what it reflects in all.
[[nodiscard]] float sheen_lobe(const Vec3& to_eye, const Vec3& to_light, float roughness);
[[nodiscard]] float sheen_albedo(float facing, float roughness);

/// Schlick's share of the grazing reflectance.
[[nodiscard]] inline float grazing_share(float cosine) {
    const float rest = 1 - cosine;
    return rest * rest * rest * rest * rest;
}

}  // namespace dio::trace
