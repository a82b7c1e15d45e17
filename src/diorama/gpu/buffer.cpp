#include "diorama/gpu/buffer.h"

#include "diorama/core/fail.h"
#include "diorama/gpu/device_access.h"

namespace dio {
namespace {

std::size_t offset_of(const AnyGpuBuffer& buffer, std::size_t first, std::size_t bytes) {
    const std::size_t count = bytes / buffer.element_bytes();
    if (first > buffer.size() || count > buffer.size() - first)
        fail("GpuBuffer: {} elements from {} on reach past its {}", count, first, buffer.size());
    return first * buffer.element_bytes();
}

}  // namespace

void AnyGpuBuffer::read_bytes(std::size_t first, std::span<std::byte> bytes) const {
    if (bytes.empty()) return;
    const DeviceAccess access(context_);
    const gfx::BufferRange& range = access.cache.buffer(name_).range;
    access.device.read(range.buffer, range.offset + offset_of(*this, first, bytes.size()), bytes);
}

void AnyGpuBuffer::write_bytes(std::size_t first, std::span<const std::byte> bytes) const {
    if (bytes.empty()) return;
    const DeviceAccess access(context_);
    const gfx::BufferRange range =
        at_place([] { return "GpuBuffer.write"; }, [&] { return access.cache.buffer(name_).open_range(); });
    access.device.write(range.buffer, range.offset + offset_of(*this, first, bytes.size()), bytes);
}

}  // namespace dio
