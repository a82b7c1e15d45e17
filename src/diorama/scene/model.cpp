#include "diorama/scene/model.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/formats/model_files.h"
#include "diorama/formats/posing.h"

namespace dio {
namespace {

void center(ModelData& model) {
    const std::vector<Affine> placements = model.placements();
    DVec3 sum(0);
    double count = 0;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        if (!model.nodes[at].mesh) continue;
        for (const Vec3& position : model.nodes[at].mesh->data().positions) sum += placements[at].apply(position);
        count += static_cast<double>(model.nodes[at].mesh->data().positions.size());
    }
    for (ModelNode& node : model.nodes) {
        if (node.parent == no_index && count > 0) node.transform.position -= sum / count;
    }
}

void flip_meshes(ModelData& model) {
    std::map<std::uint64_t, SharedMesh> flipped;
    for (ModelNode& node : model.nodes) {
        if (!node.mesh) continue;
        SharedMesh& result = flipped[node.mesh->serial()];
        if (!result) {
            Mesh mesh = node.mesh->data();
            flip(mesh);
            result = std::move(mesh);
        }
        node.mesh = result;
    }
}

}  // namespace

void Model::describe(PropertyList<Model>& list) {
    list.name("Model", "The contents of a model file.");
    list.add("file", &Model::file, "A model file of any format.");
    list.add("model", &Model::model, "In place of a file: one that the program has made.");
    list.add("centered", &Model::centered, "Put the mean of its vertices at the node's origin.");
    list.add("flip_normals", &Model::flip_normals, "Turn its surfaces inside out.");
    list.add("use_library", &Model::use_library,
             "Put its named materials into the scene's library, where existing names win.");
    list.add("variant", &Model::variant, "One of the file's sets of materials, such as a Quake skin.");
}

SharedModel model_of(std::string_view type, const std::filesystem::path& file, const std::string& variant,
                     const SharedModel& made) {
    if (!made) return or_throw(load_model(file, variant));
    if (!file.empty()) fail("{}: it has both a file and a model", type);
    at_place([&] { return fmt::format("{}.model", type); }, [&] { or_throw(validate(*made)); });
    return made;
}

Result<Parts> make_parts(const Model& model) {
    if (model.file.empty() && !model.model) return Parts{};
    return attempt([&] { return model_of("Model", model.file, model.variant, model.model); })
        .map(at_rest)
        .map([&](const SharedModel& loaded) {
            if (!model.centered && !model.flip_normals) return Parts{loaded, model.use_library};
            // Holding the original keeps it in the cache, for the next Model of this file.
            const auto both = std::make_shared<std::pair<SharedModel, ModelData>>(loaded, *loaded);
            if (model.centered) center(both->second);
            if (model.flip_normals) flip_meshes(both->second);
            return Parts{{both, &both->second}, model.use_library};
        });
}

}  // namespace dio
