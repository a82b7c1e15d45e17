#pragma once

#include <tsl/robin_map.h>

#include <optional>

#include "diorama/core/pool.h"

namespace dio {

/// A pool of counted objects in which equal ones are stored once.
template <class T>
class SharedPool {
public:
    /// Counts one more use of the object with this hash that `matches`, or else of what `make` returns.
    template <class Matches, class Make>
    std::uint32_t share(std::uint64_t hash, const Matches& matches, const Make& make) {
        const auto found = first_with_hash_.find(hash);
        const std::uint32_t first = found == first_with_hash_.end() ? none : found->second;
        for (std::uint32_t id = first; id != none; id = entries_[id].next) {
            if (matches(entries_[id].value)) return retain(id);
        }
        const std::uint32_t id = entries_.add({make(), hash, first, 1});
        first_with_hash_[hash] = id;
        return id;
    }

    /// Adds an object that share() never finds, and that may therefore be changed.
    std::uint32_t add_private(T value) { return entries_.add({std::move(value), std::nullopt, none, 1}); }

    std::uint32_t retain(std::uint32_t id) {
        ++entries_[id].uses;
        return id;
    }

    /// Counts one use less, and calls `retire(object)` if it was the last.
    template <class Retire>
    void release(std::uint32_t id, const Retire& retire) {
        if (--entries_[id].uses > 0) return;
        Entry entry = entries_.remove(id);
        if (entry.hash) {
            std::uint32_t* link = &first_with_hash_[*entry.hash];
            if (*link == id && entry.next == none) {
                first_with_hash_.erase(*entry.hash);
            } else {
                while (*link != id) link = &entries_[*link].next;
                *link = entry.next;
            }
        }
        retire(entry.value);
    }
    void release(std::uint32_t id) {
        release(id, [](const T&) {});
    }

    T& operator[](std::uint32_t id) { return entries_[id].value; }
    const T& operator[](std::uint32_t id) const { return entries_[id].value; }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::uint32_t id_limit() const { return entries_.id_limit(); }

private:
    static constexpr std::uint32_t none = ~0U;
    struct Entry {
        T value{};
        std::optional<std::uint64_t> hash;
        std::uint32_t next = none;  ///< With the same hash.
        std::uint32_t uses = 0;
    };

    Pool<Entry> entries_;
    tsl::robin_map<std::uint64_t, std::uint32_t> first_with_hash_;
};

}  // namespace dio
