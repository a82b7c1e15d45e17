// Nodes come and go while the loop runs. Space adds a burst, and Backspace removes all.
#include <diorama/diorama.h>

#include <random>

int main() {
    dio::App app({.title = "Run-time scene: Space, Backspace", .show_fps = true});
    dio::Scene& scene = app.scene();
    scene.add<dio::Cube>({.size = {0.8F, 0.4F, 0.8F}})
        ->set_material({.color = dio::colors::silver, .metallic = 1, .roughness = 0.3F});
    scene.add<dio::Camera>({}, {.position = {0, 3.4, 7.5}, .rotation = {-10, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, 2, 0}});
    auto fountain = scene.add<dio::Group>();

    std::minstd_rand random(1);  // NOLINT(cert-msc51-cpp): the same fountain at every run.
    std::uniform_real_distribution<float> spread(-1, 1);
    const auto launch = [&] {
        auto cube = fountain->add<dio::Cube>({.size = dio::Vec3(0.16F)});
        cube->set_material({.color = dio::hsv(static_cast<float>(scene.time()) * 200, 0.8F), .roughness = 0.3F});
        cube->attach<dio::Spin>({.degrees_per_second = 300, .axis = {spread(random), spread(random), 1}});
        dio::Vec3 velocity{3 * spread(random), 8.5F + spread(random), 2 * spread(random)};
        cube->on_update([velocity](dio::Node& node, const dio::Tick& tick) mutable {
            velocity.y -= 9.81F * tick.seconds;
            node.translate(velocity * tick.seconds);
            if (node.position().y < -1) node.remove();
        });
    };
    scene.timers().every(0.003, launch);
    app.on_key(dio::Key::space, [&] {
        for (int count = 0; count < 2000; ++count) launch();
    });
    app.on_key(dio::Key::backspace, [&] { fountain->remove_children(); });
    return app.run();
}
