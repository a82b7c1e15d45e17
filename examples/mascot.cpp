// The ready-made character, with its five clips on keys. S saves it as glTF and as MD2.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Mascot"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x4A86C5);
    scene.add<dio::Camera>({.fov = 28}, {.position = {1.2, 1.5, 4.6}, .rotation = {-8, 14.6F, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.83, 0}});
    scene.add<dio::Cylinder>({.radius = 0.65F, .height = 0.08F, .slices = 96}, {.position = {0, -0.04, 0}})
        ->set_material({.color = dio::rgb(0x8CC56A), .roughness = 1});

    auto fox = scene.add<dio::Actor>({.model = dio::mascot(), .clip = "wave"});
    app.on_key(dio::Key::digit1, [=] { fox->play("stand"); });
    app.on_key(dio::Key::digit2, [=] { fox->play("walk"); });
    app.on_key(dio::Key::digit3, [=] { fox->play("run"); });
    app.on_key(dio::Key::digit4, [=] { fox->play("jump", {.playback = dio::Playback::once, .then = "stand"}); });
    app.on_key(dio::Key::digit5, [=] { fox->play("wave"); });

    scene.add<dio::HudText>(
        {.text = "1  Stand\n2  Walk\n3  Run\n4  Jump\n5  Wave", .line_spacing = 1.3F, .pixels = {24, 20}});
    auto note = scene.add<dio::HudText>({.text = "S  Save as mascot.glb and mascot.md2",
                                         .vertical_align = dio::VerticalAlign::bottom,
                                         .relative = {0, 1},
                                         .pixels = {24, -20}});
    app.on_key(dio::Key::s, [=] {
        dio::Result<> saved = dio::save_model(*dio::mascot(), "mascot.glb");
        if (saved) saved = dio::save_model(*dio::mascot(), "mascot.md2");
        note->set(&dio::HudText::text, saved ? "Saved mascot.glb and mascot.md2" : saved.error().message);
    });
    return app.run();
}
