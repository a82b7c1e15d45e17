#pragma once

#include "diorama/trace/microfacets.h"
#include "diorama/trace/sampler.h"
#include "diorama/trace/surface.h"

namespace dio::trace {

/// The share of light that a smooth boundary reflects. `ratio` is the index beyond it over that before it.
[[nodiscard]] float fresnel(float cosine, float ratio);

/// The share of light from one direction that goes to the eye, cosine included.
struct Scatter {
    Vec3 diffuse{0};
    Vec3 specular{0};
    float density = 0;  ///< With which Bsdf::sample() gives the direction.
};

/// Where a path goes on.
struct Bounce {
    Vec3 direction{0};
    Vec3 diffuse{0};  ///< These two are divided by the density.
    Vec3 specular{0};
    float density = 0;  ///< 0 if rays to lights do not cover the direction.
    bool crosses = false;
    bool scatters = false;  ///< Through a diffuse lobe.
};

/// How a point of a surface scatters light toward one eye: glTF's layers, each of which passes on what it does not
/// reflect, so that a white surface loses nothing.
class Bsdf {
public:
    /// A white, matte surface.
    explicit Bsdf(const Vec3& normal) : axes_(axes_around(normal)), diffuse_(1) {}
    Bsdf(const Contact& contact, const Spot& spot, const TexturePlace& place, const Vec3& color, const Vec3& to_eye,
         float least_roughness);

    [[nodiscard]] const Vec3& normal() const { return axes_[2]; }
    /// Whether it is mostly a mirror or clear glass.
    [[nodiscard]] bool is_sharp() const { return facets_.width.y < 0.03F && chances_.x < 0.2F; }
    [[nodiscard]] Scatter reflection(const Vec3& to_light) const;
    /// The same, with the highlight that only lamps give a Phong material.
    [[nodiscard]] Scatter lamp_reflection(const Vec3& to_light) const;
    [[nodiscard]] Bounce sample(Sampler& sampler) const;

private:
    void set_base(const Contact& contact, const TexturePlace& place, const Vec3& color, float metallic);
    void add_sheen(const Look& look, const TexturePlace& place);
    void add_coat(const Contact& contact, const Spot& spot, const TexturePlace& place, float least_roughness);
    void dim(float share);
    [[nodiscard]] Bounce cross_surface(const Vec2& chance, float choice) const;

    Mat3 axes_;
    Vec3 to_eye_{0, 0, 1};
    Vec3 eye_{0, 0, 1};  ///< In those axes.
    Facets facets_;
    Vec3 diffuse_{0};
    Vec3 head_on_{0};
    Vec3 grazing_{0};
    Vec3 transmitted_{0};
    float ratio_ = 0;  ///< Of the indices of refraction; 0 for a thin wall.
    bool inside_ = false;
    Vec3 sheen_{0};
    float sheen_roughness_ = 0;
    Mat3 coat_axes_{1};
    Facets coat_facets_;
    float coat_ = 0;
    Vec3 highlight_{0};
    float shininess_ = 0;
    Vec4 chances_{1, 0, 0, 0};  ///< Of the diffuse, specular, coat's and transmitted lobes.
};

}  // namespace dio::trace
