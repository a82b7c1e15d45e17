// A figure as Half-Life's tools keep one: a skinned SMD, and one more SMD for each clip.
#include <diorama/diorama.h>

#include <random>

int main() {
    // This writes fox.smd, its texture, fox_stand.smd, fox_walk.smd and so on. SMD has no morph targets.
    const auto folder = std::filesystem::temp_directory_path() / ("figure" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    dio::ModelData model = *dio::mascot();
    dio::ModelNode& body = model.nodes[node_named(model, "mascot")];
    dio::Mesh mesh = body.mesh->data();
    mesh.targets.clear();
    body.mesh = mesh;
    dio::or_throw(dio::save_model(model, folder / "fox.smd"));

    dio::App app({.title = "Half-Life figure"});
    dio::Scene& scene = app.scene();
    const std::vector<dio::ClipFile> clips{{folder / "fox_stand.smd", "stand"},
                                           {folder / "fox_walk.smd", "walk"},
                                           {folder / "fox_run.smd", "run"},
                                           {folder / "fox_jump.smd", "jump"}};
    for (double x = -1.8; const dio::ClipFile& clip : clips) {
        const dio::Node stand = scene.add<dio::Group>({}, {.position = {x, 0, 0}, .rotation = {0, 35, 0}});
        stand.add<dio::Actor>({.file = folder / "fox.smd", .clip = clip.name, .time = 1.05, .clip_files = clips});
        stand.add<dio::Cylinder>({.radius = 0.52F, .height = 0.08F}, {.position = {0, -0.04, 0}})
            ->set_material({.color = dio::rgb(0x6B7785), .roughness = 1});
        stand.add<dio::HudText>(
            {.text = clip.file.filename().string(), .align = dio::Align::center, .pixels = {0, 64}, .anchored = true});
        x += 1.2;
    }
    std::filesystem::remove_all(folder);

    app.view().settings().background = dio::rgb(0x262C33);
    scene.add<dio::Camera>({.fov = 22}, {.position = {0, 1.9, 7.6}, .rotation = {-8.5F, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.76, 0}});
    return app.run();
}
