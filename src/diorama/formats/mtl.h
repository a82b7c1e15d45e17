#pragma once

#include "diorama/asset/files.h"
#include "diorama/formats/source.h"

/// The material files of OBJ.
namespace dio {

[[nodiscard]] std::vector<Material> read_mtl(const Source& source, Neighbors& neighbors);

/// The MTL file and its images. The materials' names must be distinct, and each on one line.
[[nodiscard]] std::vector<OutputFile> write_mtl(std::span<const Material> materials, const std::filesystem::path& path);

}  // namespace dio
