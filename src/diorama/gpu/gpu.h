#pragma once

#include "diorama/asset/mesh_asset.h"
#include "diorama/asset/shader.h"
#include "diorama/gfx/types.h"
#include "diorama/gpu/buffer.h"

namespace dio {

class View;
struct PassContext;

/// Where a vertex stage's input of this name comes from. The shader's declaration says what type it is.
struct VertexSource {
    std::string name{};
    AnyGpuBuffer buffer{};
    std::size_t offset = 0;  ///< Bytes into each element, as offsetof gives them.
    bool per_instance = false;
};

/// Vertices in buffers of the program's own.
struct Vertices {
    std::vector<VertexSource> sources{};
    gfx::Primitive primitive = gfx::Primitive::triangles;
    GpuBuffer<std::uint32_t> indices{};  ///< None: the vertices in order.
    std::optional<std::size_t> count{};  ///< Of the vertices or indices; none for all.
    std::size_t instances = 1;
};

/// Outputs that go into one buffer, side by side in each of its elements.
struct CaptureTarget {
    AnyGpuBuffer buffer{};
    std::vector<std::string> outputs{};
};

/// How many invocations of a kernel run along each axis. They are rounded up to whole groups.
struct Invocations {
    std::size_t x = 1;
    std::size_t y = 1;
    std::size_t z = 1;
};

/// The device that a view draws with, for work of the program's own, between frames or in a pass. It is cheap to copy,
/// and belongs to the view's thread. Misuse throws an Error, and so does asking for what the driver lacks.
class Gpu {
public:
    explicit Gpu(View& view);
    explicit Gpu(const PassContext& pass);

    /// The driver's name and limits. Its `compute` is empty if it runs no kernels.
    [[nodiscard]] gfx::Capabilities capabilities() const;
    /// Bytes in all the device's buffers, textures and targets.
    [[nodiscard]] std::size_t memory() const;

    /// Of zeros. A buffer has from one element to 1 GiB.
    template <GpuElement T>
    [[nodiscard]] GpuBuffer<T> buffer(std::size_t count) const {
        return GpuBuffer<T>(make_buffer(count, sizeof(T), {}));
    }
    template <std::ranges::contiguous_range Range, GpuElement T = std::ranges::range_value_t<Range>>
    [[nodiscard]] GpuBuffer<T> buffer(const Range& values) const {
        return GpuBuffer<T>(make_buffer(std::size(values), sizeof(T), gfx::bytes_of(values)));
    }
    /// The device's copy of a mesh's positions, normals, UVs or tangents: what is written there is what is drawn.
    /// Unless the mesh's `usage` is dynamic or streamed, it can only be read, or be a VertexSource.
    template <GpuElement T>
        requires(!std::same_as<T, Color> && !std::same_as<T, std::uint32_t>)
    [[nodiscard]] GpuBuffer<T> stream(const SharedMesh& mesh, std::vector<T> Mesh::* list) const {
        return GpuBuffer<T>(find_stream(mesh, mesh ? gfx::bytes_of(mesh->data().*list) : gfx::Bytes()));
    }
    /// The same for one of its `attributes`.
    [[nodiscard]] GpuBuffer<Vec4> stream(const SharedMesh& mesh, std::string_view attribute) const;

    /// A drawn image of zeros, for a kernel's `image2D` and for any texture. The storage is rgba8, which holds sRGB,
    /// or float16 or float32, which are linear.
    [[nodiscard]] SharedImage image(Size size, TextureStorage storage = TextureStorage::rgba8) const;
    /// What any flat drawn image holds.
    [[nodiscard]] Raster<Vec4> read(const SharedImage& image) const;

    /// Of a shader's compute stage. Fails with the file and line of the fault. run() does this when it must.
    [[nodiscard]] Result<> compile(const SharedShader& kernel) const;
    /// `uniforms` give its buffers and images too. All later work sees what it writes.
    void run(const SharedShader& kernel, const Invocations& invocations, const Uniforms& uniforms = {}) const;

    /// Runs a shader's vertex stage, and its geometry stage if it has one, and keeps their outputs: interleaved in one
    /// target, or separate in up to four of one output each. Returns how many vertices it has written. Strips become
    /// lists, and what a geometry stage makes past a buffer's end is dropped.
    std::size_t capture(const SharedShader& shader, const Vertices& vertices, const std::vector<CaptureTarget>& targets,
                        const Uniforms& uniforms = {}) const;

private:
    [[nodiscard]] AnyGpuBuffer make_buffer(std::size_t count, std::size_t element_bytes, gfx::Bytes values) const;
    [[nodiscard]] AnyGpuBuffer find_stream(const SharedMesh& mesh, gfx::Bytes list) const;
    [[nodiscard]] AnyGpuBuffer handle_for(SharedImage name, std::size_t count, std::size_t element_bytes) const;

    std::weak_ptr<gfx::Context> context_;
};

}  // namespace dio
