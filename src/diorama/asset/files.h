#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "diorama/core/result.h"

/// Every loader and saver reaches files through these functions. A path that is read may lead through an archive,
/// as in "pak0.pk3/models/box.md3". All are safe on any thread.
namespace dio {

inline constexpr std::uint64_t largest_file_bytes = std::uint64_t{4} << 30U;

/// Relative paths that are not found from the working directory are then sought in this folder or archive,
/// before those that were mounted earlier.
Result<> mount(const std::filesystem::path& folder);
void unmount_all();

/// The absolute path of a file that a user named, or the reason why there is none.
/// Backslashes count as slashes. If only the letter case differs, that file is used with a warning.
[[nodiscard]] Result<std::filesystem::path> locate_file(const std::filesystem::path& path);

/// The same for a name written inside another file, which lies in `folder`. If the name leads
/// nowhere, as a path from the author's machine does, ever shorter tails of it are tried in `folder`.
/// From inside an archive, no name leads anywhere but into it and the mounts.
[[nodiscard]] std::optional<std::filesystem::path> find_file(std::string_view name,
                                                             const std::filesystem::path& folder);

/// Where find_file() looks first, whether or not the file is there.
[[nodiscard]] std::filesystem::path expected_path(std::string_view name, const std::filesystem::path& folder);

/// All its bytes.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);

struct OutputFile {
    std::filesystem::path path;
    std::string bytes;
};

/// Writes all the files aside, and only then renames them, so that a failure leaves the old ones whole.
Result<> write_files(std::span<const OutputFile> files);
Result<> write_file(const std::filesystem::path& path, std::string bytes);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

}  // namespace dio
