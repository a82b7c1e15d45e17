#pragma once

#include "diorama/formats/model_data.h"

/// What model formats keep of a material, so that saving can warn of the rest.
namespace dio {

[[nodiscard]] Material kept_by_gltf(const Material& material);
[[nodiscard]] Material kept_by_obj(const Material& material);
[[nodiscard]] Material kept_by_ply(const Material& material);

/// The first texture that an MTL file holds, if all that it holds lie on the mesh alike. Their UVs can then be written
/// as they lie.
[[nodiscard]] const Texture* shared_placement(const Material& material);

/// Names, in one warning, the properties that `kept` changes in any material.
void warn_of_losses(const ModelData& model, Material (*kept)(const Material&), const std::filesystem::path& file);

}  // namespace dio
