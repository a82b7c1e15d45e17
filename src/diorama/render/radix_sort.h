#pragma once

#include <cstdint>

#include "diorama/core/flat_array.h"

namespace dio {

struct SortEntry {
    std::uint64_t key;
    std::uint32_t item;
};

/// Sorts by key, in time that grows with the span of the bits in which keys differ. Entries must
/// come in order of `item`, and keep that order among equal keys.
void radix_sort(FlatArray<SortEntry>& entries, FlatArray<SortEntry>& scratch);

}  // namespace dio
