#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace dio {

/// Bytes that start on a cache line and grow in place where the allocator can remap them.
class FlatStorage {
public:
    static constexpr std::size_t cache_line = 64;

    FlatStorage() = default;
    FlatStorage(FlatStorage&& other) noexcept { *this = std::move(other); }
    FlatStorage& operator=(FlatStorage&& other) noexcept {
        std::swap(block_, other.block_);
        std::swap(start_, other.start_);
        return *this;
    }
    ~FlatStorage() { std::free(block_); }

    /// Keeps the first `used` bytes. One more cache line past `bytes` is readable, for SIMD loads.
    void grow(std::size_t bytes, std::size_t used);
    [[nodiscard]] std::byte* start() const { return start_; }

private:
    std::byte* block_ = nullptr;
    std::byte* start_ = nullptr;
};

/// A vector of plain data for the engine's large arrays. Unlike std::vector it leaves new elements
/// unwritten and grows without copying, so pages that are never used cost neither time nor memory.
template <class T>
class FlatArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    FlatArray() = default;
    FlatArray(FlatArray&& other) noexcept { *this = std::move(other); }
    FlatArray& operator=(FlatArray&& other) noexcept {
        storage_ = std::move(other.storage_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        return *this;
    }
    ~FlatArray() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] T* data() { return reinterpret_cast<T*>(storage_.start()); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(storage_.start()); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
    T& operator[](std::size_t index) {
        assert(index < size_);
        return data()[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return data()[index];
    }

    void reserve(std::size_t capacity) {
        if (capacity > capacity_) [[unlikely]] {
            const std::size_t larger = (std::max)(capacity + capacity / 2, std::size_t{16});
            storage_.grow(larger * sizeof(T), bytes());
            capacity_ = larger;
        }
    }
    void resize(std::size_t size) {
        reserve(size);
        size_ = size;
    }
    void push_back(T value) {
        resize(size_ + 1);
        back() = value;
    }
    T pop_back() { return data()[--size_]; }
    void clear() { size_ = 0; }

private:
    FlatStorage storage_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace dio
