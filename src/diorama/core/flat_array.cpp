#include "diorama/core/flat_array.h"

#include <cstdint>
#include <new>

namespace dio {

void FlatStorage::grow(std::size_t bytes, std::size_t used) {
    const std::ptrdiff_t old_offset = start_ - block_;
    auto* block = static_cast<std::byte*>(std::realloc(block_, bytes + 2 * cache_line));
    if (block == nullptr) throw std::bad_alloc();
    block_ = block;
    start_ = block + (-reinterpret_cast<std::uintptr_t>(block) % cache_line);
    if (start_ != block + old_offset) std::memmove(start_, block + old_offset, used);
}

}  // namespace dio
