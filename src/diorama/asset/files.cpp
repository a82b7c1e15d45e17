#include "diorama/asset/files.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <random>
#include <vector>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::mutex mounts_mutex;
std::vector<fs::path> mounts;

std::vector<fs::path> mounted_folders() {
    const std::scoped_lock lock(mounts_mutex);
    return mounts;
}

fs::path with_slashes(std::string_view name) {
    std::string text(name);
    std::ranges::replace(text, '\\', '/');
    return text;
}

bool is_present(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    // The folder is resolved on disk, where ".." after a link differs from what it looks like. The file's
    // own name is kept, since a link's neighbors and extension are those that the user sees.
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, error).parent_path(), error);
    return error ? path : folder / path.filename();
}

std::optional<fs::path> match_ignoring_case(const fs::path& path) {
    fs::path found = path.is_absolute() ? "" : ".";
    for (const fs::path& part : path) {
        if (is_present(found / part)) {
            found /= part;
            continue;
        }
        fs::path match;
        std::error_code error;
        for (fs::directory_iterator entry(found, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const bool same = same_ignoring_case(entry->path().filename().string(), part.string());
            if (same && (match.empty() || entry->path() < match)) match = entry->path();
        }
        if (match.empty()) return std::nullopt;
        found = match;
    }
    return found;
}

std::optional<fs::path> first_found(std::span<const fs::path> candidates) {
    for (const fs::path& candidate : candidates) {
        if (is_present(candidate)) return absolute_path(candidate);
    }
    for (const fs::path& candidate : candidates) {
        if (const auto match = match_ignoring_case(candidate)) {
            warn("{}: not found; using {}, which differs in letter case", on_one_line(candidate.string()),
                 on_one_line(match->lexically_normal().string()));
            return absolute_path(*match);
        }
    }
    return std::nullopt;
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

Result<> mount(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) return failure(folder.string() + ": cannot mount: it is not a folder");
    const std::scoped_lock lock(mounts_mutex);
    mounts.push_back(absolute_path(folder));
    return {};
}

void unmount_all() {
    const std::scoped_lock lock(mounts_mutex);
    mounts.clear();
}

Result<fs::path> locate_file(const fs::path& path) {
    std::vector<fs::path> candidates{path, with_slashes(path.string())};
    for (const fs::path& folder : mounted_folders()) candidates.push_back(folder / candidates[1]);
    if (const auto found = path.empty() ? std::nullopt : first_found(candidates)) return *found;
    return failure(on_one_line(path.string()) + ": no such file");
}

fs::path expected_path(std::string_view name, const fs::path& folder) { return folder / with_slashes(name); }

std::optional<fs::path> find_file(std::string_view name, const fs::path& folder) {
    constexpr std::size_t longest_name = 4096;
    if (name.empty() || name.size() > longest_name) return std::nullopt;
    const fs::path path = with_slashes(name);
    std::vector<fs::path> candidates{folder / name, folder / path};
    for (const fs::path& mounted : mounted_folders()) candidates.push_back(mounted / path);
    if (auto found = first_found(candidates)) return found;

    candidates.clear();
    fs::path tail = path.filename();
    for (fs::path head = path.parent_path(); head.has_relative_path(); head = head.parent_path()) {
        candidates.insert(candidates.begin(), folder / tail);
        tail = head.filename() / tail;
    }
    return first_found(candidates);
}

Result<std::string> read_file(const fs::path& path) {
    return attempt([&] {
        const fs::path found = or_throw(locate_file(path));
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
