#include "diorama/render/light_clusters.h"

#include <algorithm>
#include <numeric>

namespace dio {
namespace {

constexpr glm::ivec3 fine_grid{32, 18, 64};
constexpr glm::ivec3 coarse_grid{16, 9, 24};
constexpr std::size_t most_fine_entries = 500000;

class ClusterGrid {
public:
    ClusterGrid(const Lens& lens, Vec2 depths, glm::ivec3 grid)
        : lens_(lens),
          grid_(grid),
          depths_(depths),
          // The last layer lies beyond all the lights.
          scale_(static_cast<float>(grid.z - 1) / std::max(warp(depths.y) - warp(depths.x), 1e-6F)),
          offset_(-warp(depths.x) * scale_) {
        for (int layer = 0; layer <= grid.z; ++layer) {
            const float warped = (static_cast<float>(layer) - offset_) / scale_;
            starts_.at(layer) = lens.orthographic ? warped : std::exp2(warped);
        }
    }

    [[nodiscard]] Vec2 depth_to_layer() const { return {scale_, offset_}; }

    /// Calls `take(first, length)` for the rows of clusters that a sphere touches. The center is relative to the eye.
    template <class Take>
    void visit(const Vec3& center, float radius, const Take& take) const {
        const Vec3 seen = conjugate(lens_.rotation) * center;
        const float depth = -seen.z;
        const int last_layer = layer_of(depth + radius);
        for (int layer = layer_of(depth - radius); layer <= last_layer; ++layer) {
            const float front = std::max(starts_[layer], depth - radius);
            const float back = std::max(std::min(starts_[layer + 1], depth + radius), front);
            const float gap = depth - std::clamp(depth, front, back);
            const float disk = std::max(radius * radius - gap * gap, 0.0F);
            const Vec2 spreads = lens_.orthographic ? Vec2(1) : Vec2(front, back);
            const glm::ivec2 rows = cells_of(1, seen.y, std::sqrt(disk), spreads);
            for (int row = rows.x; row <= rows.y; ++row) {
                const Vec2 edges =
                    (Vec2(row, row + 1) * (2.0F / static_cast<float>(grid_.y)) - 1.0F) * lens_.half_size.y;
                const float low = std::min(edges.x * spreads.x, edges.x * spreads.y);
                const float high = std::max(edges.y * spreads.x, edges.y * spreads.y);
                const float rise = seen.y - std::clamp(seen.y, low, high);
                const glm::ivec2 columns = cells_of(0, seen.x, std::sqrt(std::max(disk - rise * rise, 0.0F)), spreads);
                if (columns.x <= columns.y)
                    take((layer * grid_.y + row) * grid_.x + columns.x, columns.y - columns.x + 1);
            }
        }
    }

private:
    [[nodiscard]] float warp(float depth) const { return lens_.orthographic ? depth : std::log2(depth); }
    [[nodiscard]] int layer_of(float depth) const {
        const float layer = warp(std::clamp(depth, depths_.x, depths_.y)) * scale_ + offset_;
        return static_cast<int>(std::clamp(layer, 0.0F, static_cast<float>(grid_.z - 2)));
    }
    /// The first and last that a span covers at either of two depths; none if it is outside the picture.
    [[nodiscard]] glm::ivec2 cells_of(int axis, float middle, float half, Vec2 spreads) const {
        const Vec2 low = (middle - half) / spreads;
        const Vec2 high = (middle + half) / spreads;
        const auto count = static_cast<float>(grid_[axis]);
        const Vec2 cells =
            (Vec2(std::min(low.x, low.y), std::max(high.x, high.y)) / lens_.half_size[axis] + 1.0F) * (count / 2);
        if (!(cells.y >= 0 && cells.x < count)) return {0, -1};
        return {std::max(cells.x, 0.0F), std::min(cells.y, count - 1)};
    }

    const Lens& lens_;
    glm::ivec3 grid_;
    Vec2 depths_;
    float scale_;
    float offset_;
    std::array<float, fine_grid.z + 1> starts_{};
};

/// The place to 24 bits an axis, each above a channel's root; then the brightest channel and 1 / range squared, to 16.
glm::uvec4 pack_lamp(const LightUniforms& light) {
    const auto rounded = [](float value, unsigned dropped) {
        return (std::bit_cast<std::uint32_t>(value) + (1U << (dropped - 1))) >> dropped << dropped;
    };
    const auto peak = std::bit_cast<float>(
        rounded(std::clamp(std::max({light.color.r, light.color.g, light.color.b}), 1e-30F, 1e30F), 16));
    glm::uvec4 words(0, 0, 0, std::bit_cast<std::uint32_t>(peak) | rounded(std::min(light.place.w, 1e30F), 16) >> 16U);
    for (int axis = 0; axis < 3; ++axis) {
        const float root = std::sqrt(std::min(light.color[axis] / peak, 1.0F));
        words[axis] = rounded(light.place[axis], 8) | static_cast<std::uint32_t>(std::lround(root * 255));
    }
    return words;
}

}  // namespace

bool LightClusters::find_runs(std::span<const LocalLight> lights, const Lens& lens, Vec2 depths, glm::ivec3 grid,
                              std::size_t most_entries, FrameUniforms& uniforms) {
    const ClusterGrid cells(lens, depths, grid);
    runs_.clear();
    std::size_t entries = 0;
    std::size_t everywhere = 0;
    for (std::size_t light = 0; light < lights.size(); ++light) {
        if (lights[light].reach == unbounded) {
            ++everywhere;
            continue;
        }
        cells.visit(lights[light].uniforms.place, lights[light].reach, [&](int first, int length) {
            runs_.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint16_t>(length),
                             static_cast<std::uint16_t>(light)});
            entries += static_cast<std::size_t>(length);
        });
        if (entries > most_entries) return false;
    }
    uniforms.clusters = {cells.depth_to_layer(), everywhere, 0};
    uniforms.cluster_grid = {grid, 0};
    lists_.resize(static_cast<std::size_t>(grid.x) * static_cast<std::size_t>(grid.y * grid.z) + 1);
    return true;
}

bool LightClusters::build(FlatArray<LocalLight>& lights, const Lens& lens, double near_depth, double far_depth,
                          FrameUniforms& uniforms) {
    const Vec4 attenuation = lights[0].uniforms.attenuation;
    const bool plain = std::ranges::all_of(lights, [&](const LocalLight& light) {
        const LightUniforms& words = light.uniforms;
        return light.reach < unbounded && light.shadow == ShadowSource::none && words.cone == Vec4(0, 0, 0, 1) &&
               words.color.w == all_layers && words.specular == Vec4(Vec3(words.color), 1) &&
               words.attenuation == attenuation;
    });
    uniforms.lighting.lamp_attenuation = attenuation;

    Lens centered = lens;
    centered.eye = DVec3(0);
    centered.near_plane = near_depth;
    centered.far_plane = far_depth;
    const FrustumPlanes frustum = centered.frustum();
    const auto unseen = std::ranges::remove_if(lights, [&](const LocalLight& light) {
        return !overlaps(BoundingSphere{Vec3(light.uniforms.place), light.reach}, frustum);
    });
    lights.resize(lights.size() - unseen.size());
    // Those that light everything come first.
    if (!plain || lights.size() > most_lights)
        std::ranges::sort(lights, {},
                          [](const LocalLight& light) { return length(Vec3(light.uniforms.place)) - light.reach; });
    lights.resize(std::min(lights.size(), most_lights));

    Vec2 depths(far_depth, near_depth);
    for (const LocalLight& light : lights) {
        const float depth = dot(Vec3(light.uniforms.place), lens.forward());
        if (light.reach < unbounded)
            depths = {std::min(depths.x, depth - light.reach), std::max(depths.y, depth + light.reach)};
    }
    depths = glm::clamp(Vec2(std::min(depths.x, depths.y), depths.y), static_cast<float>(near_depth),
                        static_cast<float>(far_depth));
    const bool fine = find_runs(lights, lens, depths, fine_grid, most_fine_entries, uniforms);
    if (!fine) find_runs(lights, lens, depths, coarse_grid, ~std::size_t{0}, uniforms);
    const bool packs = plain && fine;

    // Count, turn the counts into the lists' ends, then fill each list backward to its start.
    std::ranges::fill(lists_, 0);
    for (const Run& run : runs_) {
        for (std::uint32_t& count : std::span(lists_).subspan(run.first, run.length)) ++count;
    }
    std::inclusive_scan(lists_.begin(), lists_.end(), lists_.begin(), std::plus(),
                        static_cast<std::uint32_t>(packs ? 0 : lists_.size()));
    const auto for_each_entry = [&](const auto& take) {
        for (const Run& run : runs_) {
            for (std::uint32_t cluster = run.first; cluster < run.first + run.length; ++cluster)
                take(--lists_[cluster], run.light);
        }
    };
    texels_.clear();
    if (packs) {
        packed_.resize(lights.size());
        std::ranges::transform(lights, packed_.begin(), pack_lamp, &LocalLight::uniforms);
        texels_.resize(lists_.back());
        for_each_entry([&](std::uint32_t place, std::uint16_t light) { texels_[place] = packed_[light]; });
        return true;
    }
    for (const LocalLight& light : lights) {
        for (const glm::uvec4& word : std::bit_cast<std::array<glm::uvec4, 6>>(light.uniforms)) texels_.push_back(word);
    }
    lists_.resize(lists_.back());
    for_each_entry([&](std::uint32_t place, std::uint16_t light) { lists_[place] = light; });
    return false;
}

}  // namespace dio
