// The work of the terrain benchmark, for all engines. The window, lens and light are those of workloads.h.
#pragma once

#include <fstream>

#include "crowd.h"

namespace flight {

constexpr int side = 4097;
constexpr float spacing = 2, tallest = 900, far_plane = 12'000;
constexpr float half = spacing * (side - 1) / 2;
/// Pixels by which a peer's coarser levels may be off.
constexpr float allowed_error = 2;
constexpr float focal_length = bench::height / 2.0F * 1.7320508F;
constexpr int frames = 120;
/// In the working folder: rows of 16 bits from the north. Diorama's program writes it, and so must run first.
constexpr const char* heights_file = "terrain.r16";

struct Heights {
    std::vector<uint16_t> samples = std::vector<uint16_t>(size_t{side} * side);

    Heights() {
        if (!std::ifstream(heights_file, std::ios::binary)
                 .read(reinterpret_cast<char*>(samples.data()), 2L * side * side)) {
            std::fprintf(stderr, "%s is missing; diorama-bench-terrain writes it\n", heights_file);
            std::exit(1);
        }
    }
    [[nodiscard]] uint16_t stored(int x, int z) const {
        return samples[static_cast<size_t>(std::clamp(z, 0, side - 1)) * side + std::clamp(x, 0, side - 1)];
    }
    [[nodiscard]] float at(int x, int z) const { return static_cast<float>(stored(x, z)) * tallest / 65535; }

    /// The most meters by which a square is off if only every `step`th sample is drawn.
    [[nodiscard]] float error(int left, int top, int cells, int step) const {
        float most = 0;
        for (int z = top; z < top + cells; ++z) {
            for (int x = left; x < left + cells; ++x) {
                const int west = x / step * step, north = z / step * step;
                const float u = static_cast<float>(x - west) / step, v = static_cast<float>(z - north) / step;
                const auto along = [&](int row) { return at(west, row) * (1 - u) + at(west + step, row) * u; };
                most = std::max(most, std::abs(along(north) * (1 - v) + along(north + step) * v - at(x, z)));
            }
        }
        return most;
    }

    /// Grass, rock or snow, for the peers' textures.
    [[nodiscard]] std::array<uint8_t, 3> color(int x, int z) const {
        if (std::hypot(at(x + 1, z) - at(x - 1, z), at(x, z + 1) - at(x, z - 1)) > 1.5F * spacing)
            return {125, 118, 110};
        return at(x, z) > 0.66F * tallest ? std::array<uint8_t, 3>{242, 245, 250}
                                          : std::array<uint8_t, 3>{100, 125, 55};
    }
};

/// The peers' fine texture, of 512 by 512, which repeats every 16 samples.
inline uint8_t grain(int x, int z) { return static_cast<uint8_t>(200 + (x * 73856093U ^ z * 19349663U) % 56); }

/// usage: PROGRAM [FRAME PICTURE]. Flies a curve at 120 m/s, 150 m above the ground. Prints a frame's mean processor
/// time, the longest frame and the median one in milliseconds, or saves the screen at a frame. `show(eye, target)`
/// waits for the driver.
template <class Height, class Show>
int run(int argc, char** argv, const Height& height, const Show& show, int count = frames, float pace = 2) {
    const auto place = [&](int frame) {
        const float along = pace * (static_cast<float>(frame) - static_cast<float>(count) / 2);
        return bench::Vec3{300 * std::sin(along / 600), 0, 1500 - along};
    };
    std::vector<bench::Vec3> path;
    for (int frame = 0; frame <= count; ++frame) {
        bench::Vec3& eye = path.emplace_back(place(frame));
        for (int near = -20; near <= 20; ++near)
            eye.y += (height(place(frame + near).x, place(frame + near).z) + 150) / 41;
    }
    std::vector<double> times;
    std::clock_t processor = 0;
    for (int frame = -3; frame < (argc == 3 ? std::min(std::atoi(argv[1]), count) : count); ++frame) {
        const bench::Vec3 eye = path[std::max(frame, 0)], next = path[std::max(frame, 0) + 1];
        if (frame == 0) processor = std::clock();
        const auto start = std::chrono::steady_clock::now();
        show(eye, bench::Vec3{eye.x + 50 * (next.x - eye.x), eye.y - 8 * pace, eye.z + 50 * (next.z - eye.z)});
        if (frame >= 0)
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    if (argc == 3) return bench::save_screen(argv[2]) ? 0 : 1;
    std::sort(times.begin(), times.end());
    std::printf("%.3f %.3f %.3f\n", 1000.0 * static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC / count,
                times.back(), times[times.size() / 2]);
    std::fflush(stdout);
    return 0;
}

template <class Show>
int run_over(const Heights& heights, int argc, char** argv, const Show& show) {
    const auto sample = [](float meters) { return static_cast<int>((meters + half) / spacing); };
    return run(argc, argv, [&](float x, float z) { return heights.at(sample(x), sample(z)); }, show);
}

}  // namespace flight
