// Diorama on the workloads that the peers run too: the public API, and default settings but for
// tone mapping and anti-aliasing, which no peer does either.
#pragma once

#include <diorama/diorama.h>

#include "peers/workloads.h"

namespace ours {

inline dio::Vec3 convert(bench::Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline dio::Color to_color(bench::Vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline dio::Mesh to_mesh(const bench::Mesh& source) {
    dio::Mesh mesh{.indices = source.indices};
    std::ranges::transform(source.positions, std::back_inserter(mesh.positions), convert);
    std::ranges::transform(source.normals, std::back_inserter(mesh.normals), convert);
    return mesh;
}

class Diorama final : public bench::Engine {
public:
    [[nodiscard]] dio::Scene& scene() { return scene_; }
    [[nodiscard]] dio::Node sun() const { return sun_; }

    dio::Node add_ground(const bench::Mesh& mesh, bench::Vec3 color) {
        const dio::Node ground = scene_.add<dio::Geometry>({dio::SharedMesh(to_mesh(mesh))});
        ground.set_material({.color = to_color(color)});
        return ground;
    }

    void start(const std::vector<bench::Mesh>& meshes, size_t object_count, float far_plane) override {
        dio::ViewSettings& settings = app_.view().settings();
        settings.background = to_color(bench::background);
        settings.tone_map = dio::ToneMap::none;
        settings.samples = 1;
        camera_ = scene_.add<dio::Camera>(
            {.fov = bench::fov_y_degrees, .near_plane = bench::near_plane, .far_plane = far_plane});
        sun_ = scene_.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = -convert(bench::to_light)});
        for (const bench::Mesh& source : meshes) meshes_.emplace_back(to_mesh(source));
        for (int index = 0; index < bench::material_count; ++index)
            materials_.push_back({.color = to_color(bench::color(index))});
        nodes_.resize(object_count);
    }

    void create(size_t index, const bench::Object& object) override {
        const dio::Node parent = object.parent < 0 ? scene_.root() : nodes_[object.parent];
        nodes_[index] = parent.add<dio::Geometry>(
            {meshes_[object.mesh]},
            {.position = convert(object.position), .rotation = {0, dio::degrees(object.yaw), 0}});
        nodes_[index].set_material(materials_[object.material]);
    }

    void place(size_t index, bench::Vec3 position, float yaw) override {
        nodes_[index].set_position(convert(position));
        nodes_[index].set_rotation({0, dio::degrees(yaw), 0});
    }

    void destroy(size_t index) override { nodes_[index].remove(); }

    void draw(bench::Vec3 eye, bench::Vec3 target) override {
        camera_.set_position(convert(eye));
        camera_.point_at(convert(target));
        app_.view().draw();
        app_.view().finish();
    }

    float cast(bench::Vec3 origin, bench::Vec3 direction) override {
        const std::optional<dio::Hit> hit = scene_.cast({convert(origin), convert(direction)});
        return hit ? static_cast<float>(hit->distance) : -1;
    }

private:
    dio::App app_{{.size = {bench::width, bench::height}, .position = {{0, 0}}, .vsync = false}};
    dio::Scene& scene_ = app_.scene();
    dio::Node camera_;
    dio::Node sun_;
    std::vector<dio::SharedMesh> meshes_;
    std::vector<dio::Material> materials_;
    std::vector<dio::Node> nodes_;
};

}  // namespace ours
