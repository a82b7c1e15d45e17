#include "diorama/render/radix_sort.h"

#include <array>
#include <bit>
#include <numeric>

namespace dio {

void radix_sort(FlatArray<SortEntry>& entries, FlatArray<SortEntry>& scratch) {
    if (entries.size() < 200) {
        std::ranges::sort(entries, {}, [](const SortEntry& entry) { return std::pair(entry.key, entry.item); });
        return;
    }
    std::uint64_t differing = 0;
    for (const SortEntry& entry : entries) differing |= entry.key ^ entries[0].key;

    constexpr std::uint64_t digits = 4096;
    scratch.resize(entries.size());
    while (differing != 0) {
        const auto shift = static_cast<unsigned>(std::countr_zero(differing));
        differing &= ~((digits - 1) << shift);
        std::array<std::uint32_t, digits> starts{};
        for (const SortEntry& entry : entries) ++starts[(entry.key >> shift) % digits];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const SortEntry& entry : entries) scratch[starts[(entry.key >> shift) % digits]++] = entry;
        std::swap(entries, scratch);
    }
}

}  // namespace dio
