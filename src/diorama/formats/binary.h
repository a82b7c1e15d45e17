#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>

/// Plain values in and out of a file's bytes. The engine runs on little-endian machines only.
namespace dio {

/// The caller has checked that the value lies inside the bytes.
template <class T>
[[nodiscard]] T read_value(std::string_view bytes, std::size_t offset) {
    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof(T));
    return value;
}

template <class T>
[[nodiscard]] std::string_view bytes_of(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
void append_value(std::string& bytes, const T& value) {
    bytes += bytes_of(std::span<const T>(&value, 1));
}

/// For C libraries.
[[nodiscard]] inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace dio
