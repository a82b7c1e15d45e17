#pragma once

#include "diorama/scene/model_property.h"
#include "diorama/scene/node.h"

namespace dio {

/// The contents of a model file. Its parts become nodes below it, to be found by name, changed or
/// removed. Models of one file share its meshes and textures. One that has clips stands at rest; see Actor.
struct Model {
    std::filesystem::path file{};              ///< In any format that docs/models.md lists.
    std::shared_ptr<const ModelData> model{};  ///< In place of a file: one that the program has made.
    bool centered = false;                     ///< Puts the mean of its vertices at the node's origin.
    bool flip_normals = false;                 ///< Turns its surfaces inside out.
    /// Its named materials go into the scene's library, where existing names win.
    bool use_library = false;
    std::string variant{};  ///< One of the file's sets of materials, such as a Quake skin.

    static void describe(PropertyList<Model>& list);
};

/// The model that a type with these three properties shows. Throws if it is bad, or if both are given.
[[nodiscard]] std::shared_ptr<const ModelData> model_of(std::string_view type, const std::filesystem::path& file,
                                                        const std::string& variant,
                                                        const std::shared_ptr<const ModelData>& made);
[[nodiscard]] Result<Parts> make_parts(const Model& model);

}  // namespace dio
