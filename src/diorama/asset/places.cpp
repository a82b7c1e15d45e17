#include "diorama/asset/places.h"

#include <sys/stat.h>

#include <algorithm>
#include <mutex>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::vfs {
namespace {

namespace fs = std::filesystem;

std::mutex mounts_mutex;
/// The latest first. Holding a mount's archive keeps its directory from being read again.
std::vector<Place> mounts;

bool leads_through_a_file(const fs::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) != 0 && errno == ENOTDIR;
}

/// The folder's name from the root, if it is inside. Both are absolute.
std::optional<std::string> name_inside(const fs::path& folder, const fs::path& root) {
    const fs::path name = folder.lexically_relative(root);
    if (name.empty() || *name.begin() == "..") return std::nullopt;
    return name.native();
}

}  // namespace

bool has_root(std::string_view name) {
    return name.starts_with('/') || name.starts_with('\\') || (name.size() > 1 && name[1] == ':');
}

fs::path disk_part(fs::path path) {
    while (leads_through_a_file(path)) path = path.parent_path();
    return path;
}

Place Place::of(const fs::path& path) {
    fs::path file = disk_part(path);
    if (file.native().size() == path.native().size()) return {path};
    std::shared_ptr<const Archive> archive = Archive::open(file);
    std::optional<std::string> inner = inner_name(std::string_view(path.native()).substr(file.native().size()));
    if (!inner) fail("{}: the path leads out of its archive", on_one_line(path.string()));
    return {std::move(file), std::move(archive), *std::move(inner)};
}

std::optional<Place> Place::quietly(const fs::path& path) {
    Result<Place> place = attempt([&] { return of(path); });
    return place ? std::optional(*std::move(place)) : std::nullopt;
}

std::optional<Place> Place::as_folder() const {
    if (archive) return archive->has_folder(inner) ? std::optional(*this) : std::nullopt;
    std::error_code ignored;
    const fs::file_status found = status(disk, ignored);
    if (is_directory(found)) return *this;
    return is_regular_file(found) ? quietly(disk / "") : std::nullopt;
}

std::optional<Place> Place::at(const std::string& name) const {
    if (!archive) return quietly(disk / name);
    std::optional<std::string> joined = has_root(name) ? std::nullopt : inner_name(inner + '/' + name);
    if (!joined) return std::nullopt;
    return Place{disk, archive, *std::move(joined)};
}

fs::path Place::absolute_path() const {
    std::error_code error;
    // The folder is resolved on disk, where ".." after a link differs from what it looks like. The file's
    // own name is kept, since a link's neighbors and extension are those that the user sees.
    const fs::path folder = fs::weakly_canonical(fs::absolute(disk, error).parent_path(), error);
    return Place{error ? disk : folder / disk.filename(), archive, inner}.path();
}

bool Place::is_file() const {
    std::error_code ignored;
    return archive ? archive->has_file(inner) : is_regular_file(disk, ignored);
}

bool Place::exists() const {
    std::error_code ignored;
    return archive ? archive->has_file(inner) || archive->has_folder(inner) : fs::exists(disk, ignored);
}

Listing Place::list() const {
    if (archive) return archive->list(inner);
    Listing listing;
    std::error_code error;
    for (fs::directory_iterator entry(disk, error); !error && entry != end(entry); entry.increment(error)) {
        std::error_code ignored;
        if (entry->is_regular_file(ignored)) listing.files.push_back(entry->path().filename());
        if (entry->is_directory(ignored)) listing.folders.push_back(entry->path().filename());
    }
    std::ranges::sort(listing.files);
    std::ranges::sort(listing.folders);
    return listing;
}

std::vector<Place> mounted_places() {
    const std::scoped_lock lock(mounts_mutex);
    for (Place& place : mounts) {
        if (!place.archive) continue;
        // One that is being rewritten keeps its last directory.
        if (auto now = attempt([&] { return Archive::open(place.disk); })) place.archive = *std::move(now);
    }
    return mounts;
}

Overlay::Overlay(const fs::path& folder) : roots(mounted_places()) {
    const std::optional<Place> home = Place::quietly((folder.empty() ? "." : folder) / "");
    if (!home) return;
    in_archive = home->archive != nullptr;
    std::optional<std::string> name;
    if (!roots.empty()) {
        const fs::path absolute = home->absolute_path();
        for (auto root = roots.begin(); root != roots.end() && !name; ++root) {
            if ((root->archive != nullptr) == in_archive) name = name_inside(absolute, root->path());
        }
    }
    if (!name && in_archive) {
        roots.insert(roots.begin(), {home->disk, home->archive});
        name = home->inner;
    }
    if (!name) {
        beside = {*home};
        return;
    }
    for (const Place& root : roots) {
        if (std::optional<Place> same = root.at(*name)) beside.push_back(*std::move(same));
    }
}

}  // namespace dio::vfs

namespace dio {

Result<> mount(const std::filesystem::path& folder) {
    return attempt([&] {
        vfs::Place place = vfs::Place::of(folder / "");
        if (!place.as_folder())
            fail("{}: cannot mount: it is not a folder or an archive", on_one_line(folder.string()));
        place = vfs::Place::of(place.absolute_path() / "");
        const std::scoped_lock lock(vfs::mounts_mutex);
        std::erase_if(vfs::mounts, [&](const vfs::Place& other) { return other.path() == place.path(); });
        vfs::mounts.insert(vfs::mounts.begin(), std::move(place));
    });
}

void unmount_all() {
    const std::scoped_lock lock(vfs::mounts_mutex);
    vfs::mounts.clear();
}

}  // namespace dio
