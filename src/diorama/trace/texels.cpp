#include "diorama/trace/texels.h"

namespace dio::trace {
namespace {

float flat_cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// A triangle in texels.
struct FlatTriangle {
    FlatTriangle(const Unwrapping& unwrapping, std::uint32_t index) {
        for (std::size_t at = 0; at < 3; ++at) corners[at] = unwrapping.texel_at(std::size_t{3} * index + at);
        twice_area = flat_cross(corners[1] - corners[0], corners[2] - corners[0]);
        for (int at = 0; at < 3; ++at)
            heights[at] = std::abs(twice_area) / distance(corners[(at + 1) % 3], corners[(at + 2) % 3]);
    }

    [[nodiscard]] Texel nearest(const Vec2& center, std::uint32_t index) const {
        Vec3 weights;
        for (int at = 0; at < 3; ++at)
            weights[at] = flat_cross(corners[(at + 1) % 3] - center, corners[(at + 2) % 3] - center) / twice_area;
        const float outside = largest(-weights * heights);
        if (outside > 1) return {};
        float gap = 0;
        if (outside > 0) {
            weights = nearest_weights({center, 0}, {Vec3(corners[0], 0), Vec3(corners[1], 0), Vec3(corners[2], 0)});
            gap = distance(center, corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z);
        }
        // A point right on an edge may lie in the plane of the wall that stands there.
        weights = max(weights, min(0.02F / heights, 0.3F));
        return {index, weights / (3 * mean(weights)), gap};
    }

    std::array<Vec2, 3> corners{};
    float twice_area = 0;
    Vec3 heights{0};
};

}  // namespace

TexelMap map_texels(const Unwrapping& unwrapping) {
    const Mesh& mesh = unwrapping.mesh->data();
    TexelMap map{Raster<Texel>(unwrapping.size)};
    const Vec2 last(unwrapping.size.width - 1, unwrapping.size.height - 1);
    const auto across = [&](std::uint32_t triangle) {
        const auto [a, b, c] = mesh.triangle(triangle);
        return cross(b - a, c - a);
    };
    Raster<std::uint8_t> clashes(unwrapping.size);
    for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
        const FlatTriangle flat(unwrapping, index);
        if (!(std::abs(flat.twice_area) > 1e-12F)) continue;
        const Vec3 normal = across(index);
        const float span_squared = length(normal) / std::abs(flat.twice_area);
        const auto& [a, b, c] = flat.corners;
        const glm::ivec2 low = clamp(floor(min(min(a, b), c)), Vec2(0), last);
        const glm::ivec2 high = clamp(ceil(max(max(a, b), c)), Vec2(0), last);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Texel found = flat.nearest(Vec2(x, y), index);
                if (!(found.gap < Texel().gap)) continue;
                Texel& texel = map.texels.at(x, y);
                const bool clash =
                    texel.triangle != no_joint &&
                    (dot(normal, across(texel.triangle)) < 0 ||
                     distance_squared(mesh.blend(mesh.positions, index, found.weights),
                                      mesh.blend(mesh.positions, texel.triangle, texel.weights)) > 16 * span_squared);
                if (clash) clashes.at(x, y) |= found.gap + texel.gap == 0 ? 2U : 1U;
                if (found.gap < texel.gap) texel = found;
            }
        }
    }
    const double used = std::max<double>(
        std::ranges::count_if(map.texels.pixels(), [](const Texel& texel) { return texel.triangle != no_joint; }), 1);
    map.overlap = std::ranges::count_if(clashes.pixels(), [](int clash) { return clash > 1; }) / used;
    map.crowding = std::ranges::count_if(clashes.pixels(), [](int clash) { return clash > 0; }) / used;
    return map;
}

void dilate(Raster<Speck>& specks) {
    std::vector<std::pair<Speck*, Vec3>> ring;
    for (int pass = 0; pass < 4; ++pass) {
        ring.clear();
        for (int y = 0; y < specks.height(); ++y) {
            for (int x = 0; x < specks.width(); ++x) {
                Vec4 sum(0);
                for (int near = 0; near < 9 && specks.at(x, y).span == 0; ++near) {
                    const Speck& other = specks.at(std::clamp(x + near % 3 - 1, 0, specks.width() - 1),
                                                   std::clamp(y + near / 3 - 1, 0, specks.height() - 1));
                    if (other.span > 0) sum += Vec4(other.light, 1) * (near % 2 == 1 ? 8.0F : 1.0F);
                }
                if (sum.w > 0) ring.emplace_back(&specks.at(x, y), Vec3(sum) / sum.w);
            }
        }
        for (const auto& [speck, light] : ring) *speck = {.light = light, .span = 1};
    }
}

}  // namespace dio::trace
