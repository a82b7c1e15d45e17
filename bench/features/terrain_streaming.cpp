// A flight of 20 km over 16,385 by 16,385 heights in a tiled file, which it first writes to the working folder.
// It prints the longest frame and the median one, and the most memory that it needed.
#include "terrain_scene.h"

namespace {

constexpr const char* tiled_file = "terrain-16385.htf";

/// In a process of its own, whose memory does not count.
bool write_tiled_file() {
    const pid_t child = fork();
    if (child == 0) std::_Exit(dio::save_heights(*flight::mountains(16'385), tiled_file) ? 0 : 1);
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

}  // namespace

int main(int argc, char** argv) {
    if (!std::filesystem::exists(tiled_file) && !write_tiled_file()) return 1;
    flight::Stage stage({.file = tiled_file}, 50'000);
    const dio::Ground ground = stage.terrain.ground();
    const int status = flight::run(
        argc, argv, [&](float x, float z) { return static_cast<float>(ground.at(x, z).height); },
        [&](bench::Vec3 eye, bench::Vec3 target) { stage.show(eye, target); }, 2500, 8);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::fprintf(stderr, "peak memory: %ld MB\n", usage.ru_maxrss / 1024);
    return status;
}
