// A click turns a piece red, and a drag slides it over the board.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Picking: click and drag"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Cube>({.size = {9, 0.3F, 6}}, {.position = {0, -0.15, 0}, .pickable = false})
        ->set_material({.color = dio::rgb(0x457B9D), .roughness = 0.8F});
    for (int index = 0; index < 15; ++index) {
        const int row = index / 5;
        const dio::NodeOptions place{.position = {1.7 * (index % 5 - 2), 0.5, 1.8 * (row - 1)}};
        const dio::Node piece =
            index % 2 == 0 ? dio::Node(scene.add<dio::Sphere>({}, place)) : scene.add<dio::Cube>({}, place);
        piece.set_material({.color = dio::colors::white, .roughness = 0.3F});
    }
    scene.add<dio::Camera>({.fov = 32}, {.position = {0, 8, 10.5}, .rotation = {-38, 0, 0}});

    dio::Node chosen;
    const auto choose = [&](dio::Node node) {
        if (chosen) chosen.set(&dio::Material::color, dio::colors::white);
        chosen = node;
        if (chosen) chosen.set(&dio::Material::color, dio::rgb(0xE63946));
    };
    choose(app.view().pick(app.view().to_screen({0, 0.5, 0})));

    dio::DVec3 grip{0};  // Where the pointer holds the piece.
    app.on_update([&](const dio::Tick& tick) {
        const dio::Vec2 pointer = tick.input.pointer();
        if (tick.input.pressed(dio::MouseButton::left)) {
            const std::optional<dio::Hit> hit = app.view().hit(pointer);
            choose(hit ? hit->node : dio::Node());
            if (hit) grip = hit->point;
        }
        if (!chosen || !tick.input.held(dio::MouseButton::left)) return;
        const dio::Ray ray = app.view().ray(pointer);
        if (const auto reach = dio::intersect(ray, dio::PlaneEquation{.normal = {0, 1, 0}, .offset = -grip.y})) {
            chosen.translate(ray.at(*reach) - grip);
            grip = ray.at(*reach);
        }
    });
    return app.run();
}
