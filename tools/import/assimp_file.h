#pragma once

#include <assimp/scene.h>

#include "diorama/formats/importer_protocol.h"

namespace dio::importer {

/// Has Assimp read these bytes, as the format that the name says. The scene lives until the program ends.
[[nodiscard]] const aiScene& read_scene(const std::string& name, std::string bytes);

[[nodiscard]] Answer convert(const aiScene& scene);

/// The UV channels of a mesh that a material reads.
using UvChannels = std::array<unsigned, 2>;
[[nodiscard]] Surface convert(const aiScene& scene, const aiMaterial& material, UvChannels& channels);

}  // namespace dio::importer
