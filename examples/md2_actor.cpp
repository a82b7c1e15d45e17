// A Quake 2 figure and its weapon, from two MD2 files with the same frames. Enter toggles run and stand.
#include <diorama/diorama.h>

#include <random>

namespace {

/// Stands in for the files of a game.
void write_md2_files(const std::filesystem::path& folder) {
    dio::ModelData model = *dio::mascot();
    dio::or_throw(dio::save_model(model, folder / "tris.md2"));
    model.nodes[node_named(model, "mascot")].mesh = {};
    model.add({.parent = node_named(model, "right_grip"), .mesh = dio::mascot_blaster()->nodes[0].mesh, .material = 0});
    dio::or_throw(dio::save_model(model, folder / "weapon.md2"));
}

}  // namespace

int main() {
    const auto folder = std::filesystem::temp_directory_path() / ("quake" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    write_md2_files(folder);

    dio::App app({.title = "MD2 actor"});
    dio::Scene& scene = app.scene();
    auto fox = scene.add<dio::Actor>({.file = folder / "tris.md2", .clip = "run", .time = 0.12});
    fox->add<dio::Actor>({.file = folder / "weapon.md2", .leader = fox});
    std::filesystem::remove_all(folder);
    app.on_key(dio::Key::enter, [=] { fox->play(fox->clip() == "run" ? "stand" : "run"); });

    app.view().settings().background = dio::rgb(0x3A2F45);
    scene.add<dio::Cylinder>({.radius = 0.65F, .height = 0.08F, .slices = 96}, {.position = {0, -0.04, 0}})
        ->set_material({.color = dio::rgb(0x8A7396), .roughness = 1});
    scene.add<dio::Camera>({.fov = 28}, {.position = {-3.5, 1.4, 2.45}, .rotation = {-9, -55, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.73, 0}});
    scene.add<dio::HudText>({.pixels = {24, 20}})->on_update([=](dio::Node& caption, const dio::Tick& /*tick*/) {
        const std::string frame = std::to_string(static_cast<int>(fox->frame()));
        caption.set(&dio::HudText::text, "Enter  Run or stand\n\n" + fox->clip() + ", frame " + frame);
    });
    return app.run();
}
