#include "diorama/gpu/gpu.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/gpu/device_access.h"
#include "diorama/scene/view.h"

namespace dio {

Gpu::Gpu(View& view) : context_(view.device_cache().owner) {}
Gpu::Gpu(const PassContext& pass) : context_(pass.cache.owner) {}

gfx::Capabilities Gpu::capabilities() const { return DeviceAccess(context_).device.capabilities(); }
std::size_t Gpu::memory() const { return DeviceAccess(context_).device.memory(); }

AnyGpuBuffer Gpu::handle_for(SharedImage name, std::size_t count, std::size_t element_bytes) const {
    AnyGpuBuffer buffer;
    buffer.context_ = context_;
    buffer.name_ = std::move(name);
    buffer.size_ = count;
    buffer.element_bytes_ = element_bytes;
    return buffer;
}

AnyGpuBuffer Gpu::make_buffer(std::size_t count, std::size_t element_bytes, gfx::Bytes values) const {
    constexpr std::size_t most_bytes = std::size_t{1} << 30U;
    if (count == 0 || count > most_bytes / element_bytes)
        fail("Gpu.buffer: it must have 1 to {} of these elements, not {}", most_bytes / element_bytes, count);
    const DeviceAccess access(context_);
    const std::vector<std::byte> zeros(values.empty() ? count * element_bytes : 0);
    const gfx::BufferId id = access.device.make_buffer(gfx::BufferKind::vertices);
    access.device.fill(id, values.empty() ? zeros : values, gfx::BufferUsage::dynamic);
    return handle_for(access.cache.adopt({{id, 0, count * element_bytes}, element_bytes}), count, element_bytes);
}

AnyGpuBuffer Gpu::find_stream(const SharedMesh& mesh, gfx::Bytes list) const {
    if (list.empty()) fail("Gpu.stream: the mesh is null, or that list of it is empty");
    const DeviceAccess access(context_);
    const MeshBuffers& buffers = access.cache.mesh(mesh);
    std::optional<std::size_t> offset;
    std::size_t at = 0;
    for_each_stream(mesh->data(), [&](std::string_view, const auto& stream) {
        if (gfx::bytes_of(stream).data() == list.data()) offset = buffers.streams.at(at).offset;
        if (!stream.empty()) ++at;
    });
    if (!offset) fail("Gpu.stream: that list is not on the device");
    const std::size_t count = mesh->data().positions.size();
    const OwnBuffer buffer{
        {buffers.vertices, *offset, list.size()}, list.size() / count, mesh, mesh->data().usage == MeshUsage::fixed};
    return handle_for(access.cache.adopt(buffer), count, buffer.element_bytes);
}

GpuBuffer<Vec4> Gpu::stream(const SharedMesh& mesh, std::string_view attribute) const {
    const auto all = mesh ? std::span(mesh->data().attributes) : std::span<const VertexAttribute>();
    const auto found = std::ranges::find(all, attribute, &VertexAttribute::name);
    if (found == all.end()) fail("Gpu.stream: the mesh has no attribute {}", in_quotes(attribute));
    return GpuBuffer<Vec4>(find_stream(mesh, gfx::bytes_of(found->values)));
}

SharedImage Gpu::image(Size size, TextureStorage storage) const {
    check_image_size(size);
    gfx::TextureOptions options{.size = size, .levels = mipmap_levels(size)};
    if (storage == TextureStorage::float16) {
        options.format = gfx::Format::rgba16_float;
    } else if (storage == TextureStorage::float32) {
        options = {size, gfx::Format::rgba32_float};
    } else if (storage != TextureStorage::rgba8) {
        fail("Gpu.image: the storage must be rgba8, float16 or float32");
    }
    const DeviceAccess access(context_);
    SharedImage image = drawn_image();
    DrawnTexture& drawn = access.cache.drawn(image);
    drawn.front.reserve(access.device, options);
    drawn.holds_srgb = storage == TextureStorage::rgba8;
    drawn.stale_mipmaps = true;
    const std::vector<std::byte> row(static_cast<std::size_t>(size.width) * sizeof(Vec4));
    for (int y = 0; y < size.height; ++y) access.device.write(drawn.front.texture(), {0, y, size.width, 1}, row);
    return image;
}

Raster<Vec4> Gpu::read(const SharedImage& image) const {
    const DeviceAccess access(context_);
    DrawableTexture* texture = image && image->drawn() ? &access.cache.drawn(image).front : nullptr;
    if (texture == nullptr || texture->texture() == gfx::TextureId{} ||
        texture->options().kind != gfx::TextureKind::flat)
        fail("Gpu.read: it needs a flat image that has been drawn on this view's device");
    const auto values = attempt([&] { return access.device.read_values(texture->target(access.device)); });
    access.device.resume_target();
    if (!values) throw Error(values.error().message);
    Raster<Vec4> pixels(texture->options().size);
    std::ranges::copy(*values, pixels.pixels().begin());
    return pixels;
}

}  // namespace dio
