#pragma once

#include <array>

#include "diorama/core/flat_array.h"
#include "diorama/core/math.h"
#include "diorama/world/node_state.h"

namespace dio {

/// Bounding spheres, one array for each component. A radius of minus infinity matches nothing.
struct SphereArrays {
    FlatArray<float> x;
    FlatArray<float> y;
    FlatArray<float> z;
    FlatArray<float> radius;
    FlatArray<NodeId> nodes;

    [[nodiscard]] std::size_t size() const { return nodes.size(); }
    void resize(std::size_t size) {
        for (FlatArray<float>* component : {&x, &y, &z, &radius}) component->resize(size);
        nodes.resize(size);
    }
    /// The radius is in W.
    [[nodiscard]] Vec4 sphere(std::size_t at) const { return {x[at], y[at], z[at], radius[at]}; }
    void set_sphere(std::size_t at, const Vec4& sphere) {
        x[at] = sphere.x;
        y[at] = sphere.y;
        z[at] = sphere.z;
        radius[at] = sphere.w;
    }
};

/// A ray of unit direction, as thick as `slack` and as long as `reach`.
struct RayProbe {
    Vec3 origin;
    Vec3 direction;
    float slack;
    float reach;
};

/// The tests below may write this many elements past the last that they count.
inline constexpr std::size_t sphere_test_overrun = 16;

/// Each writes the nodes of the matching spheres among `first` up to `end`, in order, and returns
/// their count. They use the widest SIMD instructions that the processor has.
std::size_t spheres_in_volume(const SphereArrays& spheres, std::size_t first, std::size_t end,
                              const std::array<Vec4, 6>& planes, NodeId* found);
std::size_t spheres_on_ray(const SphereArrays& spheres, std::size_t first, std::size_t end, const RayProbe& ray,
                           NodeId* found);

}  // namespace dio
