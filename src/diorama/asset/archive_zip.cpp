#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <mutex>

#include "diorama/asset/archive_index.h"
#include "diorama/core/fail.h"

namespace dio::vfs {
namespace {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

ZipHandle open_source(zip_source_t* source, int flags) {
    if (source == nullptr) fail("out of memory");
    zip_error_t error;
    zip_error_init(&error);
    ZipHandle zip(zip_open_from_source(source, flags, &error), &zip_discard);
    const bool is_other = zip_error_code_zip(&error) == ZIP_ER_NOZIP;
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (zip) return zip;
    zip_source_free(source);
    fail("{}", is_other ? "it is not a ZIP, PAK or ZLIB archive, or is cut short" : "damaged ZIP: " + cause);
}

/// A file for libzip that is open only while it is read, so that thousands of archives can be mounted.
struct ZipInput {
    std::filesystem::path file;
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
    std::uint64_t reached = 0;  ///< By the stream.
    std::ifstream stream{};
    zip_error_t error{};

    zip_int64_t read(char* bytes, std::uint64_t count) {
        // Seeking empties the stream's buffer, and libzip reads a directory in small pieces.
        const bool must_seek = !stream.is_open() || !stream || offset != reached;
        if (!stream.is_open()) stream.open(file, std::ios::binary);
        stream.clear();
        if (must_seek) stream.seekg(static_cast<std::streamoff>(offset));
        count = std::min(count, size - offset);
        if (!stream.read(bytes, static_cast<std::streamsize>(count))) {
            zip_error_set(&error, ZIP_ER_EOF, 0);
            return -1;
        }
        reached = offset += count;
        return static_cast<zip_int64_t>(count);
    }

    static zip_int64_t obey(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        ZipInput& input = *static_cast<ZipInput*>(state);
        switch (command) {
            case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
            case ZIP_SOURCE_READ: return input.read(static_cast<char*>(data), length);
            case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(input.offset);
            case ZIP_SOURCE_ERROR: return zip_error_to_data(&input.error, data, length);
            case ZIP_SOURCE_SEEK: {
                const auto to = zip_source_seek_compute_offset(input.offset, input.size, data, length, &input.error);
                if (to < 0) return -1;
                input.offset = static_cast<std::uint64_t>(to);
                return 0;
            }
            case ZIP_SOURCE_STAT:
                static_cast<zip_stat_t*>(data)->size = input.size;
                static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
                return sizeof(zip_stat_t);
            default: return 0;
        }
    }
};

class Zip final : public Archive {
public:
    explicit Zip(const std::filesystem::path& file) : input_{std::filesystem::absolute(file)} {
        std::error_code ignored;
        input_.size = std::filesystem::file_size(file, ignored);
        if (input_.size == 0) fail("the archive is empty");
        zip_ = open_source(zip_source_function_create(&ZipInput::obey, &input_, nullptr), ZIP_RDONLY);
        input_.stream.close();
        const auto count = static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0));
        check_entry_count(count);
        for (std::size_t number = 0; number < count; ++number) {
            const char* name = zip_get_name(zip_.get(), number, ZIP_FL_ENC_GUESS);
            if (name != nullptr && !is_link(number)) add(name, number);
        }
    }

private:
    [[nodiscard]] bool is_link(std::size_t number) const {
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        zip_file_get_external_attributes(zip_.get(), number, 0, &system, &attributes);
        return system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16U);
    }

    [[nodiscard]] std::string unpack(std::size_t number) const override {
        const std::scoped_lock lock(mutex_);
        const std::unique_ptr<std::ifstream, void (*)(std::ifstream*)> closing(
            &input_.stream, [](std::ifstream* stream) { stream->close(); });
        zip_stat_t stated;
        if (zip_stat_index(zip_.get(), number, 0, &stated) != 0) fail("{}", zip_strerror(zip_.get()));
        if (stated.comp_size > input_.size) fail("it is larger than its archive");
        if (stated.encryption_method != ZIP_EM_NONE) fail("it is locked with a password");
        check_unpacked_size(stated.comp_size, stated.size);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(zip_fopen_index(zip_.get(), number, 0),
                                                                       &zip_fclose);
        if (!entry) fail("{}", zip_strerror(zip_.get()));

        // The size may be a lie, so memory is touched only as data arrives. Asking for a byte too many
        // makes libzip reach the end, where it compares the checksum.
        std::string bytes;
        bytes.reserve(stated.size + 1);
        for (zip_int64_t got = 1; got > 0 && bytes.size() <= stated.size;) {
            const std::size_t had = bytes.size();
            bytes.resize(std::min<std::size_t>(stated.size + 1, had + (std::size_t{1} << 20U)));
            got = zip_fread(entry.get(), &bytes[had], bytes.size() - had);
            if (got < 0) fail("its packed data is damaged: {}", zip_file_strerror(entry.get()));
            bytes.resize(had + static_cast<std::size_t>(got));
        }
        if (bytes.size() != stated.size) fail("it does not unpack to the {} bytes that it states", stated.size);
        return bytes;
    }

    mutable std::mutex mutex_;
    mutable ZipInput input_;
    ZipHandle zip_{nullptr, &zip_discard};
};

}  // namespace

std::shared_ptr<Archive> open_zip(const std::filesystem::path& file) { return std::make_shared<Zip>(file); }

std::string make_zip(const PackedFiles& files) {
    // libzip writes nothing at all for no files. This is the record that ends an empty directory.
    if (files.empty()) return "PK\5\6" + std::string(18, '\0');
    const ZipSource memory(zip_source_buffer_create(nullptr, 0, 0, nullptr), &zip_source_free);
    if (memory) zip_source_keep(memory.get());
    ZipHandle zip = open_source(memory.get(), ZIP_TRUNCATE);
    for (const auto& [name, contents] : files) {
        zip_source_t* source = zip_source_buffer(zip.get(), contents.data(), contents.size(), 0);
        const zip_int64_t number = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_GUESS);
        if (number < 0) {
            zip_source_free(source);
            fail("{}", zip_strerror(zip.get()));
        }
        // libzip's own level is zlib's slowest.
        zip_set_file_compression(zip.get(), static_cast<zip_uint64_t>(number), ZIP_CM_DEFLATE, 6);
    }
    zip_t* const closing = zip.release();
    if (zip_close(closing) != 0) {
        zip.reset(closing);
        fail("{}", zip_strerror(closing));
    }
    zip_stat_t written;
    if (zip_source_stat(memory.get(), &written) != 0 || zip_source_open(memory.get()) != 0) fail("out of memory");
    std::string bytes(written.size, '\0');
    zip_source_read(memory.get(), bytes.data(), bytes.size());
    return bytes;
}

}  // namespace dio::vfs
