#pragma once

#include "diorama/formats/source.h"

namespace dio {

/// Reads a format that only Assimp knows. The helper program `diorama-import` does that, under limits on time
/// and memory, so a crash or hang there is an Error here. Safe on any thread.
[[nodiscard]] ModelData read_with_importer(const Source& source);

/// Where the helper program is sought if it is not beside the running one. CMake has each program call this.
void set_importer_path(const char* path);

}  // namespace dio
