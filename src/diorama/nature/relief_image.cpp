#include "diorama/nature/relief_image.h"

#include <algorithm>
#include <complex>
#include <random>

namespace dio::nature {
namespace {

/// The sum of `count` waves that tile, whose heights fall with their frequency to the power of `fall`.
Raster<float> sum_of_waves(int side, int count, float highest, float fall, float deviation) {
    std::mt19937 engine(static_cast<unsigned>(count));
    const auto share = [&] { return static_cast<float>(engine() >> 8U) / 16777216; };
    const auto length = static_cast<std::size_t>(side);
    Raster<float> heights({side, side}, 0);
    std::vector<float> cosines(length);
    std::vector<float> sines(length);
    float variance = 0;
    for (int wave = 0; wave < count; ++wave) {
        const float frequency =
            2 * std::pow(highest / 2, (static_cast<float>(wave) + share()) / static_cast<float>(count));
        const Vec2 pace =
            round(Vec2(std::cos(2.4F * static_cast<float>(wave)), std::sin(2.4F * static_cast<float>(wave))) *
                  frequency) *
            (2 * pi / static_cast<float>(side));
        const float height = std::pow(frequency, -fall);
        const float phase = 2 * pi * share();
        variance += height * height / 2;
        for (std::size_t x = 0; x < length; ++x) {
            cosines[x] = std::cos(pace.x * static_cast<float>(x));
            sines[x] = std::sin(pace.x * static_cast<float>(x));
        }
        for (int y = 0; y < side; ++y) {
            const std::complex<float> start = std::polar(height, phase + pace.y * static_cast<float>(y));
            const std::span<float> row(&heights.at(0, y), length);
            for (std::size_t x = 0; x < length; ++x) row[x] += start.real() * cosines[x] - start.imag() * sines[x];
        }
    }
    for (float& height : heights.pixels()) height *= deviation / std::sqrt(variance);
    return heights;
}

SharedImage shared_relief(const Raster<float>& heights, float gain) {
    Image image(heights.size());
    draw_relief(heights, gain, image);
    return share(std::move(image));
}

}  // namespace

void draw_relief(const Raster<float>& heights, float gain, Image& image) {
    const auto byte = [](float value) {
        return static_cast<std::uint8_t>(std::clamp(value * 127 + 128.5F, 0.0F, 255.0F));
    };
    const int width = heights.width();
    const int height = heights.height();
    for (int y = 0; y < height; ++y) {
        const int above = (y + height - 1) % height;
        const int below = (y + 1) % height;
        for (int x = 0; x < width; ++x) {
            const float across = heights.at(x + 1 < width ? x + 1 : 0, y) - heights.at(x > 0 ? x - 1 : width - 1, y);
            image.at(x, y) = {byte(across * gain), byte((heights.at(x, below) - heights.at(x, above)) * gain),
                              byte(heights.at(x, y)), 255};
        }
    }
}

const SharedImage& cloud_relief() {
    static const SharedImage image = shared_relief(sum_of_waves(512, 300, 110, 0.85F, 0.36F), 4);
    return image;
}

const SharedImage& wave_relief() {
    static const SharedImage image = shared_relief(sum_of_waves(256, 160, 44, 1.1F, 0.36F), 4);
    return image;
}

}  // namespace dio::nature
