// An edge-avoiding a-trous filter that variance guides, after Schied and others.
#include "diorama/trace/denoising.h"

#include "diorama/core/parallel.h"

namespace dio::trace {
namespace {

constexpr std::array spline_weights{0.375F, 0.25F, 0.0625F};

/// Calls `visit(speck, weight)` for those of 5 by 5 that lie on the same surface as the middle one.
template <class Visit>
void for_each_neighbor(const Raster<Speck>& specks, int x, int y, int step, const Visit& visit) {
    const Speck& own = specks.at(x, y);
    for (int down = -2; down <= 2; ++down) {
        for (int across = -2; across <= 2; ++across) {
            const glm::ivec2 at(x + across * step, y + down * step);
            if (at.x < 0 || at.y < 0 || at.x >= specks.width() || at.y >= specks.height()) continue;
            const Speck& other = specks.at(at.x, at.y);
            const Vec3 offset = other.position - own.position;
            const float allowed = own.span * static_cast<float>(step * (std::abs(across) + std::abs(down)) + 2);
            if (other.span == 0 || dot(offset, offset) > 4 * allowed * allowed ||
                std::abs(dot(offset, own.normal)) > 0.25F * allowed)
                continue;
            const float alike = std::max(1 - 8 * distance_squared(own.normal, other.normal), 0.0F);
            visit(other, alike * spline_weights[std::abs(across)] * spline_weights[std::abs(down)]);
        }
    }
}

}  // namespace

void denoise(Raster<Speck>& specks, int passes) {
    Raster<Speck> next = specks;
    const auto filter = [&](const auto& change) {
        parallel_each(specks.height(), 4, [&](std::size_t row) {
            const auto y = static_cast<int>(row);
            for (int x = 0; x < specks.width(); ++x) {
                if (specks.at(x, y).span > 0) change(x, y, next.at(x, y) = specks.at(x, y));
            }
        });
        std::swap(specks, next);
    };
    // A few samples tell their variance badly, so it is pooled first.
    filter([&](int x, int y, Speck& speck) {
        Vec2 sum(0);
        for_each_neighbor(specks, x, y, 1,
                          [&](const Speck& other, float weight) { sum += Vec2(other.variance, 1) * weight; });
        if (sum.y > 0) speck.variance = sum.x / sum.y;
    });
    for (int pass = 0; pass < passes; ++pass) {
        filter([&](int x, int y, Speck& speck) {
            const float strictness = 1 / (24 * speck.variance + 1e-20F);
            Vec4 sum(0);
            float variance = 0;
            for_each_neighbor(specks, x, y, 1 << pass, [&](const Speck& other, float weight) {
                const float doubt = 1 + distance_squared(other.light, speck.light) / 3 * strictness;
                weight /= doubt * doubt;
                sum += Vec4(other.light, 1) * weight;
                variance += other.variance * weight * weight;
            });
            if (!(sum.w > 0)) return;
            speck.light = Vec3(sum) / sum.w;
            speck.variance = 2 * variance / (sum.w * sum.w);
        });
    }
}

}  // namespace dio::trace
