#include "diorama/trace/microfacets.h"

#include <array>

#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

/// The mean of a function over samples, by the cosine toward the eye and by roughness.
template <class Value>
class LobeTable {
public:
    template <class Estimate>
    explicit LobeTable(const Estimate& estimate) {
        constexpr int samples = 256;
        for (int cell = 0; cell < side * side; ++cell) {
            const Vec2 place = Vec2(cell % side, cell / side) / (side - 1.0F);
            const float facing = std::max(place.x * place.x, 1e-3F);
            const Vec3 to_eye(std::sqrt(1 - facing * facing), 0, facing);
            for (int at = 0; at < samples; ++at) {
                const Vec2 chance = fract(Vec2(1.0F / samples, 0.618034F) * (static_cast<float>(at) + 0.5F));
                values_[cell] += estimate(to_eye, place.y, chance) / float{samples};
            }
        }
    }

    [[nodiscard]] Value operator()(float facing, float roughness) const {
        const Vec2 place = Vec2(std::fmin(std::sqrt(facing), 1.0F), std::fmin(roughness, 1.0F)) * (side - 1.001F);
        const glm::ivec2 cell = place;
        const auto row = [&](int y) {
            return glm::mix(values_[y * side + cell.x], values_[y * side + cell.x + 1], fract(place).x);
        };
        return glm::mix(row(cell.y), row(cell.y + 1), fract(place).y);
    }

private:
    static constexpr int side = 24;
    std::array<Value, std::size_t{side} * side> values_{};
};

}  // namespace

// Dupuy and Benyoub's spherical caps.
Vec3 Facets::sample_normal(const Vec3& to_eye, const Vec2& chance) const {
    const Vec3 stretch(width, 1);
    const Vec3 eye = normalize(to_eye * stretch);
    const float z = (1 - chance.x) * (1 + eye.z) - eye.z;
    const float radius = std::sqrt(std::max(1 - z * z, 0.0F));
    const Vec3 cap(radius * std::cos(2 * pi * chance.y), radius * std::sin(2 * pi * chance.y), z);
    return normalize_or((cap + eye) * stretch, {0, 0, 1});
}

Vec2 Facets::reflection(const Vec3& to_eye, const Vec3& to_light, const Vec3& half) const {
    if (to_light.z <= 0) return Vec2(0);
    const Vec3 stretch(width, 1);
    const Vec3 slope = half / stretch;
    const float spread = dot(slope, slope);
    const float density = 1 / (2 * pi * width.x * width.y * spread * spread);
    const float eye = length(to_eye * stretch);
    return density *
           Vec2(to_light.z / (to_light.z * eye + to_eye.z * length(to_light * stretch)), 1 / (to_eye.z + eye));
}

Vec2 Facets::albedo(float facing) const {
    static const LobeTable<Vec2> table([](const Vec3& to_eye, float roughness, const Vec2& chance) {
        const Facets facets{Vec2(std::max(roughness * roughness, 1e-3F))};
        const Vec3 half = facets.sample_normal(to_eye, chance);
        const Vec2 lobe = facets.reflection(to_eye, reflect(-to_eye, half), half);
        const float grazing = grazing_share(dot(to_eye, half));
        return lobe.y > 0 ? Vec2(1 - grazing, grazing) * (lobe.x / lobe.y) : Vec2(0);
    });
    return table(facing, std::sqrt(std::sqrt(dot(width, width) / 2)));
}

float sheen_lobe(const Vec3& to_eye, const Vec3& to_light, float roughness) {
    const float power = 1 / std::max(roughness * roughness, 0.02F);
    const float upright = normalize(to_eye + to_light).z;
    const float density = (2 + power) * std::pow(std::max(1 - upright * upright, 0.0F), power / 2) / (2 * pi);
    return density * to_light.z / (4 * (to_eye.z + to_light.z - to_eye.z * to_light.z));
}

float sheen_albedo(float facing, float roughness) {
    static const LobeTable<float> table([](const Vec3& to_eye, float own_roughness, const Vec2& chance) {
        const Vec3 to_light = cosine_direction({1 - chance.x * chance.x, chance.y});
        return sheen_lobe(to_eye, to_light, own_roughness) * 2 * pi;
    });
    return table(facing, roughness);
}

}  // namespace dio::trace
