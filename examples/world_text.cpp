// Solid and flat text in four scripts. The fonts that have them are found by themselves.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Text in the world: drag to orbit"});
    dio::Scene& scene = app.scene();

    struct Word {
        const char* text;
        const char* script;
        dio::DVec3 position;
        dio::Color color;
    };
    for (const Word& word : {Word{"Hello", "Latin · Grüße", {-1.9, 1.1, 0}, dio::rgb(0xF2A33A)},
                             Word{"Привет", "Cyrillic · Кириллица", {1.9, 1.1, 0}, dio::rgb(0x4FA3F7)},
                             Word{"مرحبا", "Arabic · العربية", {-1.9, -0.6, 0}, dio::rgb(0x4CC38A)},
                             Word{"你好世界", "CJK · 漢字 かな", {1.9, -0.6, 0}, dio::rgb(0xEF5B5B)}}) {
        auto letters = scene.add<dio::SpaceText>(
            {.text = word.text, .font = {.bold = true}, .size = 0.8F, .depth = 0.15F}, {.position = word.position});
        letters->set_material({.color = word.color, .roughness = 0.35F});
        letters->add<dio::FlatText>({.text = word.script, .size = 0.24F}, {.position = {0, -0.7, 0.1}});
    }
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {-0.25F, -0.35F, -1}});
    auto camera = scene.add<dio::Camera>({.fov = 30}, {.position = {-2, 1.5, 8.5}});
    camera->point_at({0, 0, 0});
    camera->attach<dio::Orbit>();
    return app.run();
}
