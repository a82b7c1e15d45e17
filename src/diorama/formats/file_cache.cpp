#include "diorama/formats/file_cache.h"

#include <algorithm>

namespace dio {

FileStamps::Stamp FileStamps::stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return {std::filesystem::file_size(file, ignored), std::filesystem::last_write_time(file, ignored)};
}

bool FileStamps::changed() const {
    return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
}

}  // namespace dio
