#include <zlib.h>

#include <array>
#include <cstring>
#include <fstream>
#include <limits>

#include "diorama/asset/archive_index.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

// Quake's PAK, GLScene's PAK and GLScene's ZLIB differ only in the size of a directory entry, and in packing.
namespace dio::vfs {
namespace {

struct Range {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;

    [[nodiscard]] static Range at(const char* bytes) {
        std::array<std::uint32_t, 2> numbers{};
        std::memcpy(numbers.data(), bytes, sizeof numbers);
        return {numbers[0], numbers[1]};
    }
    [[nodiscard]] std::uint64_t end() const { return std::uint64_t{offset} + size; }
    [[nodiscard]] std::string bytes() const { return {reinterpret_cast<const char*>(this), sizeof(Range)}; }
};

constexpr std::uint32_t pak_header_bytes = 12;

std::string read_range(const std::filesystem::path& file, Range range) {
    std::string bytes(range.size, '\0');
    if (!std::ifstream(file, std::ios::binary).seekg(range.offset).read(bytes.data(), range.size))
        fail("byte {}: the archive is cut short", range.offset);
    return bytes;
}

std::string inflated(std::string packed) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) fail("out of memory");
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, &inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    constexpr uInt step = 1U << 16U;
    std::string bytes;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        bytes.resize(stream.total_out + step);
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + stream.total_out);
        stream.avail_out = step;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) fail("its packed data is damaged");
        check_unpacked_size(packed.size(), stream.total_out);
    }
    bytes.resize(stream.total_out);
    return bytes;
}

class Pak final : public Archive {
public:
    explicit Pak(const std::filesystem::path& file) : file_(std::filesystem::absolute(file)) {
        const std::string header = read_range(file, {0, pak_header_bytes});
        packed_ = header.starts_with("ZLIB");
        const Range place = Range::at(&header[4]);
        std::error_code ignored;
        size_ = std::filesystem::file_size(file, ignored);
        if (place.end() > size_)
            fail("byte 4: the directory ends at byte {}, but the archive is cut short", place.end());
        check_entry_count(place.size / (packed_ ? 132 : 64));
        const std::string directory = read_range(file, place);
        // Nothing in the file tells the two kinds of PAK apart.
        const bool known =
            packed_ ? index(directory, 120, 132) : index(directory, 56, 64) || index(directory, 120, 128);
        if (!known) fail("byte {}: the archive's directory is damaged", place.offset);
    }

private:
    /// False if the directory does not have this layout.
    bool index(std::string_view directory, std::size_t name_bytes, std::size_t entry_bytes) {
        if (directory.size() % entry_bytes != 0) return false;
        ranges_.clear();
        for (std::size_t at = 0; at < directory.size(); at += entry_bytes) {
            const Range range = ranges_.emplace_back(Range::at(&directory[at + name_bytes]));
            if (directory[at] == '\0' || range.end() > size_) return false;
        }
        for (std::size_t number = 0; number < ranges_.size(); ++number) {
            const std::string_view field = directory.substr(number * entry_bytes, name_bytes);
            add(utf8_or_western(field.substr(0, field.find('\0'))), number);
        }
        return true;
    }

    [[nodiscard]] std::string unpack(std::size_t number) const override {
        std::string bytes = read_range(file_, ranges_[number]);
        return packed_ && !bytes.empty() ? inflated(std::move(bytes)) : std::move(bytes);
    }

    std::filesystem::path file_;
    std::uintmax_t size_ = 0;
    bool packed_ = false;
    std::vector<Range> ranges_;
};

}  // namespace

std::shared_ptr<Archive> open_pak(const std::filesystem::path& file) { return std::make_shared<Pak>(file); }

std::string make_pak(const PackedFiles& files, std::size_t name_bytes) {
    std::string bytes(pak_header_bytes, '\0');
    std::string directory;
    const auto next_range = [&](std::size_t size) {
        if (bytes.size() + size > std::numeric_limits<std::int32_t>::max()) fail("a PAK holds 2 GiB at most");
        return Range{static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(size)}.bytes();
    };
    for (const auto& [name, contents] : files) {
        if (name.size() >= name_bytes)
            fail("{} is longer than the {} bytes of a name in this kind of PAK", in_quotes(name), name_bytes - 1);
        directory.append(name).append(name_bytes - name.size(), '\0').append(next_range(contents.size()));
        bytes += contents;
    }
    bytes.replace(0, pak_header_bytes, "PACK" + next_range(directory.size()));
    bytes += directory;
    return bytes;
}

}  // namespace dio::vfs
