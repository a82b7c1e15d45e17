#pragma once

#include <filesystem>
#include <vector>

#include "diorama/core/result.h"

/// Looking into folders, on disk or in archives. All are safe on any thread.
namespace dio {

/// The paths of the files that lie directly in a folder, in order of name. Empty if there is no such folder.
/// A folder in a mount or an archive is joined with those of the same name in the mounts, of which the latest wins.
[[nodiscard]] std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder);

/// The names of all files in one folder or archive, at any depth, relative to it and in order.
/// Links to folders are not followed.
[[nodiscard]] Result<std::vector<std::filesystem::path>> list_tree(const std::filesystem::path& folder);

/// Whether a file has exactly this path, which may lead through an archive.
[[nodiscard]] bool is_file(const std::filesystem::path& path);

/// The archive that a path leads through, or else the path itself.
[[nodiscard]] std::filesystem::path file_on_disk(const std::filesystem::path& path);

}  // namespace dio
