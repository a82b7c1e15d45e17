// The work of the crowd benchmarks, for all engines. The window, lens and light are those of workloads.h.
#pragma once

#include <ctime>

#include "screen.h"
#include "walker.h"

namespace crowd {

constexpr int skinned_count = 1000, morphed_count = 500;
constexpr bench::Vec3 eye{0, 6, 0}, target{0, 0, -18};
constexpr float far_plane = 100;
constexpr bench::Vec3 color{0.85F, 0.6F, 0.4F};  ///< Of the skinned figure.
/// In the working folder. Diorama's program writes it and its skin, and so must run first.
constexpr const char* md2_file = "walker.md2";

struct Member {
    bench::Vec3 position;
    float yaw;   ///< Radians about +Y.
    float time;  ///< Seconds into the clip at the first frame.
};

/// Evenly over the ground in view, from where a figure is 100 pixels high to where it is 20.
inline std::vector<Member> members(int count) {
    std::mt19937 random(1);
    const auto uniform = [&](float low, float high) { return low + (high - low) * (random() >> 8) / 16777216.0F; };
    std::vector<Member> list;
    while (static_cast<int>(list.size()) < count) {
        const bench::Vec3 at{uniform(-56, 56), 0, uniform(-56, -8)};
        const auto touches = [&](const Member& other) {
            return std::hypot(other.position.x - at.x, other.position.z - at.z) < 0.9F;
        };
        if (std::abs(at.x) < -0.9F * at.z && std::none_of(list.begin(), list.end(), touches))
            list.push_back({at, uniform(0, 2 * bench::pi), uniform(0, walker::clip_seconds)});
    }
    return list;
}

/// usage: PROGRAM [FRAME PICTURE]. Prints a frame's mean processor time on all threads and then its median time, in
/// milliseconds; or saves the screen at a frame. `show(seconds)` advances all clips, draws, and waits for the driver.
template <class Show>
int run(int argc, char** argv, const Show& show) {
    constexpr double step = 1.0 / 60;
    show(0.0);
    if (argc == 3) {
        for (int frame = std::atoi(argv[1]); frame > 0; --frame) show(step);
        return bench::save_screen(argv[2]) ? 0 : 1;
    }
    const auto time_frames = [&](size_t fewest, double least_ms) {
        std::vector<double> times;
        for (double total = 0; times.size() < fewest || total < least_ms; total += times.back()) {
            const auto start = std::chrono::steady_clock::now();
            show(step);
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
        return times;
    };
    time_frames(3, 500);
    const std::clock_t start = std::clock();
    std::vector<double> times = time_frames(11, 1000);
    const double processor_ms = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::sort(times.begin(), times.end());
    std::printf("%.4f %.4f\n", processor_ms / static_cast<double>(times.size()), times[times.size() / 2]);
    std::fflush(stdout);
    return 0;
}

}  // namespace crowd
