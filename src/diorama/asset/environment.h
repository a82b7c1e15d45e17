#pragma once

#include "diorama/asset/image.h"

namespace dio {

/// Light that arrives from all around, prepared for shading.
class EnvironmentAsset final : public Asset {
public:
    /// Faces +X, -X, +Y, -Y, +Z and -Z, as OpenGL lays them out.
    using CubeLevel = std::array<HdrImage, 6>;
    static constexpr int level_count = 6;

    /// `panorama` is equirectangular: u = 0.5 + atan2(z, x) / 2 pi, and +Y is its top row.
    explicit EnvironmentAsset(HdrImage panorama);

    [[nodiscard]] const HdrImage& panorama() const { return panorama_; }
    /// Reflections, each level half the size of the last. Roughness r has level r (2 - r) (level_count - 1).
    /// The last level is also what a white matte surface reflects.
    [[nodiscard]] const std::array<CubeLevel, level_count>& reflections() const { return reflections_; }

private:
    HdrImage panorama_;
    std::array<CubeLevel, level_count> reflections_;
};

using SharedEnvironment = std::shared_ptr<const EnvironmentAsset>;

/// Takes about 0.1 s. Throws if the image is empty.
[[nodiscard]] SharedEnvironment make_environment(HdrImage panorama);

}  // namespace dio
