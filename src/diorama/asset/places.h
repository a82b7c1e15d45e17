#pragma once

#include "diorama/asset/archive_index.h"

namespace dio::vfs {

/// Whether a name starts with a slash, a backslash or a drive.
[[nodiscard]] bool has_root(std::string_view name);

/// The file that a path leads through, as if it were a folder, or else the whole path.
[[nodiscard]] std::filesystem::path disk_part(std::filesystem::path path);

/// Where a path leads, on disk or in an archive. There need be nothing there.
struct Place {
    std::filesystem::path disk;  ///< Of the archive, if there is one.
    std::shared_ptr<const Archive> archive{};
    std::string inner{};

    /// Throws if the path leads through a file that is no sound archive, or in and out again.
    [[nodiscard]] static Place of(const std::filesystem::path& path);
    /// The same, but nothing instead of an error.
    [[nodiscard]] static std::optional<Place> quietly(const std::filesystem::path& path);
    /// Nothing unless it is a folder or an archive. An archive gives its root.
    [[nodiscard]] std::optional<Place> as_folder() const;
    /// Where a name leads from this folder; nothing if that is out of its archive.
    [[nodiscard]] std::optional<Place> at(const std::string& name) const;

    [[nodiscard]] std::filesystem::path path() const { return inner.empty() ? disk : disk / inner; }
    [[nodiscard]] std::filesystem::path absolute_path() const;
    [[nodiscard]] bool is_file() const;
    [[nodiscard]] bool exists() const;
    /// In order of name.
    [[nodiscard]] Listing list() const;
};

/// The mounted folders and archives, the latest first.
[[nodiscard]] std::vector<Place> mounted_places();

/// The mounts, laid over one another, as a file in one folder sees them.
struct Overlay {
    explicit Overlay(const std::filesystem::path& folder);

    /// The folder itself, and if it lies in a mount or an archive, that of the same name in each of the `roots`.
    std::vector<Place> beside;
    /// The folder's archive if that is not mounted, and then the mounts, the latest first.
    std::vector<Place> roots;
    bool in_archive = false;
};

}  // namespace dio::vfs
