#pragma once

#include <filesystem>
#include <vector>

#include "diorama/core/result.h"

/// Looking into folders, on disk or in archives. All are safe on any thread.
namespace dio {

/// The files that lie directly in a folder, each as `folder / name`, in order of name. Empty if there is no such
/// folder.
[[nodiscard]] std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder);

}  // namespace dio
