#pragma once

#include <epoxy/gl.h>

#include <unordered_map>
#include <vector>

#include "diorama/gfx/device.h"

// Private to the device's sources.
namespace dio::gfx {

template <class Id>
GLuint name_of(Id id) {
    return static_cast<GLuint>(id);
}

struct FormatInfo {
    GLenum internal;
    GLenum layout;
    GLenum type;
    std::size_t given_bytes;  ///< Of a pixel as it is written.
    std::size_t stored_bytes;
};

[[nodiscard]] const FormatInfo& info_of(Format format);

inline GLenum target_of(TextureKind kind) {
    return std::array<GLenum, 6>{GL_TEXTURE_2D,       GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                                 GL_TEXTURE_2D_ARRAY, GL_TEXTURE_1D,       GL_TEXTURE_BUFFER}
        .at(static_cast<std::size_t>(kind));
}

/// In the order of Primitive.
inline constexpr std::array<GLenum, 5> primitive_modes{GL_TRIANGLES, GL_LINES, GL_POINTS, GL_TRIANGLES_ADJACENCY,
                                                       GL_LINES_ADJACENCY};

inline GLenum mode_of(Primitive primitive) { return primitive_modes.at(static_cast<std::size_t>(primitive)); }

/// Sets what the engine never changes.
void set_standing_state(const Capabilities& capabilities);
/// Of a linked kernel. It gives each block a slot of its own.
[[nodiscard]] std::vector<StorageBlock> storage_blocks(GLuint program, bool embedded);

struct Device::State {
    struct Buffer {
        BufferKind kind;
        std::size_t bytes = 0;
    };
    struct Texture {
        TextureOptions options;
        std::size_t bytes;
    };
    struct Target {
        TargetOptions options;
        std::array<TextureId, 4> colors{};
        int outputs = 1;
        TextureId depth{};
        std::vector<GLuint> renderbuffers{};
        std::size_t bytes = 0;  ///< Of the renderbuffers.
    };

    Capabilities capabilities;
    std::unordered_map<BufferId, Buffer> buffers;
    std::unordered_map<TextureId, Texture> textures;
    std::unordered_map<TargetId, Target> targets;
    std::vector<std::pair<SamplerOptions, SamplerId>> samplers;
    std::unordered_map<ProgramId, ProgramInterface> programs;
    std::size_t memory = 0;

    GLuint empty_geometry = 0;
    std::optional<DrawState> draw_state;
    ProgramId program{};
    int outputs = 1;            ///< Of the target that is set.
    TargetId capture_target{};  ///< A draw needs a complete target even if it makes no pixels.

    // What take_back() puts back.
    struct Place {
        TargetId target{};
        Size size{};
        Rect area{};
        Rect scissor{};
        int outputs = 1;
    } place;
    std::array<std::pair<TextureId, SamplerId>, 32> bound_textures{};
    std::array<BufferRange, 24> bound_blocks{};
    GLuint lent_geometry = 0;
    bool lent = false;

    /// Takes a target that is bound. Fails, and destroys it, if the driver cannot draw to it.
    Result<TargetId> checked(Device& device, TargetId target);

    /// Binds a buffer for writing, and returns where.
    GLenum bind_for_writing(BufferId buffer);
    /// The same for a texture, on a unit that no shader reads.
    GLenum bind_for_writing(TextureId texture);
};

}  // namespace dio::gfx
