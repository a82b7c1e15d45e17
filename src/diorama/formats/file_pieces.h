#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>

namespace dio {

/// A file of any size, read a piece at a time. One inside an archive is held whole. Safe on any thread.
class FilePieces {
public:
    /// Throws if the file cannot be read.
    explicit FilePieces(const std::filesystem::path& file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::int64_t size() const { return size_; }
    /// Throws if the piece does not lie in the file. `what` is such as "the index".
    [[nodiscard]] std::string read(std::int64_t offset, std::int64_t count, std::string_view what) const;
    /// Throws "name: byte 84: cause".
    [[noreturn]] void fail_at(std::int64_t byte, std::string_view cause) const;

private:
    std::string name_;
    std::int64_t size_ = 0;
    std::string whole_;
    mutable std::mutex mutex_;
    mutable std::ifstream stream_;
};

}  // namespace dio
