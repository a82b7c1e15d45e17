// The work of the particles benchmark, for all engines: a fountain of glowing dots that fall and fade.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "workloads.h"

namespace fountain {

constexpr int count = 200000;
constexpr float life = 2;
constexpr float step = 1.0F / 60;
constexpr float speed = 10;
constexpr float spread = 3;
constexpr float gravity = -9.8F;
constexpr float radius = 0.02F;
constexpr bench::Vec3 eye{0, 3, 20};
constexpr bench::Vec3 target{0, 3, 0};

/// For all engines, before a window opens, so that the driver's copying of their data counts alike.
inline void keep_driver_on_this_thread() { setenv("GALLIUM_THREAD", "0", 1); }  // NOLINT(concurrency-mt-unsafe)

/// Once the fountain is full, prints how many are alive, and a frame's mean milliseconds of CPU time and of the clock.
template <class Frame, class Count>
void time_frames(const Frame& frame, const Count& living) {
    constexpr int frames = 120;
    for (int at = 0; at < 130; ++at) frame();
    const std::clock_t used = std::clock();
    const auto start = std::chrono::steady_clock::now();
    for (int at = 0; at < frames; ++at) frame();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const double cpu = 1000.0 * static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC;
    std::printf("%d %.4f %.4f\n", static_cast<int>(living()), cpu / frames, time.count() / frames);
    std::fflush(stdout);
}

}  // namespace fountain
