#include "diorama/formats/file_pieces.h"

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

FilePieces::FilePieces(const std::filesystem::path& file) : name_(on_one_line(file.string())) {
    const std::filesystem::path path = or_throw(locate_file(file));
    std::error_code ignored;
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    if (is_regular_file(path, ignored)) stream_.open(path, std::ios::binary | std::ios::ate);
    if (!stream_.is_open()) whole_ = or_throw(read_file(file));
    size_ = stream_.is_open() ? static_cast<std::int64_t>(stream_.tellg()) : std::ssize(whole_);
}

std::string FilePieces::read(std::int64_t offset, std::int64_t count, std::string_view what) const {
    if (offset < 0 || count < 0 || offset > size_ || count > size_ - offset)
        fail_at(offset, fmt::format("{} does not fit in the file's {} bytes", what, size_));
    if (!stream_.is_open()) return whole_.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
    std::string bytes(static_cast<std::size_t>(count), '\0');
    const std::scoped_lock lock(mutex_);
    stream_.clear();
    if (!stream_.seekg(offset).read(bytes.data(), count))
        fail_at(offset, fmt::format("{} can no longer be read", what));
    return bytes;
}

void FilePieces::fail_at(std::int64_t byte, std::string_view cause) const {
    fail("{}: byte {}: {}", name_, byte, cause);
}

}  // namespace dio
