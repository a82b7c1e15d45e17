// The work of the `shadows` and `lights` benchmarks, for all engines: a field of workloads.h, seen by its camera, over
// a ground plane.
#pragma once

#include <ctime>

#include "screen.h"
#include "workloads.h"

namespace lighting {

constexpr bench::Vec3 ground_color{0.6F, 0.6F, 0.6F};

/// Diorama's defaults, which the peers are given.
constexpr int cascade_count = 4, map_size = 2048;
constexpr float shadow_distance = 200;

/// At this range about four lamps reach a point of the ground.
constexpr float lamp_range = 12;
constexpr int lamp_count = 1000;

struct Field {
    int count, moving_one_in;
};
constexpr Field shadowed_field{100'000, 100}, lamplit_field{10'000, 0};

/// Two triangles, which the lowest objects touch.
inline bench::Mesh ground(Field field) {
    const float half = bench::field_half(field.count) + 1;
    return {{{-half, -1, -half}, {-half, -1, half}, {half, -1, half}, {half, -1, -half}},
            std::vector<bench::Vec3>(4, {0, 1, 0}),
            {0, 1, 2, 0, 2, 3}};
}

/// A point light that circles among the objects.
struct Lamp {
    bench::Vec3 center, color;
    float phase;

    [[nodiscard]] bench::Vec3 position(int frame) const {
        const float angle = phase + static_cast<float>(frame) / 30;
        return {center.x + 4 * std::cos(angle), center.y, center.z + 4 * std::sin(angle)};
    }
};

inline std::vector<Lamp> lamps() {
    std::mt19937 random(2);
    const float half = bench::field_half(lamplit_field.count);
    std::vector<Lamp> list(lamp_count);
    for (Lamp& lamp : list) {
        lamp.center = {bench::uniform(random, -half, half), bench::uniform(random, 1, 8),
                       bench::uniform(random, -half, half)};
        const float hue = bench::uniform(random, 0, 2 * bench::pi);
        const auto wave = [&](float shift) { return std::pow(0.5F + 0.5F * std::sin(hue + shift), 2.0F); };
        lamp.color = {wave(0), wave(2.1F), wave(4.2F)};
        lamp.phase = bench::uniform(random, 0, 2 * bench::pi);
    }
    return list;
}

/// usage: PROGRAM [FRAME PICTURE]. Prints a frame's mean processor time on all threads and then its median time, in
/// milliseconds; or saves the screen at a frame. All engines draw the same frames.
/// `set_up()` adds the ground and lights to the started engine, and `before(frame)` moves the lights.
template <class SetUp, class Before>
int run(bench::Engine& engine, Field field, int argc, char** argv, const SetUp& set_up, const Before& before) {
    constexpr int warm_up = 3, timed = 21;
    const bench::Workload defaults;
    std::mt19937 random(1);
    const std::vector<bench::Object> objects = bench::field(random, field.count, field.moving_one_in);
    engine.start(bench::shapes(), objects.size(), defaults.far_plane);
    std::vector<size_t> movers;
    for (size_t i = 0; i < objects.size(); ++i) {
        engine.create(i, objects[i]);
        if (objects[i].moves) movers.push_back(i);
    }
    set_up();
    engine.finish_building();

    int frame = 0;
    const auto show_until = [&](int end) {
        std::vector<double> times;
        for (; frame < end; ++frame) {
            const auto start = std::chrono::steady_clock::now();
            for (const size_t i : movers) bench::animate(engine, i, objects[i], frame);
            before(frame);
            engine.draw(bench::eye_at(frame, defaults.eye_height), bench::target_at(frame));
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
        return times;
    };
    if (argc == 3) {
        show_until(std::atoi(argv[1]) + 1);
        return bench::save_screen(argv[2]) ? 0 : 1;
    }
    show_until(warm_up);
    const std::clock_t start = std::clock();
    std::vector<double> times = show_until(warm_up + timed);
    const double processor_ms = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::sort(times.begin(), times.end());
    std::printf("%.4f %.4f\n", processor_ms / timed, times[timed / 2]);
    std::fflush(stdout);
    return 0;
}

}  // namespace lighting
