#include "diorama/asset/environment.h"

#include <algorithm>

#include "diorama/core/parallel.h"

namespace dio {
namespace {

using CubeLevel = EnvironmentAsset::CubeLevel;

/// For each face, the directions of its columns, its rows and its center.
constexpr std::array<std::array<Vec3, 3>, 6> face_axes{{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
                                                        {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
                                                        {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                                        {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
                                                        {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
                                                        {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}}};

/// The point on the cube's surface at `texel`, counted from the face's corner.
Vec3 cube_point(std::size_t face, Vec2 texel, int side) {
    const Vec2 place = texel * (2.0F / static_cast<float>(side)) - 1.0F;
    return face_axes[face][0] * place.x + face_axes[face][1] * place.y + face_axes[face][2];
}

Vec3 bilinear(const HdrImage& image, Vec2 uv) {
    const Vec2 last(image.width() - 1, image.height() - 1);
    const Vec2 place = glm::clamp(uv * (last + 1.0F) - 0.5F, Vec2(0), last);
    const glm::ivec2 low(place);
    const glm::ivec2 high = glm::min(low + 1, glm::ivec2(last));
    const Vec2 part = place - Vec2(low);
    return glm::mix(glm::mix(image.at(low.x, low.y), image.at(high.x, low.y), part.x),
                    glm::mix(image.at(low.x, high.y), image.at(high.x, high.y), part.x), part.y);
}

Vec3 look_up(const CubeLevel& cube, const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const std::size_t face = 2 * static_cast<std::size_t>(axis) + (direction[axis] < 0 ? 1 : 0);
    const Vec2 place(dot(direction, face_axes[face][0]), dot(direction, face_axes[face][1]));
    return bilinear(cube[face], place * (0.5F / size[axis]) + 0.5F);
}

template <class Shade>
CubeLevel make_cube(int side, const Shade& shade) {
    CubeLevel cube;
    parallel_each(cube.size(), 1, [&](std::size_t face) {
        cube[face] = HdrImage({side, side});
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) cube[face].at(x, y) = shade(face, Vec2(x, y));
        }
    });
    return cube;
}

CubeLevel cube_from(const HdrImage& panorama, int side) {
    // Enough samples for each texel that a small sun in a large panorama is not stepped over.
    const int grid = std::clamp(panorama.width() / (4 * side), 1, 8);
    return make_cube(side, [&](std::size_t face, Vec2 texel) {
        Vec3 sum(0);
        for (int sample = 0; sample < grid * grid; ++sample) {
            const Vec2 offset = (Vec2(sample % grid, sample / grid) + 0.5F) / static_cast<float>(grid);
            const Vec3 way = normalize(cube_point(face, texel + offset, side));
            sum += bilinear(panorama, {0.5F + std::atan2(way.z, way.x) / (2 * pi), std::acos(way.y) / pi});
        }
        return sum / static_cast<float>(grid * grid);
    });
}

CubeLevel halved(const CubeLevel& cube) {
    return make_cube(cube[0].width() / 2, [&](std::size_t face, Vec2 texel) {
        return bilinear(cube[face], (texel + 0.5F) * (2.0F / static_cast<float>(cube[0].width())));
    });
}

/// The mean of the light over each texel's hemisphere, weighted by the cosine.
CubeLevel diffused(const CubeLevel& cube, int side) {
    const int source_side = cube[0].width();
    std::vector<std::pair<Vec3, Vec3>> sources;  // Directions, as long as their solid angles, and their light.
    for (std::size_t face = 0; face < cube.size(); ++face) {
        for (int y = 0; y < source_side; ++y) {
            for (int x = 0; x < source_side; ++x) {
                const Vec3 point = cube_point(face, Vec2(x, y) + 0.5F, source_side);
                sources.emplace_back(point / (dot(point, point) * dot(point, point)), cube[face].at(x, y));
            }
        }
    }
    return make_cube(side, [&](std::size_t face, Vec2 texel) {
        const Vec3 normal = cube_point(face, texel + 0.5F, side);
        Vec4 sum(0);
        for (const auto& [direction, light] : sources) sum += Vec4(light, 1) * std::max(dot(normal, direction), 0.0F);
        return Vec3(sum) / sum.w;
    });
}

/// The GGX lobe seen head on. Each sample reads a copy as blurred as its share of the lobe is wide.
CubeLevel blurred(std::span<const CubeLevel> pyramid, int side, float roughness, int sample_count) {
    struct Sample {
        Vec3 direction;
        const CubeLevel* source;
    };
    const float alpha_squared = std::pow(roughness, 4.0F);
    const float texel_angle = 4 * pi / (6 * std::pow(static_cast<float>(pyramid[0][0].width()), 2.0F));
    std::vector<Sample> samples;
    float total = 0;
    for (int index = 0; index < sample_count; ++index) {
        const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(sample_count);
        const float cosine_squared = (1 - share) / (1 + (alpha_squared - 1) * share);
        const float height = 2 * cosine_squared - 1;
        if (height <= 0) continue;
        const float density = alpha_squared / (4 * pi * std::pow(cosine_squared * (alpha_squared - 1) + 1, 2.0F));
        const float level = 0.5F * std::log2(1 / (static_cast<float>(sample_count) * density * texel_angle)) + 1;
        const float azimuth = static_cast<float>(index) * 2.39996323F;
        const float radius = std::sqrt(1 - height * height);
        samples.push_back({{radius * std::cos(azimuth), radius * std::sin(azimuth), height},
                           &pyramid[std::min(static_cast<std::size_t>(std::max(level, 0.0F)), pyramid.size() - 1)]});
        total += height;
    }
    return make_cube(side, [&](std::size_t face, Vec2 texel) {
        const Vec3 normal = normalize(cube_point(face, texel + 0.5F, side));
        const Vec3 tangent = normalize(cross(std::abs(normal.y) < 0.999F ? Vec3(0, 1, 0) : Vec3(1, 0, 0), normal));
        const Mat3 frame(tangent, cross(normal, tangent), normal);
        Vec3 sum(0);
        for (const Sample& sample : samples)
            sum += look_up(*sample.source, frame * sample.direction) * sample.direction.z;
        return sum / total;
    });
}

}  // namespace

EnvironmentAsset::EnvironmentAsset(HdrImage panorama) : panorama_(std::move(panorama)) {
    constexpr int side = 256;
    constexpr float brightest_half_float = 65000;
    check_image_size(panorama_.size());
    for (Vec3& pixel : panorama_.pixels()) {
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = pixel[channel] > 0 ? std::min(pixel[channel], brightest_half_float) : 0;
        }
    }
    std::vector<CubeLevel> pyramid{cube_from(panorama_, side)};
    while (pyramid.back()[0].width() > 4) pyramid.push_back(halved(pyramid.back()));
    reflections_.back() = diffused(pyramid[3], side >> (level_count - 1));
    for (int level = 1; level < level_count - 1; ++level) {
        const float roughness = 1 - std::sqrt(1 - static_cast<float>(level) / (level_count - 1));
        reflections_[level] = blurred(pyramid, side >> level, roughness, 4 << (level * 3 / 2 + 1));
    }
    reflections_[0] = std::move(pyramid[0]);
}

SharedEnvironment make_environment(HdrImage panorama) {
    return std::make_shared<const EnvironmentAsset>(std::move(panorama));
}

}  // namespace dio
