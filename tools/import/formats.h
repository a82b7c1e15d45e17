#pragma once

#include "diorama/formats/importer_protocol.h"

/// The formats that Assimp 5.2 reads only with help. Each throws the cause of a failure.
namespace dio::importer {

[[nodiscard]] Answer read_collada(std::string bytes);
[[nodiscard]] Answer read_zae(const std::string& bytes);
[[nodiscard]] Answer read_fbx(const std::string& name, std::string bytes);
[[nodiscard]] Answer read_ogre(const std::string& name, std::string bytes);

/// Any other file comes back as it is.
[[nodiscard]] std::string with_lightwave_layer(std::string bytes);

}  // namespace dio::importer
