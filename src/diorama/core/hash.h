#pragma once

#include <bit>
#include <cstdint>

namespace dio {

/// Accumulates numbers into a hash. Values that compare equal hash alike, 0.0 and -0.0 included.
class Hash {
public:
    Hash& add(std::uint64_t word) {
        state_ = (std::rotl(state_, 29) ^ word) * 0x9E3779B97F4A7C15ULL;
        return *this;
    }
    Hash& add_number(double number) { return add(std::bit_cast<std::uint64_t>(number + 0.0)); }
    template <class T>
    Hash& add_address(const T* address) {
        return add(reinterpret_cast<std::uintptr_t>(address));
    }
    [[nodiscard]] std::uint64_t value() const {
        const std::uint64_t folded = (state_ ^ (state_ >> 32U)) * 0xD6E8FEB86659FD93ULL;
        return folded ^ (folded >> 32U);
    }

private:
    std::uint64_t state_ = 1;
};

}  // namespace dio
