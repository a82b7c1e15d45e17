// One emitter, 3 meters up, is rain or snow by its aspect and alpha alone. Space changes the weather.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>

int main() {
    dio::App app({.title = "Rain and snow: Space"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0x2C3848);
    settings.fog = {.mode = dio::FogMode::linear, .color = settings.background, .start = 5, .end = 24};
    scene.add<dio::Plane>({.width = 60, .height = 60}, {.position = {0, -2, 0}, .rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x34482F), .roughness = 1});
    for (int tree = 0; tree < 24; ++tree) {
        const dio::DVec3 place(std::fmod(tree * 7.7, 22) - 11, -0.5, -std::fmod(tree * tree * 1.37, 11));
        scene.add<dio::Cone>({}, {.position = place, .scale = {1.5F, 3, 1.5F}})
            ->set_material({.color = dio::rgb(0x1C4030), .roughness = 1});
    }

    auto weather = scene.add<dio::Emitter>({.interval = 0.01F,
                                            .position_spread = 5,
                                            .spread_range = {1, 0, 1},
                                            .velocity = {0, -5, 0},
                                            .size = 0.1F,
                                            .aspect = 0.07F,
                                            .color = {1, 1, 1, 0.5F},
                                            .fade = dio::ParticleFade::none},
                                           {.position = {0, 3, 0}});
    scene.add<dio::Camera>({}, {.position = {0, 0, 8}});

    app.on_key(dio::Key::space, [&] {
        dio::Emitter changed = weather.get();
        const bool snows = changed.aspect < 1;
        changed.aspect = snows ? 1 : 0.07F;
        changed.color.a = snows ? 1 : 0.5F;
        weather.set(changed);
    });
    return app.run();
}
