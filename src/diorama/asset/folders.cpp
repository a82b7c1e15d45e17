#include "diorama/asset/folders.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/asset/places.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder) {
    std::map<std::string, std::filesystem::path> by_name;
    for (const vfs::Place& place : vfs::Overlay(folder).beside) {
        const std::filesystem::path path = place.path().filename() == "." ? place.path().parent_path() : place.path();
        for (const std::string& name : place.list().files) by_name.try_emplace(name, path / name);
    }
    std::vector<std::filesystem::path> files;
    files.reserve(by_name.size());
    for (auto& [name, path] : by_name) files.push_back(std::move(path));
    return files;
}

Result<std::vector<std::filesystem::path>> list_tree(const std::filesystem::path& folder) {
    return attempt([&] {
        const vfs::Place root = vfs::Place::of(or_throw(locate_file(folder)) / "");
        if (!root.as_folder()) fail("{}: it is not a folder or an archive", on_one_line(folder.string()));
        std::vector<std::string> names;
        for (std::vector<std::string> waiting{""}; !waiting.empty();) {
            const std::string prefix = std::move(waiting.back());
            waiting.pop_back();
            const vfs::Listing listing = root.at(prefix).value_or(vfs::Place{}).list();
            for (const std::string& name : listing.files) names.push_back(prefix + name);
            for (const std::string& name : listing.folders) {
                std::error_code ignored;
                if (root.archive || !is_symlink(root.disk / (prefix + name), ignored))
                    waiting.push_back(prefix + name + '/');
            }
        }
        std::ranges::sort(names);
        return std::vector<std::filesystem::path>(names.begin(), names.end());
    });
}

bool is_file(const std::filesystem::path& path) {
    const std::optional<vfs::Place> place = vfs::Place::quietly(path);
    return place && place->is_file();
}

std::filesystem::path file_on_disk(const std::filesystem::path& path) { return vfs::disk_part(path); }

}  // namespace dio
