// Captions in Latin and Cyrillic over a scene: fixed to the corners, and following a planet.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Captions"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x0B1020);
    scene.add<dio::Camera>({}, {.position = {0, 2.4, 6}, .rotation = {-22, 0, 0}});

    scene.add<dio::Sphere>({.radius = 0.8F})
        ->set_material({.color = dio::colors::gold, .emissive = dio::rgb(0xB05A10)});
    auto orbit = scene.add<dio::Group>({}, {.rotation = {0, -50, 0}});
    orbit->attach<dio::Spin>({.degrees_per_second = 20});
    auto planet = orbit->add<dio::Sphere>({.radius = 0.3F}, {.position = {2.4, 0, 0}});
    planet->set_material({.color = dio::rgb(0x3C82DC)});
    planet->add<dio::HudText>({.text = "Earth · Земля",
                               .align = dio::Align::center,
                               .vertical_align = dio::VerticalAlign::bottom,
                               .outline = 0.08F,
                               .anchored = true},
                              {.position = {0, 0.4, 0}});

    scene.add<dio::HudSprite>({.size = {330, 100}, .color = {0.3F, 0.45F, 0.9F, 0.25F}, .pixels = {20, 20}});
    scene.add<dio::HudText>(
        {.text = "Hello, world!\nПривет, мир!", .font = {.bold = true}, .size = 32, .pixels = {36, 32}});

    auto clock = scene.add<dio::HudText>({.text = "Day 0 · День 0",
                                          .font = {"monospace"},
                                          .size = 16,
                                          .align = dio::Align::right,
                                          .vertical_align = dio::VerticalAlign::bottom,
                                          .color = dio::colors::gold,
                                          .relative = {1, 1},
                                          .pixels = {-20, -16}});
    clock->on_update([](dio::Node& self, const dio::Tick& tick) {
        const std::string day = std::to_string(static_cast<int>(tick.time * 20));
        self.set(&dio::HudText::text, "Day " + day + " · День " + day);
    });
    return app.run();
}
