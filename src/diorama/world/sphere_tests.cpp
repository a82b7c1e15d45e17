#include "diorama/world/sphere_tests.h"

// Highway compiles this file once for each instruction set. Sets that add nothing here are left out.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "diorama/world/sphere_tests.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dio::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, sphere_test_overrun>;
using Lanes = hn::Vec<Floats>;

HWY_INLINE Lanes splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Lanes load(const FlatArray<float>& array, std::size_t at) { return hn::LoadU(Floats(), array.data() + at); }

HWY_INLINE std::size_t keep(hn::Mask<Floats> matches, const SphereArrays& spheres, std::size_t at, std::size_t end,
                            NodeId* found) {
    if (hn::AllFalse(Floats(), matches)) return 0;
    const hn::RebindToUnsigned<Floats> ids;
    const auto wanted =
        hn::RebindMask(ids, hn::And(matches, hn::FirstN(Floats(), HWY_MIN(end - at, sphere_test_overrun))));
    hn::StoreU(hn::Compress(hn::LoadU(ids, spheres.nodes.data() + at), wanted), ids, found);
    return hn::CountTrue(ids, wanted);
}

std::size_t in_volume(const SphereArrays& spheres, std::size_t first, std::size_t end,
                      const std::array<Vec4, 6>& planes, NodeId* found) {
    std::size_t count = 0;
    for (std::size_t at = first; at < end; at += hn::Lanes(Floats())) {
        const Lanes x = load(spheres.x, at);
        const Lanes y = load(spheres.y, at);
        const Lanes z = load(spheres.z, at);
        Lanes depth = splat(std::numeric_limits<float>::max());
        for (const Vec4& plane : planes) {
            const Lanes part = hn::MulAdd(y, splat(plane.y), hn::MulAdd(z, splat(plane.z), splat(plane.w)));
            depth = hn::Min(depth, hn::MulAdd(x, splat(plane.x), part));
        }
        count += keep(hn::Ge(depth, hn::Neg(load(spheres.radius, at))), spheres, at, end, found + count);
    }
    return count;
}

std::size_t on_ray(const SphereArrays& spheres, std::size_t first, std::size_t end, const RayProbe& ray,
                   NodeId* found) {
    const Lanes way_x = splat(ray.direction.x);
    const Lanes way_y = splat(ray.direction.y);
    const Lanes way_z = splat(ray.direction.z);
    std::size_t count = 0;
    for (std::size_t at = first; at < end; at += hn::Lanes(Floats())) {
        Lanes x = hn::Sub(load(spheres.x, at), splat(ray.origin.x));
        Lanes y = hn::Sub(load(spheres.y, at), splat(ray.origin.y));
        Lanes z = hn::Sub(load(spheres.z, at), splat(ray.origin.z));
        const Lanes along = hn::MulAdd(x, way_x, hn::MulAdd(y, way_y, hn::Mul(z, way_z)));
        const Lanes nearest = hn::Min(hn::Max(along, splat(0)), splat(ray.reach));
        x = hn::NegMulAdd(nearest, way_x, x);
        y = hn::NegMulAdd(nearest, way_y, y);
        z = hn::NegMulAdd(nearest, way_z, z);
        const Lanes radius = hn::Add(load(spheres.radius, at), splat(ray.slack));
        const Lanes gap_squared = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
        count += keep(hn::Le(gap_squared, hn::Mul(radius, hn::Abs(radius))), spheres, at, end, found + count);
    }
    return count;
}

}  // namespace dio::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dio {

HWY_EXPORT(in_volume);
HWY_EXPORT(on_ray);

std::size_t spheres_in_volume(const SphereArrays& spheres, std::size_t first, std::size_t end,
                              const std::array<Vec4, 6>& planes, NodeId* found) {
    return HWY_DYNAMIC_DISPATCH(in_volume)(spheres, first, end, planes, found);
}

std::size_t spheres_on_ray(const SphereArrays& spheres, std::size_t first, std::size_t end, const RayProbe& ray,
                           NodeId* found) {
    return HWY_DYNAMIC_DISPATCH(on_ray)(spheres, first, end, ray, found);
}

}  // namespace dio
#endif
