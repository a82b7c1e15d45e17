#pragma once

#include "diorama/asset/image.h"
#include "diorama/trace/sampler.h"

namespace dio::trace {

/// The noisy light of a pixel or texel, and the surface that it lies on.
struct Speck {
    Vec3 light{0};
    float variance = 0;  ///< Of the light's mean over the channels.
    Vec3 position{0};
    Vec3 normal{0};
    float span = 0;  ///< Meters to the next one. With 0 it takes no part.
};

/// The mean of samples, and how far off it may be.
class Tally {
public:
    /// A sample that is not finite counts as black.
    void add(const Vec3& sample) {
        ++count_;
        if (!is_finite(sample)) return;
        sum_ += sample;
        squares_ += static_cast<double>(mean(sample)) * mean(sample);
    }
    [[nodiscard]] Vec3 average() const { return sum_ / std::max(count_, 1.0); }
    [[nodiscard]] float variance() const {
        const double middle = mean(average());
        return static_cast<float>(
            count_ < 2 ? middle * middle : std::clamp(squares_ / count_ - middle * middle, 0.0, 1e30) / (count_ - 1));
    }

private:
    DVec3 sum_{0};
    double squares_ = 0;
    double count_ = 0;
};

/// Blurs along surfaces, but only over differences that noise can explain. Each pass reaches twice as far.
void denoise(Raster<Speck>& specks, int passes);

}  // namespace dio::trace
