#include "diorama/render/mesh_upload.h"

#include "diorama/core/parallel.h"

namespace dio {
namespace {

using PackedColor = std::array<std::uint16_t, 4>;

std::vector<PackedColor> pack_colors(std::span<const Color> colors) {
    std::vector<PackedColor> packed(colors.size());
    parallel_each(colors.size(), 16384, [&](std::size_t index) {
        const Vec4 linear = to_linear(colors[index]);
        for (int channel = 0; channel < 4; ++channel) {
            packed[index][channel] =
                static_cast<std::uint16_t>(linear[channel] > 0 ? std::min(linear[channel], 1.0F) * 65535 + 0.5F : 0);
        }
    });
    return packed;
}

}  // namespace

MeshBuffers upload_mesh(gfx::Device& device, const Mesh& mesh) {
    const auto usage = static_cast<gfx::BufferUsage>(mesh.usage);
    const std::vector<PackedColor> colors = pack_colors(mesh.colors);
    std::vector<gfx::Attribute> attributes;
    std::vector<gfx::Bytes> streams;
    std::size_t size = 0;
    unsigned location = 0;
    for_each_stream(mesh, [&]<class T>(std::string_view, const std::vector<T>& stream) {
        constexpr bool is_color = std::same_as<T, Color>;
        constexpr std::array floats{gfx::Element::float2, gfx::Element::float3, gfx::Element::float4};
        if (!stream.empty()) {
            attributes.push_back(
                {location, is_color ? gfx::Element::unit16x4 : floats[sizeof(T) / sizeof(float) - 2], size});
            size += streams.emplace_back(is_color ? gfx::bytes_of(colors) : gfx::bytes_of(stream)).size();
        }
        ++location;
    });

    MeshBuffers buffers{.vertices = device.make_buffer(gfx::BufferKind::vertices)};
    device.allocate(buffers.vertices, size, usage);
    for (std::size_t index = 0; index < streams.size(); ++index)
        device.write(buffers.vertices, attributes[index].offset, streams[index]);
    if (!mesh.indices.empty()) {
        buffers.indices = device.make_buffer(gfx::BufferKind::indices);
        // Index 65535 would restart the primitive on OpenGL ES.
        if (mesh.positions.size() < 65535) {
            buffers.call.index_type = gfx::IndexType::short_index;
            const std::vector<std::uint16_t> narrow(mesh.indices.begin(), mesh.indices.end());
            device.fill(buffers.indices, gfx::bytes_of(narrow), usage);
        } else {
            buffers.call.index_type = gfx::IndexType::long_index;
            device.fill(buffers.indices, gfx::bytes_of(mesh.indices), usage);
        }
    }
    buffers.call.geometry = device.make_geometry({buffers.vertices, attributes, buffers.indices});
    buffers.call.corners = mesh.corner_count();
    if (mesh.topology == Topology::lines) buffers.call.primitive = gfx::Primitive::lines;
    if (mesh.topology == Topology::points) buffers.call.primitive = gfx::Primitive::points;
    return buffers;
}

void destroy(gfx::Device& device, const MeshBuffers& buffers) {
    device.destroy(buffers.call.geometry);
    device.destroy(buffers.vertices);
    device.destroy(buffers.indices);
    device.destroy(buffers.targets);
}

}  // namespace dio
