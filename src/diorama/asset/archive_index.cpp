#include "diorama/asset/archive_index.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::vfs {
namespace {

using Version = std::array<std::int64_t, 4>;

Version version_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) fail("{}", std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode)) fail("it is neither a folder nor an archive");
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

std::shared_ptr<Archive> open_by_signature(const std::filesystem::path& file) {
    std::string signature(4, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream) fail("cannot read: {}", std::generic_category().message(errno));
    stream.read(signature.data(), std::ssize(signature));
    if (signature == "PACZ") fail("it is a compressed PAK, whose layout is not known");
    return signature == "PACK" || signature == "ZLIB" ? open_pak(file) : open_zip(file);
}

std::string as_prefix(const std::string& folder) { return folder.empty() ? folder : folder + '/'; }

}  // namespace

std::optional<std::string> inner_name(std::string_view name) {
    if (name.size() > 1 && name[1] == ':') name.remove_prefix(2);
    std::string inner;
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        name.remove_prefix(std::min(part.size() + 1, name.size()));
        if (part == "..") {
            if (inner.empty()) return std::nullopt;
            const std::size_t slash = inner.rfind('/');
            inner.resize(slash == std::string::npos ? 0 : slash);
        } else if (!part.empty() && part != ".") {
            // A second drive would be the name's root once the first is gone.
            if (inner.empty() && part.size() > 1 && part[1] == ':') return std::nullopt;
            inner.append(inner.empty() ? "" : "/").append(part);
        }
    }
    return inner;
}

void check_entry_count(std::uint64_t count) {
    if (count > most_archive_entries) fail("{} entries is over the limit of {}", count, most_archive_entries);
}

void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked) {
    constexpr std::uint64_t always_allowed = std::uint64_t{256} << 20U;
    if (unpacked > largest_file_bytes) fail("it unpacks to more than the limit of 4 GiB");
    if (unpacked > always_allowed && unpacked / 100 > packed)
        fail("it unpacks to over 256 MiB and over 100 times its {} bytes, which is the limit", packed);
}

std::shared_ptr<const Archive> Archive::open(const std::filesystem::path& file) {
    struct Known {
        Version version{};
        std::shared_ptr<const Archive> archive;
    };
    static std::mutex mutex;
    static std::map<std::string, Known> known;
    static std::size_t sweep_at = 0;

    const auto name = [&] { return on_one_line(file.string()); };
    return at_place(name, [&] {
        const Version version = version_of(file);
        std::error_code ignored;
        const std::string key = std::filesystem::absolute(file, ignored).lexically_normal();
        const std::scoped_lock lock(mutex);
        if (const auto found = known.find(key); found != known.end() && found->second.version == version)
            return found->second.archive;
        if (known.size() >= sweep_at) {
            std::erase_if(known, [](const auto& entry) { return entry.second.archive.use_count() == 1; });
            sweep_at = known.size() + 16;
        }
        std::shared_ptr<const Archive> archive = open_by_signature(file);
        if (archive->refused_ > 0)
            warn("{}: leaving out {} entries whose names lead out of the archive", name(), archive->refused_);
        known[key] = {version, archive};
        return archive;
    });
}

void Archive::add(std::string_view name, std::size_t number) {
    if (name.ends_with('/') || name.ends_with('\\')) return;
    if (auto inner = inner_name(name); inner && !inner->empty()) {
        entries_.insert_or_assign(entries_.end(), *std::move(inner), number);
    } else {
        ++refused_;
    }
}

bool Archive::has_folder(const std::string& name) const {
    const auto first = entries_.lower_bound(name + '/');
    return name.empty() || (first != entries_.end() && first->first.starts_with(name + '/'));
}

Listing Archive::list(const std::string& folder) const {
    const std::string prefix = as_prefix(folder);
    Listing listing;
    for (auto entry = entries_.lower_bound(prefix); entry != entries_.end() && entry->first.starts_with(prefix);) {
        const std::size_t slash = entry->first.find('/', prefix.size());
        if (slash == std::string::npos) {
            listing.files.push_back((entry++)->first.substr(prefix.size()));
            continue;
        }
        listing.folders.push_back(entry->first.substr(prefix.size(), slash - prefix.size()));
        // All that is in the subfolder sorts before its name followed by the character after the slash.
        entry = entries_.lower_bound(entry->first.substr(0, slash) + static_cast<char>('/' + 1));
    }
    return listing;
}

std::string Archive::read(std::string_view name) const {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) fail("it is not a plain file");
    return unpack(entry->second);
}

}  // namespace dio::vfs
