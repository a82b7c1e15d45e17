// The work of the text benchmark, for both engines.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace labels {

constexpr int count = 2000;
constexpr int width = 1280;
constexpr int height = 720;
constexpr float fov_degrees = 45;
constexpr float distance = 100;
constexpr float size = 0.6F;
constexpr const char* font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/// For both engines, before a window opens. With its own thread, the no-op driver of Mesa 22.3 crashes on osgText's
/// uploads.
inline void keep_driver_on_this_thread() { setenv("GALLIUM_THREAD", "0", 1); }  // NOLINT(concurrency-mt-unsafe)

/// A grid of 25 by 80, all in view.
inline float x(int label) { return static_cast<float>(label % 25 - 12) * 5.6F; }
inline float y(int label) {
    const int row = label / 25;
    return static_cast<float>(row) - 39.5F;
}

/// Prints the median milliseconds of a frame. Hardly any text comes twice, and making it is not timed.
template <class Change, class Draw>
void time_frames(const Change& change, const Draw& draw) {
    constexpr int warm_up = 10;
    std::minstd_rand random;  // NOLINT: both engines must get the same texts.
    std::vector<std::string> texts(count);
    std::vector<double> times;
    for (int frame = 0; frame < warm_up + 100; ++frame) {
        for (int label = 0; label < count; ++label)
            texts[label] = "Unit " + std::to_string(label) + ": " + std::to_string(random() % 100000) + " m";
        const auto start = std::chrono::steady_clock::now();
        for (int label = 0; label < count; ++label) change(label, texts[label]);
        draw();
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        if (frame >= warm_up) times.push_back(time.count());
    }
    std::sort(times.begin(), times.end());  // NOLINT(modernize-use-ranges): the peers are C++17.
    std::printf("%.4f\n", times[times.size() / 2]);
    std::fflush(stdout);
}

}  // namespace labels
