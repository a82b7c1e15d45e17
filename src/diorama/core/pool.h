#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace dio {

/// Objects under small, stable numbers. The place of a removed one is reused, so a pool that has
/// reached its working size allocates no more. Adding may move the objects.
template <class T>
class Pool {
public:
    std::uint32_t add(T value) {
        if (free_.empty()) {
            items_.push_back(std::move(value));
            free_.reserve(items_.capacity());
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t id = free_.back();
        free_.pop_back();
        items_[id] = std::move(value);
        return id;
    }

    /// Returns the object, so that the caller chooses when its destructor runs.
    T remove(std::uint32_t id) {
        free_.push_back(id);
        return std::exchange(items_[id], T{});
    }

    T& operator[](std::uint32_t id) { return items_[id]; }
    const T& operator[](std::uint32_t id) const { return items_[id]; }
    [[nodiscard]] std::size_t size() const { return items_.size() - free_.size(); }
    /// Every id is below this.
    [[nodiscard]] std::uint32_t id_limit() const { return static_cast<std::uint32_t>(items_.size()); }

private:
    std::vector<T> items_;
    std::vector<std::uint32_t> free_;
};

}  // namespace dio
