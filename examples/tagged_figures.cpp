// 64 figures in the manner of Quake 3: legs, torso and head are models of their own, made of vertex frames and
// joined by tags. Each part plays its own clip.
#include <diorama/diorama.h>

namespace {

/// The mascot with only the triangles that hang from one bone, less those that hang from another.
dio::ModelData trimmed(std::uint32_t root, std::uint32_t end) {
    dio::ModelData model = *dio::mascot();
    dio::ModelNode& body = model.nodes[node_named(model, "mascot")];
    dio::Mesh mesh = body.mesh->data();
    std::erase_if(mesh.indices, [&](std::uint32_t vertex) {
        std::uint32_t bone = model.skins[0].joints[mesh.influences[vertex].joints[0]];
        while (bone != root && bone != end && bone != dio::no_index) bone = model.nodes[bone].parent;
        return bone != root;
    });
    dio::weld(mesh);
    body.mesh = mesh;
    return model;
}

/// Stands in for an MD3 file: that part in frames, as seen from its root, with a tag where it ends.
dio::SharedModel framed_part(std::uint32_t root, std::uint32_t end, const std::string& tag_name) {
    const dio::ModelData source = trimmed(root, end);
    const auto frame_at = [&](const dio::Clip* clip, double seconds) {
        const dio::ModelData still = posed(source, clip, seconds);
        const std::vector<dio::Affine> places = still.placements();
        const auto place = [&](std::uint32_t bone) { return bone == dio::no_index ? dio::Affine() : places[bone]; };
        dio::Mesh mesh = still.nodes.back().mesh->data();
        transform(mesh, relative_to(place(root), {}));
        return std::pair(mesh, decompose(relative_to(place(root), place(end))));
    };

    auto [mesh, tag_at_rest] = frame_at(nullptr, 0);
    dio::ModelData part;
    const std::uint32_t shape = part.add({.material = part.add(source.materials[0])});
    const std::uint32_t tag = part.add({.name = tag_name, .transform = tag_at_rest});
    for (const dio::Clip& clip : source.clips) {
        dio::Clip framed = dio::framed_clip(clip.name, std::lround(clip.seconds * 20), 20, true);
        add_frames(framed, shape, mesh.targets.size());
        std::vector<dio::Transform> tag_places;
        for (std::uint32_t frame = 0; frame < framed.frames; ++frame) {
            const auto [bent, tag_place] = frame_at(&clip, frame / 20.0);
            mesh.targets.push_back(morph_target(clip.name, mesh, bent));
            tag_places.push_back(tag_place);
        }
        add_frames(framed, tag, tag_places);
        part.clips.push_back(framed);
    }
    part.nodes[shape].mesh = mesh;
    return std::make_shared<dio::ModelData>(part);
}

}  // namespace

int main() {
    dio::App app({.title = "Tagged figures", .show_fps = true});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x232A3D);
    scene.add<dio::Camera>({.fov = 30}, {.position = {0, 5.4, 13.2}, .rotation = {-22.7F, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, -0.12, 0}});
    scene.add<dio::Cube>({.size = {9, 0.2F, 9}}, {.position = {0, -0.1, 0}})
        ->set_material({.color = dio::rgb(0x7C8BB0), .roughness = 0.9F});
    scene.add<dio::HudText>({.text = "Drag to turn", .pixels = {24, 20}});

    const std::uint32_t waist = node_named(*dio::mascot(), "spine");
    const std::uint32_t nape = node_named(*dio::mascot(), "head");
    const dio::SharedModel lower = framed_part(dio::no_index, waist, "tag_torso");
    const dio::SharedModel upper = framed_part(waist, nape, "tag_head");
    const dio::SharedModel head = framed_part(nape, dio::no_index, "tag_ground");
    const std::array<std::string, 4> gaits{"stand", "walk", "run", "jump"};
    const std::array<std::string, 4> gestures{"wave", "run", "stand", "jump"};
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const double time = 0.37 * row + 0.21 * column;
            auto legs = scene.add<dio::Actor>({.model = lower, .clip = gaits.at((row + column) % 4), .time = time},
                                              {.position = {1.1 * (column - 3.5), 0, 1.1 * (row - 3.5)}});
            auto torso = legs->socket("tag_torso")
                             .add<dio::Actor>({.model = upper, .clip = gestures.at(column % 4), .time = time});
            torso->socket("tag_head")
                .add<dio::Actor>({.model = head, .clip = row % 2 == 0 ? "stand" : "wave", .time = time});
        }
    }
    return app.run();
}
