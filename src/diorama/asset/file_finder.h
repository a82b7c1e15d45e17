#pragma once

#include <span>

#include "diorama/asset/places.h"

namespace dio {

struct FoundFile {
    std::filesystem::path path;  ///< Absolute.
    bool same_name = true;       ///< Whether the name is spelled as it was given.
    bool same_folder = true;     ///< Whether it lies where the name says.
};

/// Finds what the files of one folder name, by the rules of docs/files.md. It never warns.
/// It reads each folder once, so keep it only for one load, and on one thread.
class FileFinder {
public:
    explicit FileFinder(const std::filesystem::path& folder) : overlay_(folder) {}

    /// Any file: in another letter case or code page, or by the tail of a foreign path.
    [[nodiscard]] std::optional<FoundFile> find(std::string_view name) { return search(name, false); }
    /// The same, and also with another extension, by a short DOS name, or in a folder of textures.
    [[nodiscard]] std::optional<FoundFile> find_image(std::string_view name) { return search(name, true); }
    /// Only where the name says, from one folder, but in any letter case.
    [[nodiscard]] std::optional<vfs::Place> match_case(const vfs::Place& folder, const std::string& name);

private:
    /// Folded names, and the names as they are.
    using Names = std::multimap<std::string, std::string, std::less<>>;
    struct Index {
        Names files;
        Names folders;
    };
    /// A name to be sought from a folder.
    struct Lead {
        const vfs::Place* from;
        std::string name;
    };

    std::optional<FoundFile> search(std::string_view name, bool image);
    std::optional<FoundFile> best_of(std::span<const Lead> leads, bool image);
    std::optional<vfs::Place> folder_of(const vfs::Place& from, std::string_view name);
    const Index& index_of(const vfs::Place& folder);

    vfs::Overlay overlay_;
    std::map<std::string, Index> indices_;
};

}  // namespace dio
