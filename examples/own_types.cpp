// A type of node and a behavior that the library does not know, saved to a scene file and loaded again.
#include <diorama/diorama.h>

#include <random>

namespace {

struct Gear {
    int teeth = 12;
    float thickness = 0.3F;

    [[nodiscard]] float radius() const { return static_cast<float>(teeth) / 12; }

    static void describe(dio::PropertyList<Gear>& list) {
        list.name("Gear", "A toothed wheel around the Z axis.");
        list.add("teeth", &Gear::teeth, "How many; they set the radius.", {.at_least = 6, .at_most = 500});
        list.add("thickness", &Gear::thickness, "Meters along Z.", {.above = 0});
    }
};

dio::Mesh make_mesh(const Gear& gear) {
    // Each step around the axis has four vertices: on the rim and on the hole, at the front and the back.
    const auto steps = static_cast<std::uint32_t>(4 * gear.teeth);
    dio::Mesh mesh;
    for (std::uint32_t step = 0; step < steps; ++step) {
        const dio::Vec2 way = dio::rotate({1, 0}, 360 * (static_cast<float>(step) - 0.5F) / static_cast<float>(steps));
        const dio::Vec2 rim = way * (gear.radius() + (step % 4 < 2 ? 0.13F : -0.15F));
        const dio::Vec2 hole = way * gear.radius() * 0.45F;
        const float z = gear.thickness / 2;
        mesh.positions.insert(mesh.positions.end(), {{hole, z}, {rim, z}, {rim, -z}, {hole, -z}});
        for (std::uint32_t side = 0; side < 4; ++side) {
            const auto at = [&](std::uint32_t ahead, std::uint32_t across) {
                return 4 * ((step + ahead) % steps) + (side + across) % 4;
            };
            mesh.indices.insert(mesh.indices.end(), {at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0)});
        }
    }
    dio::compute_normals(mesh, 25);
    return mesh;
}

struct Driven {
    dio::Node driver{};

    void update(dio::Node& node, const dio::Tick& /*tick*/) const {
        if (!driver) return;
        // The teeth of the two wheels pass the point where they touch at the same rate, half a tooth apart.
        const dio::Vec3 way = node.position() - driver.position();
        const dio::Vec3 spoke = driver.left();
        const float contact = dio::degrees(std::atan2(way.y, way.x));
        const float passed =
            (dio::degrees(std::atan2(spoke.y, spoke.x)) - contact) * static_cast<float>(driver.get(&Gear::teeth));
        node.set_rotation({0, 0, contact + 180 + (180 - passed) / static_cast<float>(node.get(&Gear::teeth))});
    }

    static void describe(dio::PropertyList<Driven>& list) {
        list.name("Driven", "Turns a gear with the one that it touches.");
        list.add("driver", &Driven::driver, "The other gear.");
    }
};

void write_clockwork(const std::filesystem::path& file) {
    dio::Scene scene;
    auto large = scene.add<Gear>({.teeth = 24}, {.name = "large"});
    large->set_material({.color = dio::rgb(0xE9B44C), .metallic = 0.6F, .roughness = 0.35F});
    large->attach<dio::Spin>({.degrees_per_second = 15, .axis = {0, 0, 1}});
    for (const auto& [teeth, angle, color] : {std::tuple(12, 20.0F, 0x50A2A7U), std::tuple(16, 190.0F, 0xC8553DU)}) {
        const Gear gear{.teeth = teeth, .thickness = 0.45F};
        auto small =
            scene.add(gear, {.position = {dio::rotate({large->get().radius() + gear.radius() + 0.04F, 0}, angle), 0}});
        small->set_material({.color = dio::rgb(color), .metallic = 0.3F, .roughness = 0.35F});
        small->attach<Driven>({.driver = large});
    }
    scene.add<dio::Camera>({.fov = 30, .target = large}, {.position = {3.5, 3, 10.5}})->attach<dio::Orbit>();
    dio::or_throw(scene.save(file));
}

}  // namespace

int main() {
    dio::register_type<Gear>();
    dio::register_type<Driven>();
    const auto file =
        std::filesystem::temp_directory_path() / ("clockwork" + std::to_string(std::random_device()()) + ".dio");
    write_clockwork(file);

    dio::App app({.title = "Own types"});
    dio::or_throw(app.scene().load(file));
    std::filesystem::remove(file);
    return app.run();
}
