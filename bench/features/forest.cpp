// A flight over 20,000 Tree nodes. It first writes the tree's meshes and textures, which the peers load.
#include "peers/forest.h"

#include <diorama/app/app.h>
#include <diorama/asset/files.h>
#include <diorama/formats/binary.h>
#include <diorama/plants/card.h>
#include <diorama/plants/specimen.h>
#include <diorama/plants/tree.h>

namespace forest {
namespace {

void append_part(std::string& bytes, const dio::Mesh& mesh, const dio::Material& material) {
    const dio::Image& image = material.texture.image->image;
    const auto count = [](auto size) { return static_cast<uint32_t>(size); };
    dio::append_value(bytes, Part{count(mesh.positions.size()), count(mesh.indices.size()), count(image.width()),
                                  count(image.height())});
    for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
        const dio::Vec3 p = mesh.positions[at];
        const dio::Vec3 n = mesh.normals[at];
        const dio::Color own = mesh.colors.empty() ? dio::colors::white : mesh.colors[at];
        const dio::Color& all = material.color;
        dio::append_value(bytes, Vertex{{p.x, p.y, p.z},
                                        {n.x, n.y, n.z},
                                        {own.r * all.r, own.g * all.g, own.b * all.b},
                                        {mesh.uvs[at].x, mesh.uvs[at].y}});
    }
    for (const uint32_t index : mesh.indices) dio::append_value(bytes, index);
    for (const dio::Rgba8 texel : image.pixels()) dio::append_value(bytes, texel);
}

void write_tree() {
    const dio::SharedFigure figure = make_figure(dio::Tree{});
    const dio::plants::Specimen& tree = dio::plants::changeable<dio::plants::SpecimenFigure>(*figure).specimen();
    const dio::Vec3 size(tree.near.box.size());
    std::string bytes;
    dio::append_value(bytes, std::max({size.x, size.y, size.z}) * flight::focal_length / dio::plants::card_texels);
    for (const dio::plants::Piece& piece : tree.near.pieces) append_part(bytes, piece.mesh->data(), piece.material);

    // The peers' billboard has the first view alone.
    const dio::plants::Piece& card = tree.far().pieces.front();
    const dio::Components& half_size = card.material.uniforms.back().value;
    const dio::Components& crop = card.material.uniforms.front().value;
    dio::Mesh mesh = card.mesh->data();
    for (std::size_t at = 0; at < 4; ++at) {
        mesh.uvs[at] = glm::mix(dio::Vec2(crop[0], crop[1]), dio::Vec2(crop[2], crop[3]), mesh.uvs[at]);
        const dio::Vec2 corner = (mesh.uvs[at] - 0.5F) * dio::Vec2(2 * half_size[0], -2 * half_size[1]);
        mesh.positions[at] = {corner.x, corner.y + tree.near.box.center().y, 0};
        mesh.uvs[at] /= dio::Vec2(8, 3);
    }
    append_part(bytes, mesh, card.material);
    dio::or_throw(dio::write_file(tree_file, std::move(bytes)));
}

}  // namespace
}  // namespace forest

int main(int argc, char** argv) {
    forest::write_tree();
    dio::App app({.size = {bench::width, bench::height}, .position = {{0, 0}}, .vsync = false});
    dio::ViewSettings& settings = app.view().settings();
    settings.background = {bench::background.x, bench::background.y, bench::background.z};
    settings.tone_map = dio::ToneMap::none;
    settings.samples = 1;
    dio::Scene& scene = app.scene();
    auto camera = scene.add<dio::Camera>(
        {.fov = bench::fov_y_degrees, .near_plane = bench::near_plane, .far_plane = forest::far_plane});
    scene.add<dio::Light>(
        {.kind = dio::LightKind::parallel, .direction = {-bench::to_light.x, -bench::to_light.y, -bench::to_light.z}});
    for (const forest::Place& place : forest::places())
        scene.add<dio::Tree>({}, {.position = {place.x, 0, place.z},
                                  .rotation = {0, place.turn_degrees, 0},
                                  .scale = dio::Vec3(place.scale)});
    return forest::run(argc, argv, [&](bench::Vec3 eye, bench::Vec3 target) {
        camera.set_position({eye.x, eye.y, eye.z});
        camera.point_at({target.x, target.y, target.z});
        app.view().draw();
        app.view().finish();
    });
}
