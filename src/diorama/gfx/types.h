#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diorama/asset/blend_factor.h"
#include "diorama/core/math.h"

/// The words in which the renderer speaks to a Device.
namespace dio::gfx {

/// Objects of one device. The value-initialized id names none.
enum class BufferId : std::uint32_t {};
enum class TextureId : std::uint32_t {};
enum class SamplerId : std::uint32_t {};
enum class ProgramId : std::uint32_t {};
enum class GeometryId : std::uint32_t {};
/// The value-initialized id is the window.
enum class TargetId : std::uint32_t {};

using Bytes = std::span<const std::byte>;

template <class Range>
[[nodiscard]] Bytes bytes_of(const Range& range) {
    return std::as_bytes(std::span(range));
}

/// What a kernel may ask for.
struct ComputeLimits {
    std::array<int, 3> groups{};      ///< Of one run, along each axis.
    std::array<int, 3> group_size{};  ///< Invocations along each axis of a group.
    int invocations = 0;              ///< Of a group in all.
    int shared_bytes = 0;
    int buffers = 0;
    int images = 0;
    std::size_t buffer_bytes = 0;  ///< Of each.
};

struct Capabilities {
    std::string description;  ///< The driver's name and version.
    bool embedded = false;    ///< OpenGL ES.
    bool software = false;    ///< Draws on the CPU.
    int largest_texture = 0;
    int largest_target = 0;
    int largest_volume = 256;
    bool block_compression = false;  ///< Format::bc1 and bc3.
    bool filters_float32 = true;
    bool borders = true;  ///< Without them, Edge::border clamps.
    int most_samples = 1;
    float most_anisotropy = 1;
    bool geometry_stage = false;             ///< And samplerBuffer. OpenGL ES has them from 3.2 on.
    int largest_buffer_texture = 0;          ///< Texels.
    std::optional<ComputeLimits> compute{};  ///< From OpenGL 4.3 and ES 3.1 on.
};

enum class BufferKind : std::uint8_t { vertices, indices, uniforms };
enum class BufferUsage : std::uint8_t { fixed, dynamic, streamed };

struct BufferRange {
    BufferId buffer{};
    std::size_t offset = 0;
    std::size_t bytes = 0;
};

/// An offset that every driver accepts in a range that shaders read or write.
inline constexpr std::size_t range_alignment = 256;

enum class Format : std::uint8_t {
    rgba8,
    r8,
    rg8,
    rgba4,
    bc1,
    bc3,
    rgba16_float,  ///< Written as 32-bit floats.
    srgb8_alpha8,
    rgb5_alpha1,
    rgb10_alpha2,
    rgb16_float,  ///< Written as 32-bit floats.
    rgba32_float,
    r32_float,
    r32_unsigned,
    rgba32_unsigned,
    depth16,
    depth24,
    depth32_float,
    depth24_stencil8,
    depth32_float_stencil8,
};

enum class TextureKind : std::uint8_t { flat, cube, volume, array, line, buffer };

/// What shaders read: RGB1, 111R, RRR1, RRRG or RRRR.
enum class Swizzle : std::uint8_t { none, opaque, alpha, luminance, luminance_alpha, intensity };

struct TextureOptions {
    Size size{};
    Format format = Format::rgba8;
    TextureKind kind = TextureKind::flat;
    int levels = 1;
    int slices = 1;  ///< Of a volume or array.
    Swizzle swizzle = Swizzle::none;
    bool operator==(const TextureOptions&) const = default;
};

enum class Edge : std::uint8_t { repeat, clamp, mirror, border };

struct SamplerOptions {
    bool smooth = true;
    bool mipmaps = false;
    Edge edge_u = Edge::clamp;
    Edge edge_v = Edge::clamp;
    float anisotropy = 1;
    Edge edge_w = Edge::clamp;
    Vec4 border{0};
    bool compares = false;  ///< For shadow samplers: gives 1 where the given depth is no greater than the stored one.
    bool operator==(const SamplerOptions&) const = default;
};

struct TargetOptions {
    Size size{};
    Format color = Format::rgba8;
    std::optional<Format> depth{};
    int samples = 1;                                     ///< With 1, the color is a texture that shaders can read.
    bool readable_depth = false;                         ///< The depth is such a texture too.
    std::array<std::optional<Format>, 3> more_colors{};  ///< For a fragment shader's further outputs, with no gaps.
    bool operator==(const TargetOptions&) const = default;
};

struct Binding {
    const char* name;
    unsigned slot;
};

/// Each stage is GLSL that both OpenGL 3.3 and ES 3.0 accept, unless it begins with a version line of its own.
struct ProgramOptions {
    std::string vertex{};
    std::string fragment{};
    std::span<const Binding> uniform_blocks{};
    std::span<const Binding> samplers{};
    std::span<const Binding> attributes{};  ///< For those that have no location in the text.
    std::string geometry{};
    std::string compute{};                ///< In place of all the others.
    std::vector<std::string> captured{};  ///< The outputs that Device::capture() keeps.
    bool captures_apart = false;          ///< Each into a buffer of its own.
};

enum class Scalar : std::uint8_t { real, integer, unsigned_integer, boolean, sampler, image };

/// A uniform that a program uses.
struct Variable {
    std::string name;       ///< Of an array, without its "[0]".
    std::string_view type;  ///< As GLSL names it.
    Scalar scalar = Scalar::real;
    int rows = 1;
    int columns = 1;
    int count = 1;                         ///< Of an array's elements.
    std::optional<TextureKind> texture{};  ///< Of a sampler, unless the device has no textures of its kind.
    bool compares = false;
    int location = -1;
    std::vector<double> initial{};  ///< What the text gives it, or zeros.
    // In a block. The places are in bytes.
    int block = -1;
    std::size_t offset = 0;
    std::size_t array_stride = 0;
    std::size_t matrix_stride = 0;
    bool row_major = false;
    bool is_array = false;
};

struct UniformBlock {
    std::string name;
    std::size_t bytes;
};

/// A `buffer` block of a kernel. Its slot is that which the program reads it from.
struct StorageBlock {
    std::string name;
    unsigned slot;
    std::size_t stride;  ///< Of the array with no size at its end; 0 if it has none.
    std::size_t least_bytes;
};

/// A rectangle of a target, counted from its bottom left.
struct Region {
    TargetId target{};
    Rect area{};
};

enum class Plane : std::uint8_t { color, depth };

struct CopyOptions {
    Plane plane = Plane::color;
    int output = 0;  ///< Which of the source's colors.
    bool upside_down = false;
};

enum class Element : std::uint8_t {
    float1,
    float2,
    float3,
    float4,
    unsigned1,
    unsigned2,
    unsigned3,
    unsigned4,
    int1,
    int2,
    int3,
    int4,
    unit16x4,
};

struct Attribute {
    unsigned location;
    Element element;
    std::size_t offset;
    // These are for a geometry's attribute that lies in a buffer of its own.
    BufferId buffer{};
    std::size_t stride = 0;
    bool per_instance = false;
};

enum class IndexType : std::uint8_t { none, short_index, long_index };

/// Each attribute that names no buffer is a tightly packed array inside `vertices`.
struct GeometryOptions {
    BufferId vertices{};
    std::span<const Attribute> attributes{};
    BufferId indices{};
};

enum class Primitive : std::uint8_t { triangles, lines, points, triangles_adjacency, lines_adjacency };

[[nodiscard]] constexpr std::size_t corners_of(Primitive primitive) {
    return std::array<std::size_t, 5>{3, 2, 1, 6, 4}.at(static_cast<std::size_t>(primitive));
}

/// An input of a vertex stage.
struct VertexInput {
    std::string name;
    std::string_view type;
    unsigned location;
    std::optional<Element> element;  ///< None for a matrix or an array.
    std::size_t bytes;
};

/// What a linked program takes and gives, besides its uniforms.
struct ProgramInterface {
    std::vector<VertexInput> inputs{};
    std::optional<Primitive> geometry_input{};
    std::optional<Primitive> geometry_output{};
    std::vector<std::size_t> captured_bytes{};  ///< Of each output that is captured.
    std::array<int, 3> group_size{};            ///< These two are of a kernel.
    std::vector<StorageBlock> storage{};
};

enum class Blend : std::uint8_t { off, premultiplied, custom };

enum class Stencil : std::uint8_t {
    off,
    count_hidden,  ///< Counts the hidden backs of triangles less their hidden fronts, and draws no color.
    take_counted,  ///< Draws where that count is not zero, and makes it zero.
};

struct DrawState {
    Blend blend = Blend::off;
    bool depth_test = true;
    bool depth_write = true;
    bool cull_back = true;
    /// Alpha decides how many samples are covered, and 1 is stored. Not on OpenGL ES.
    bool alpha_covers = false;
    bool clockwise = false;        ///< Which winding is the front.
    bool always_in_front = false;  ///< Passes the depth test, and may still write its depth.
    /// For Blend::custom: of the source's and the destination's color, and then of their alpha.
    std::array<BlendFactor, 4> factors{};
    bool cull_front = false;  ///< In place of `cull_back`.
    float depth_bias = 0;     ///< Triangles count as nearer by this many times their depth's change in a pixel.
    Stencil stencil = Stencil::off;
    bool operator==(const DrawState&) const = default;
};

struct DrawCall {
    GeometryId geometry{};  ///< None: the vertex shader works from gl_VertexID.
    Primitive primitive = Primitive::triangles;
    IndexType index_type = IndexType::none;
    std::size_t corners = 0;
    std::size_t instances = 1;
    /// Interleaved data that advances once for each instance.
    BufferId instance_buffer{};
    std::span<const Attribute> instance_attributes{};
    std::size_t instance_stride = 0;
    std::size_t first_instance = 0;
};

}  // namespace dio::gfx
