#include <diorama/formats/model_files.h>
#include <diorama/terrain/terrain.h>
#include <fmt/core.h>

#include <algorithm>

#include "progress.h"
#include "setup.h"

namespace cli {
namespace {

void check_baked_output(const BakeRequest& request) {
    const std::string extension = dio::extension_of(request.file);
    const bool is_gltf = extension == ".glb" || extension == ".gltf";
    const bool is_light = request.light.kind == dio::BakeKind::lightmap;
    if (extension == ".dio" || (is_gltf && !is_light)) return;
    throw UsageError(fmt::format("{}: {}", request.file.string(),
                                 is_light ? "lightmaps need a .dio file; glTF holds only what `--kind occlusion` bakes"
                                          : "occlusion needs a .dio, .glb or .gltf file"));
}

std::size_t clip_count(const std::filesystem::path& file) {
    return dio::load_model(file).map([](const dio::SharedModel& model) { return model->clips.size(); }).value_or(0);
}

/// Lightmaps or occlusion.
void bake_light(const LoadOptions& load, const LookOptions& look, const BakeRequest& request) {
    check_baked_output(request);
    dio::Scene scene;
    dio::View view(scene, look.size);
    {
        // Not as an Actor, which would take no baked light.
        const Progress progress("Loading " + load.files.front().string());
        dio::or_throw(scene.load(load.files.front()));
    }
    if (const std::size_t clips = clip_count(load.files.front()); clips > 0)
        report(fmt::format("diorama: warning: the model is baked at rest, without its {} clips", clips));
    set_look(view, look);
    Progress progress("Baking");
    const dio::BakeSummary summary =
        dio::or_throw(dio::bake(scene, view, request.light, [&](double share) { return progress.set_share(share); }));
    progress.set_activity("Saving " + request.file.string());
    dio::or_throw(scene.save(request.file));
    fmt::print("{}: {} nodes, {} texels\n", request.file.string(), summary.nodes, summary.texels);
}

/// From a file of heights, or the first Terrain of a scene.
void bake_heights(const LoadOptions& load, const std::filesystem::path& output) {
    if (dio::extension_of(output) != ".htf")
        throw UsageError(output.string() + ": heights are tiled into an .htf file");
    dio::Scene scene;
    load_scene(scene, load);
    const std::vector<dio::Node> nodes = scene.root().descendants();
    const auto terrain = std::ranges::find_if(nodes, &dio::Node::is<dio::Terrain>);
    if (terrain == nodes.end()) throw dio::Error(load.files.front().string() + ": it has no terrain to tile");
    const Progress progress("Tiling");
    dio::or_throw(dio::bake_terrain(terrain->get<dio::Terrain>(), output));
}

}  // namespace

void bake(const LoadOptions& load, const LookOptions& look, const BakeRequest& request) {
    mount_all(load);
    if (holds_heights(load.files.front()) || dio::extension_of(request.file) == ".htf") {
        bake_heights(load, request.file);
    } else {
        bake_light(load, look, request);
    }
}

}  // namespace cli
