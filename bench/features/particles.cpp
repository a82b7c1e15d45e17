// 200,000 particles that add their light, which no engine sorts. With an argument they cover, and are sorted.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>

#include "../peers/fountain.h"

int main(int argc, char** /*argv*/) {
    fountain::keep_driver_on_this_thread();
    dio::App app({.size = {bench::width, bench::height}, .vsync = false});
    app.view().settings().samples = 1;
    dio::Scene& scene = app.scene();
    scene.add<dio::Camera>({.fov = bench::fov_y_degrees}, {.position = {0, fountain::eye.y, fountain::eye.z}});
    const auto emitter = scene.add<dio::Emitter>({.interval = fountain::life / fountain::count,
                                                  .life = fountain::life,
                                                  .velocity = {0, fountain::speed, 0},
                                                  .velocity_spread = fountain::spread,
                                                  .acceleration = {0, fountain::gravity, 0},
                                                  .size = fountain::radius,
                                                  .glow = argc > 1 ? 0.0F : 1.0F});
    fountain::time_frames(
        [&] {
            scene.step(fountain::step);
            app.view().draw();
            app.view().finish();
        },
        [&] { return emitter->count(); });
    return 0;
}
