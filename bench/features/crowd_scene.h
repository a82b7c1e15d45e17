// What Diorama's two crowd benchmarks share.
#pragma once

#include <diorama/actor/rigging.h>
#include <diorama/diorama.h>

#include "peers/crowd.h"

namespace crowd {

inline dio::Vec3 convert(bench::Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline dio::Color to_color(bench::Vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline dio::ModelData walker_model(bool fine, const dio::Material& material) {
    const walker::Body body = walker::body(fine);
    dio::Mesh mesh{.indices = {body.indices.begin(), body.indices.end()}};
    for (const walker::Vertex& vertex : body.vertices) {
        mesh.positions.push_back(convert(vertex.position));
        mesh.normals.push_back(convert(vertex.normal));
        if (material.texture.usable()) mesh.uvs.emplace_back(vertex.uv[0], vertex.uv[1]);
        dio::Influences& influences = mesh.influences.emplace_back();
        for (std::size_t at = 0; at < vertex.bones.size(); ++at) influences.add(vertex.bones[at], vertex.weights[at]);
    }

    std::vector<dio::Joint> joints;
    dio::Clip walk = dio::framed_clip("walk", walker::key_count, walker::keys_a_second, false);
    for (const walker::Bone& bone : walker::bones()) {
        std::vector<dio::Transform> keys;
        for (int key = 0; key < walker::key_count; ++key) {
            const auto [x, y, z, w] = walker::rotation_key(bone, key);
            keys.push_back({convert(bone.parent < 0 ? walker::root_key(key) : walker::offset_of(bone)), {w, x, y, z}});
        }
        dio::add_frames(walk, static_cast<std::uint32_t>(joints.size()), keys);
        joints.push_back({bone.name, bone.parent < 0 ? "" : walker::bones()[bone.parent].name, convert(bone.head)});
    }
    dio::ModelData model = *dio::rigged_model(std::move(mesh), joints, material);
    model.clips.push_back(std::move(walk));
    return model;
}

inline int run_actors(int argc, char** argv, dio::Actor actor, int count) {
    dio::App app({.size = {bench::width, bench::height}, .position = {{0, 0}}, .vsync = false});
    dio::ViewSettings& settings = app.view().settings();
    settings.background = to_color(bench::background);
    settings.tone_map = dio::ToneMap::none;
    settings.samples = 1;
    dio::Scene& scene = app.scene();
    scene
        .add<dio::Camera>({.fov = bench::fov_y_degrees, .near_plane = bench::near_plane, .far_plane = far_plane},
                          {.position = convert(eye)})
        .point_at(convert(target));
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = -convert(bench::to_light)});
    actor.clip = "walk";
    for (const Member& member : members(count)) {
        actor.time = member.time;
        scene.add<dio::Actor>(actor,
                              {.position = convert(member.position), .rotation = {0, dio::degrees(member.yaw), 0}});
    }
    return run(argc, argv, [&](double seconds) {
        scene.step(seconds);
        app.view().draw();
        app.view().finish();
    });
}

}  // namespace crowd
