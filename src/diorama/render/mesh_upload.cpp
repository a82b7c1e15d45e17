#include "diorama/render/mesh_upload.h"

#include <meshoptimizer.h>

#include <numeric>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/render/program.h"
#include "diorama/render/uniforms.h"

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

using Words = std::array<std::uint32_t, 4>;

/// The first four of all vertices, and then the other four if any vertex has more.
std::vector<Words> pack_influences(std::span<const Influences> list, std::size_t most) {
    std::vector<Words> packed(list.size() * (most > 4 ? 2 : 1));
    for (std::size_t vertex = 0; vertex < list.size(); ++vertex) {
        // The heaviest gets the rest, so that they add up to exactly one.
        std::uint32_t rest = 65535;
        for (std::size_t at = most; at-- > 0;) {
            const auto weight =
                at == 0 ? rest : static_cast<std::uint32_t>(std::lround(list[vertex].weights[at] * 65535));
            rest -= weight;
            packed[at / 4 * list.size() + vertex][at % 4] = std::uint32_t{list[vertex].joints[at]} << 16U | weight;
        }
    }
    return packed;
}

/// All targets of each vertex in turn: the position's offset as three floats, and the normal's in ten bits an axis.
gfx::TextureId upload_targets(gfx::Device& device, const Mesh& mesh) {
    const std::size_t count = mesh.targets.size();
    const std::size_t rows = count * mesh.positions.size() / table_width + 1;
    if (std::cmp_greater(rows, device.capabilities().largest_texture))
        fail("a mesh's {} morph targets of {} vertices are more than this driver can hold", count,
             mesh.positions.size());
    std::vector<Words> texels(rows * table_width);
    parallel_each(mesh.positions.size(), 4096, [&](std::size_t vertex) {
        for (std::size_t at = 0; at < count; ++at) {
            const auto& [name, positions, normals] = mesh.targets[at];
            Words& texel = texels[vertex * count + at];
            if (!positions.empty()) texel = std::bit_cast<Words>(Vec4(positions[vertex], 0));
            for (int axis = 0; axis < 3 && !normals.empty(); ++axis) {
                const long steps = std::lround(std::clamp(normals[vertex][axis], -2.0F, 2.0F) * 255);
                texel[3] |= (static_cast<std::uint32_t>(steps) & 1023U) << (10 * axis);
            }
        }
    });
    const gfx::TextureId texture =
        device.make_texture({{table_width, static_cast<int>(rows)}, gfx::Format::rgba32_unsigned});
    device.write(texture, gfx::bytes_of(texels));
    return texture;
}

std::vector<std::uint32_t> line_adjacency(const Mesh& mesh, std::span<const std::uint32_t> corners) {
    // The library takes only whole triangles.
    std::vector<std::uint32_t> welded(corners.begin(), corners.end());
    welded.resize((corners.size() + 2) / 3 * 3);
    meshopt_generateShadowIndexBuffer(welded.data(), welded.data(), welded.size(), mesh.positions.data(),
                                      mesh.positions.size(), sizeof(Vec3), sizeof(Vec3));
    // The first two corners that lie at each place.
    constexpr std::size_t none = ~std::size_t{0};
    std::vector<std::array<std::size_t, 2>> meeting(mesh.positions.size(), {none, none});
    for (std::size_t at = 0; at < corners.size(); ++at) {
        auto& [first, second] = meeting[welded[at]];
        if (second == none) (first == none ? first : second) = at;
    }
    const auto beyond = [&](std::size_t at) {
        const auto [first, second] = meeting[welded[at]];
        const std::size_t other = first == at ? second : first;
        return corners[other == none ? at : other ^ 1U];
    };
    std::vector<std::uint32_t> indices;
    for (std::size_t at = 0; at + 1 < corners.size(); at += 2)
        indices.insert(indices.end(), {beyond(at), corners[at], corners[at + 1], beyond(at + 1)});
    return indices;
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
            if (mesh.usage != MeshUsage::fixed)
                size += (gfx::range_alignment - size % gfx::range_alignment) % gfx::range_alignment;
            attributes.push_back(
                {location, is_color ? gfx::Element::unit16x4 : floats[sizeof(T) / sizeof(float) - 2], size});
            size += streams.emplace_back(is_color ? gfx::bytes_of(colors) : gfx::bytes_of(stream)).size();
        }
        ++location;
    });

    MeshBuffers buffers;
    if (!mesh.targets.empty()) buffers.targets = upload_targets(device, mesh);
    for (const Influences& vertex : mesh.influences)
        buffers.influences = std::max(buffers.influences, static_cast<std::uint8_t>(vertex.count()));
    const std::vector<Words> influences = pack_influences(mesh.influences, buffers.influences);
    location = slot::first_influence_attribute;
    for (std::size_t first = 0; first < influences.size(); first += mesh.positions.size()) {
        attributes.push_back({location++, gfx::Element::unsigned4, size});
        size += streams.emplace_back(gfx::bytes_of(std::span(influences).subspan(first, mesh.positions.size()))).size();
    }

    buffers.vertices = device.make_buffer(gfx::BufferKind::vertices);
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
    buffers.streams = std::move(attributes);
    buffers.call.corners = mesh.corner_count();
    if (mesh.topology == Topology::lines) buffers.call.primitive = gfx::Primitive::lines;
    if (mesh.topology == Topology::points) buffers.call.primitive = gfx::Primitive::points;
    return buffers;
}

void add_adjacency(gfx::Device& device, const Mesh& mesh, MeshBuffers& buffers) {
    const bool lines = mesh.topology == Topology::lines;
    std::vector<std::uint32_t> corners = mesh.indices;
    corners.resize(mesh.corner_count() - mesh.corner_count() % (lines ? 2 : 3));
    if (mesh.indices.empty()) std::iota(corners.begin(), corners.end(), 0U);
    std::vector<std::uint32_t> indices(2 * corners.size());
    if (lines) {
        indices = line_adjacency(mesh, corners);
    } else {
        meshopt_generateAdjacencyIndexBuffer(indices.data(), corners.data(), corners.size(), &mesh.positions[0].x,
                                             mesh.positions.size(), sizeof(Vec3));
    }
    buffers.adjacent_indices = device.make_buffer(gfx::BufferKind::indices);
    device.fill(buffers.adjacent_indices, gfx::bytes_of(indices), gfx::BufferUsage::fixed);
    buffers.adjacent_call = {device.make_geometry({buffers.vertices, buffers.streams, buffers.adjacent_indices}),
                             lines ? gfx::Primitive::lines_adjacency : gfx::Primitive::triangles_adjacency,
                             gfx::IndexType::long_index, indices.size()};
}

void destroy(gfx::Device& device, const MeshBuffers& buffers) {
    device.destroy(buffers.adjacent_call.geometry);
    device.destroy(buffers.adjacent_indices);
    device.destroy(buffers.call.geometry);
    device.destroy(buffers.vertices);
    device.destroy(buffers.indices);
    device.destroy(buffers.targets);
}

}  // namespace dio
