#pragma once

#include "diorama/asset/files.h"

/// Writing archives. To read one, mount() it, or name a path that leads through it.
namespace dio {

enum class ArchiveFormat : std::uint8_t {
    by_extension,  ///< A ZIP for .zip and .pk3, and Quake's PAK for .pak.
    zip,
    quake_pak,    ///< Names of up to 55 bytes.
    glscene_pak,  ///< Names of up to 119 bytes.
};

/// Each file's path is its name in the archive, which must be relative, and differ from the others.
/// The archive is written aside and renamed.
Result<> write_archive(const std::filesystem::path& archive, std::span<const OutputFile> files,
                       ArchiveFormat format = ArchiveFormat::by_extension);

/// Writes an archive of all that list_tree() finds in a folder, or in another archive.
Result<> pack_folder(const std::filesystem::path& folder, const std::filesystem::path& archive,
                     ArchiveFormat format = ArchiveFormat::by_extension);

}  // namespace dio
