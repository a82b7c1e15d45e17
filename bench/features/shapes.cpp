// Creates 20,000 shapes of 50 parameter sets, and draws the first frame with all of them in view.
// The view has drawn before, so that neither this nor its peer is timed starting its driver.
#include <diorama/diorama.h>

#include <chrono>
#include <cstdio>

namespace {

dio::Node add_bench_shape(dio::Scene& scene, int set, const dio::NodeOptions& options) {
    const int step = set / 5;
    const float radius = 0.2F + 0.02F * static_cast<float>(step);
    switch (set % 5) {
        case 0: return scene.add<dio::Cube>({.size = dio::Vec3(2 * radius)}, options);
        case 1: return scene.add<dio::Sphere>({.radius = radius}, options);
        case 2: return scene.add<dio::Cone>({.radius = radius, .height = 0.8F}, options);
        case 3: return scene.add<dio::Cylinder>({.radius = radius, .height = 0.8F}, options);
        default: return scene.add<dio::Capsule>({.radius = radius, .height = 0.4F}, options);
    }
}

}  // namespace

int main() {
    dio::App app({.size = {1280, 720}, .vsync = false});
    dio::Scene& scene = app.scene();
    app.view().settings().tone_map = dio::ToneMap::none;
    app.view().settings().samples = 1;
    scene.add<dio::Camera>({.fov = 60, .near_plane = 1, .far_plane = 500}, {.position = {0, 0, 110}});
    const dio::Node first = scene.add<dio::Cube>();
    app.view().draw();
    app.view().finish();
    first.remove();

    const auto start = std::chrono::steady_clock::now();
    for (int index = 0; index < 20'000; ++index) {
        const int row = index / 200;
        add_bench_shape(scene, index % 50, {.position = {index % 200 - 100, row - 50, 0}});
    }
    app.view().draw();
    app.view().finish();
    std::printf("%.3f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return 0;
}
