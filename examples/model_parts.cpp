// Loads one model file three times, and recolors and removes parts by name.
#include <diorama/diorama.h>

#include <random>

namespace {

/// Stands in for a file from a modeling program.
void write_truck(const std::filesystem::path& file) {
    dio::Scene truck;
    const auto box = [&](const std::string& name, dio::Vec3 size, dio::DVec3 position, dio::Color color) {
        truck.add<dio::Cube>({size}, {.name = name, .position = position})
            ->set_material({.color = color, .roughness = 0.35F});
    };
    box("frame", {1.2F, 0.2F, 3.4F}, {0, 0.45, 0}, dio::rgb(0x3D405B));
    box("cab", {1.4F, 1.1F, 1}, {0, 1.1, 1.2}, dio::rgb(0xE63946));
    box("windows", {1.44F, 0.4F, 0.7F}, {0, 1.35, 1.38}, dio::rgb(0x1D3557));
    box("cargo", {1.5F, 1.4F, 2.2F}, {0, 1.28, -0.55}, dio::rgb(0xF1FAEE));
    for (const dio::DVec3 place :
         {dio::DVec3(0.7, 0.38, 1.15), {-0.7, 0.38, 1.15}, {0.7, 0.38, -1.1}, {-0.7, 0.38, -1.1}}) {
        truck.add<dio::Sphere>({.radius = 0.38F}, {.name = "wheel", .position = place, .scale = {0.45F, 1, 1}})
            ->set_material({.color = dio::rgb(0x222222), .roughness = 0.7F});
    }
    dio::or_throw(truck.save(file));
}

}  // namespace

int main() {
    const auto file =
        std::filesystem::temp_directory_path() / ("truck" + std::to_string(std::random_device()()) + ".glb");
    write_truck(file);

    dio::App app({.title = "Model parts"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Model>({.file = file}, {.position = {-2.6, 0, 0}});

    auto recolored = scene.add<dio::Model>({.file = file});
    recolored->find("cab")->set(&dio::Material::color, dio::rgb(0x2A9D8F));
    recolored->find("cargo")->set_material({.color = dio::rgb(0xFFB703)});

    auto empty = scene.add<dio::Model>({.file = file}, {.position = {2.6, 0, 0}});
    empty->find("cargo")->remove();
    std::filesystem::remove(file);

    scene.add<dio::Cube>({.size = {9, 0.2F, 5}}, {.position = {0, -0.1, 0}})
        ->set_material({.color = dio::rgb(0x8D99AE), .roughness = 0.9F});
    scene.add<dio::Camera>({.fov = 30}, {.position = {6.5, 5, 10}, .rotation = {-20.5F, 32, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.5, 0}});
    return app.run();
}
