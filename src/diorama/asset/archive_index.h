#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// What lies behind files.h, folders.h and archives.h. All is safe on any thread.
namespace dio::vfs {

inline constexpr std::size_t most_archive_entries = std::size_t{1} << 21U;

/// With slashes, and without a root, a drive, "." or "..". Nothing if the name climbs above its start.
[[nodiscard]] std::optional<std::string> inner_name(std::string_view name);

/// The names directly inside a folder.
struct Listing {
    std::vector<std::string> files;
    std::vector<std::string> folders;
};

/// The directory of an archive as it was at one moment. It keeps no file open.
class Archive {
public:
    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    /// Shared while the file is unchanged. Throws if it is no archive, or a damaged one.
    [[nodiscard]] static std::shared_ptr<const Archive> open(const std::filesystem::path& file);

    /// These take inner names. The root is "".
    [[nodiscard]] bool has_file(std::string_view name) const { return entries_.contains(name); }
    [[nodiscard]] bool has_folder(const std::string& name) const;
    [[nodiscard]] Listing list(const std::string& folder) const;
    /// Throws the cause alone.
    [[nodiscard]] std::string read(std::string_view name) const;

protected:
    /// Makes `name` lead to the entry of this number, unless it climbs out of the archive.
    void add(std::string_view name, std::size_t number);
    [[nodiscard]] virtual std::string unpack(std::size_t number) const = 0;

private:
    std::map<std::string, std::size_t, std::less<>> entries_;
    std::size_t refused_ = 0;
};

/// Each throws the cause alone.
[[nodiscard]] std::shared_ptr<Archive> open_zip(const std::filesystem::path& file);
[[nodiscard]] std::shared_ptr<Archive> open_pak(const std::filesystem::path& file);
void check_entry_count(std::uint64_t count);
/// Throws if so few bytes may not unpack to so many.
void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked);

/// Inner names and contents.
using PackedFiles = std::vector<std::pair<std::string, std::string_view>>;
[[nodiscard]] std::string make_zip(const PackedFiles& files);
/// A name has 56 bytes in Quake's kind, and 120 in GLScene's.
[[nodiscard]] std::string make_pak(const PackedFiles& files, std::size_t name_bytes);

}  // namespace dio::vfs
