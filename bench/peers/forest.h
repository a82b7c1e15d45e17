// The work of the forest benchmark, for all engines. The window, lens and light are those of workloads.h.
#pragma once

#include "terrain_flight.h"

namespace forest {

constexpr int trees = 20'000, frames = 60;
constexpr float half = 700, far_plane = 2000;
/// In the working folder. Diorama's program writes it, and so must run first. It holds the meters at which the
/// impostor takes over, and then the branches, the leaves and the impostor, each as a Part.
constexpr const char* tree_file = "forest.bin";

/// Its vertices follow, then 32-bit indices, then rows of RGBA bytes from the top.
struct Part {
    uint32_t vertices, indices, width, height;
};
struct Vertex {
    float position[3], normal[3], color[3], uv[2];
};

struct Place {
    float x, z, turn_degrees, scale;
};

/// One to 100 square meters, on both sides of a ride.
inline std::vector<Place> places() {
    std::mt19937 random(1);
    std::vector<Place> all;
    while (all.size() < trees) {
        const Place place{bench::uniform(random, -half, half), bench::uniform(random, -half, half),
                          bench::uniform(random, 0, 360), bench::uniform(random, 0.8F, 1.3F)};
        if (std::abs(place.x) > 6) all.push_back(place);
    }
    return all;
}

/// usage: PROGRAM [FRAME PICTURE]. Flies along the ride just over the crowns. Prints a frame's mean processor time and
/// the median frame in milliseconds, or saves the screen at a frame. `show(eye, target)` waits for the driver.
template <class Show>
int run(int argc, char** argv, const Show& show) {
    std::vector<double> times;
    std::clock_t processor = 0;
    for (int frame = -3; frame < (argc == 3 ? std::atoi(argv[1]) : frames); ++frame) {
        const float z = 600 - static_cast<float>(frame);
        if (frame == 0) processor = std::clock();
        const auto start = std::chrono::steady_clock::now();
        show(bench::Vec3{0, 16, z}, bench::Vec3{0, 6, z - 100});
        if (frame >= 0)
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    if (argc == 3) return bench::save_screen(argv[2]) ? 0 : 1;
    std::sort(times.begin(), times.end());
    std::printf("%.3f %.3f\n", 1000.0 * static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC / frames,
                times[times.size() / 2]);
    std::fflush(stdout);
    return 0;
}

}  // namespace forest
