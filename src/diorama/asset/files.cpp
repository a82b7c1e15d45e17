#include "diorama/asset/files.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

#include "diorama/asset/file_finder.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

fs::path with_slashes(std::string_view name) {
    std::string text(name);
    std::ranges::replace(text, '\\', '/');
    return text;
}

void warn_of_spelling(std::string_view name, const fs::path& found) {
    warn("{}: not found; using {}, which differs in letter case or code page", on_one_line(utf8_or_western(name)),
         on_one_line(found.string()));
}

vfs::Place locate(const fs::path& path) {
    if (path.empty()) fail(": no such file");
    const Result<vfs::Place> exact = attempt([&] { return vfs::Place::of(path); });
    if (exact && exact->exists()) return *exact;
    const std::string name = with_slashes(path.native());
    std::vector<vfs::Place> roots{{"."}};
    if (!name.starts_with('/')) std::ranges::move(vfs::mounted_places(), std::back_inserter(roots));
    for (const vfs::Place& root : roots) {
        if (auto place = root.at(name); place && place->exists()) return *std::move(place);
    }
    FileFinder finder({});
    for (const vfs::Place& root : roots) {
        if (auto place = finder.match_case(root, name)) {
            warn_of_spelling(path.native(), place->path().lexically_normal());
            return *std::move(place);
        }
    }
    if (!exact) throw Error(exact.error());
    fail("{}: no such file", on_one_line(path.string()));
}

[[noreturn]] void fail_with_errno(const fs::path& path, std::string_view action) {
    fail("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno));
}

/// A complete copy of new contents beside its destination; removed unless it is put in place.
class FileAside {
public:
    explicit FileAside(const OutputFile& output) : name_(output.path) {
        // Saving to a link replaces what it leads to, and keeps the link.
        std::error_code error;
        destination_ = fs::weakly_canonical(fs::absolute(name_, error), error);
        if (error) fail("{}: cannot write: {}", name_.string(), error.message());
        const fs::file_status old = fs::status(destination_, error);
        if (fs::exists(old) && !fs::is_regular_file(old))
            fail("{}: cannot write: it is not a plain file", name_.string());

        const fs::path aside = destination_.parent_path() / fmt::format(".diorama-{:08x}.part", std::random_device{}());
        const File file(std::fopen(aside.c_str(), "wbx"));
        if (!file) fail_with_errno(name_, "write");
        aside_.reset(new fs::path(aside));
        if (fs::exists(old)) fs::permissions(aside, old.permissions(), error);
        if (std::fwrite(output.bytes.data(), 1, output.bytes.size(), file.get()) != output.bytes.size() ||
            std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
            fail_with_errno(name_, "write");
        }
    }

    void put_in_place() const {
        if (std::rename(aside_->c_str(), destination_.c_str()) != 0) fail_with_errno(name_, "write");
    }

private:
    struct RemoveFile {
        void operator()(const fs::path* path) const {
            std::error_code ignored;
            fs::remove(*path, ignored);
            delete path;
        }
    };

    fs::path name_;
    fs::path destination_;
    std::unique_ptr<fs::path, RemoveFile> aside_;
};

}  // namespace

Result<fs::path> locate_file(const fs::path& path) {
    return attempt([&] { return locate(path).absolute_path(); });
}

fs::path expected_path(std::string_view name, const fs::path& folder) {
    const fs::path path = with_slashes(name);
    const std::optional<vfs::Place> home = vfs::Place::quietly(folder / "");
    if (!home || !home->archive) return folder / path;
    const std::optional<vfs::Place> inside = home->at(path);
    return inside ? inside->path() : folder / path.filename();
}

std::optional<fs::path> find_file(std::string_view name, const fs::path& folder) {
    const std::optional<FoundFile> found = FileFinder(folder).find(name);
    if (!found) return std::nullopt;
    if (!found->same_name) warn_of_spelling(name, found->path);
    return found->path;
}

Result<std::string> read_file(const fs::path& path) {
    return attempt([&] {
        const vfs::Place place = locate(path);
        if (place.archive) {
            return at_place([&] { return on_one_line(path.string()) + ": cannot read"; },
                            [&] { return place.archive->read(place.inner); });
        }
        const fs::path& found = place.disk;
        std::error_code error;
        const std::uintmax_t size = fs::file_size(found, error);
        if (error) fail("{}: cannot read: it is not a plain file", path.string());
        if (size > largest_file_bytes) fail("{}: {} bytes is over the limit of 4 GiB", path.string(), size);
        const File file(std::fopen(found.c_str(), "rb"));
        if (!file) fail_with_errno(path, "read");
        std::string bytes(size, '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        if (std::ferror(file.get()) != 0) fail_with_errno(path, "read");
        return bytes;
    });
}

Result<> write_files(std::span<const OutputFile> files) {
    return attempt([&] {
        const std::vector<FileAside> written(files.begin(), files.end());
        for (const FileAside& file : written) file.put_in_place();
    });
}

Result<> write_file(const fs::path& path, std::string bytes) {
    const OutputFile file{path, std::move(bytes)};
    return write_files({&file, 1});
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

}  // namespace dio
