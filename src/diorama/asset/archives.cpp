#include "diorama/asset/archives.h"

#include <set>

#include "diorama/asset/folders.h"
#include "diorama/asset/places.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

vfs::PackedFiles with_inner_names(std::span<const OutputFile> files) {
    vfs::check_entry_count(files.size());
    vfs::PackedFiles packed;
    std::set<std::string> taken;
    for (const auto& [path, bytes] : files) {
        const std::optional<std::string> name = vfs::inner_name(path.native());
        if (!name || name->empty() || vfs::has_root(path.native()) || name->find('\0') != std::string::npos)
            fail("{} is not a relative name inside the archive", in_quotes(path.native()));
        if (!taken.insert(*name).second) fail("{} is given twice", in_quotes(*name));
        packed.emplace_back(*name, bytes);
    }
    return packed;
}

ArchiveFormat archive_format_of(const std::string& extension) {
    if (extension == ".zip" || extension == ".pk3") return ArchiveFormat::zip;
    if (extension == ".pak") return ArchiveFormat::quake_pak;
    fail("an archive is saved as .zip, .pk3 or .pak");
}

}  // namespace

Result<> write_archive(const std::filesystem::path& archive, std::span<const OutputFile> files, ArchiveFormat format) {
    const auto make = [&] {
        if (format == ArchiveFormat::by_extension) format = archive_format_of(extension_of(archive));
        if (format == ArchiveFormat::zip) return vfs::make_zip(with_inner_names(files));
        return vfs::make_pak(with_inner_names(files), format == ArchiveFormat::quake_pak ? 56 : 120);
    };
    return attempt(
        [&] { or_throw(write_file(archive, at_place([&] { return on_one_line(archive.string()); }, make))); });
}

Result<> pack_folder(const std::filesystem::path& folder, const std::filesystem::path& archive, ArchiveFormat format) {
    return attempt([&] {
        const std::filesystem::path found = or_throw(locate_file(folder));
        std::vector<OutputFile> files;
        for (const std::filesystem::path& name : or_throw(list_tree(found))) {
            // An older copy of the archive may lie in the folder.
            if (std::error_code ignored; equivalent(found / name, archive, ignored)) continue;
            std::string bytes = or_throw(read_file(found / name));
            files.push_back({name, std::move(bytes)});
        }
        or_throw(write_archive(archive, files, format));
    });
}

}  // namespace dio
