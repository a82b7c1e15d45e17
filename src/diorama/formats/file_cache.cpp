#include "diorama/formats/file_cache.h"

#include <algorithm>

#include "diorama/asset/folders.h"

namespace dio {

FileStamps::Stamp FileStamps::stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path stored = file_on_disk(file);
    return {std::filesystem::file_size(stored, ignored), std::filesystem::last_write_time(stored, ignored)};
}

bool FileStamps::changed() const {
    return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
}

}  // namespace dio
