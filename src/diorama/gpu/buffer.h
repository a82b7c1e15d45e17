#pragma once

#include "diorama/asset/image.h"

namespace dio {

namespace gfx {
class Context;
}

/// What can be copied to a device byte by byte.
template <class T>
concept GpuElement = std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0;

/// An array on a device, of any type; see Gpu::buffer(). Copies are the same buffer, which is freed after the last of
/// them, or with its device. Once that is gone, reading and writing throw.
class AnyGpuBuffer {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t element_bytes() const { return element_bytes_; }
    /// As a Uniform, it serves the `buffer` block, uniform block or samplerBuffer of that name.
    operator SharedImage() const { return name_; }

protected:
    /// Both throw if the elements reach past the end.
    void read_bytes(std::size_t first, std::span<std::byte> bytes) const;
    void write_bytes(std::size_t first, std::span<const std::byte> bytes) const;

private:
    friend class Gpu;

    std::weak_ptr<gfx::Context> context_;
    SharedImage name_;
    std::size_t size_ = 0;
    std::size_t element_bytes_ = 0;
};

template <GpuElement T>
class GpuBuffer : public AnyGpuBuffer {
public:
    GpuBuffer() = default;

    /// Waits for the work that writes it.
    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values(size());
        read(values);
        return values;
    }
    /// Both throw if the elements reach past the end.
    void read(std::span<T> values, std::size_t first = 0) const { read_bytes(first, std::as_writable_bytes(values)); }
    void write(std::span<const T> values, std::size_t first = 0) const { write_bytes(first, std::as_bytes(values)); }

private:
    friend class Gpu;
    explicit GpuBuffer(const AnyGpuBuffer& any) : AnyGpuBuffer(any) {}
};

}  // namespace dio
