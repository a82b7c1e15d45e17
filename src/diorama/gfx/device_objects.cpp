#include <algorithm>
#include <array>

#include "diorama/core/fail.h"
#include "diorama/gfx/gl_state.h"

namespace dio::gfx {
namespace {

GLenum to_gl(BufferUsage usage) {
    return std::array<GLenum, 3>{GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW}.at(static_cast<std::size_t>(usage));
}

GLint to_gl(Edge edge) {
    return std::array{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER}.at(
        static_cast<std::size_t>(edge));
}

std::size_t pixel_count(Size size) {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

Size level_size(Size size, int level) { return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)}; }

bool is_layered(TextureKind kind) { return kind == TextureKind::volume || kind == TextureKind::array; }

GLenum attachment_for(Format format) {
    const GLenum layout = info_of(format).layout;
    if (layout == GL_DEPTH_STENCIL) return GL_DEPTH_STENCIL_ATTACHMENT;
    return layout == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

}  // namespace

const FormatInfo& info_of(Format format) {
    static constexpr std::array<FormatInfo, 20> table{{
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 1},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2, 2},
        {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 2, 2},
        {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_NONE, GL_NONE, 0, 0},
        {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_NONE, GL_NONE, 0, 0},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16, 8},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
        {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 2, 2},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, 4},
        {GL_RGB16F, GL_RGB, GL_FLOAT, 12, 8},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, 16},
        {GL_R32F, GL_RED, GL_FLOAT, 4, 4},
        {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, 4},
        {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, 16},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, 2},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, 4},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, 4},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4, 4},
        {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, 8},
    }};
    return table.at(static_cast<std::size_t>(format));
}

GLenum Device::State::bind_for_writing(BufferId buffer) {
    const BufferKind kind = buffers.at(buffer).kind;
    // The binding for indices belongs to whichever geometry is bound.
    if (kind == BufferKind::indices) glBindVertexArray(empty_geometry);
    const GLenum target = std::array<GLenum, 3>{GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER}.at(
        static_cast<std::size_t>(kind));
    glBindBuffer(target, name_of(buffer));
    return target;
}

GLenum Device::State::bind_for_writing(TextureId texture) {
    const GLenum target = target_of(textures.at(texture).options.kind);
    glActiveTexture(GL_TEXTURE31);
    glBindTexture(target, name_of(texture));
    return target;
}

BufferId Device::make_buffer(BufferKind kind) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    state_->buffers.emplace(BufferId{name}, State::Buffer{kind});
    return BufferId{name};
}

void Device::allocate(BufferId buffer, std::size_t bytes, BufferUsage usage) {
    state_->memory += bytes - std::exchange(state_->buffers.at(buffer).bytes, bytes);
    glBufferData(state_->bind_for_writing(buffer), static_cast<GLsizeiptr>(bytes), nullptr, to_gl(usage));
}

void Device::write(BufferId buffer, std::size_t offset, Bytes bytes) {
    glBufferSubData(state_->bind_for_writing(buffer), static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

void Device::fill(BufferId buffer, Bytes bytes, BufferUsage usage) {
    state_->memory += bytes.size() - std::exchange(state_->buffers.at(buffer).bytes, bytes.size());
    glBufferData(state_->bind_for_writing(buffer), std::ssize(bytes), bytes.data(), to_gl(usage));
}

void Device::read(BufferId buffer, std::size_t offset, std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    const GLenum target = state_->bind_for_writing(buffer);
    const auto* mapped = static_cast<const std::byte*>(
        glMapBufferRange(target, static_cast<GLintptr>(offset), std::ssize(bytes), GL_MAP_READ_BIT));
    if (mapped == nullptr) fail("the driver cannot read {} bytes of a buffer", bytes.size());
    std::copy_n(mapped, bytes.size(), bytes.begin());
    glUnmapBuffer(target);
}

TextureId Device::make_texture(const BufferRange& range, int channels) {
    const TextureId texture = make_texture({.kind = TextureKind::buffer});
    const GLenum format =
        std::array<GLenum, 3>{GL_R32F, GL_RG32F, GL_RGBA32F}.at(static_cast<std::size_t>(channels / 2));
    if (range.offset == 0 && range.bytes == state_->buffers.at(range.buffer).bytes) {
        glTexBuffer(GL_TEXTURE_BUFFER, format, name_of(range.buffer));
    } else {
        glTexBufferRange(GL_TEXTURE_BUFFER, format, name_of(range.buffer), static_cast<GLintptr>(range.offset),
                         static_cast<GLsizeiptr>(range.bytes));
    }
    return texture;
}

TextureId Device::make_texture(const TextureOptions& options) {
    GLuint name = 0;
    glGenTextures(1, &name);
    State::Texture& texture = state_->textures.emplace(TextureId{name}, State::Texture{options, 0}).first->second;
    const GLenum target = state_->bind_for_writing(TextureId{name});
    if (options.kind == TextureKind::buffer) return TextureId{name};
    const FormatInfo& format = info_of(options.format);
    const bool cube = options.kind == TextureKind::cube;
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, options.levels - 1);
    if (options.swizzle != Swizzle::none) {
        constexpr std::array<std::array<GLint, 4>, 5> sources{{{GL_RED, GL_GREEN, GL_BLUE, GL_ONE},
                                                               {GL_ONE, GL_ONE, GL_ONE, GL_RED},
                                                               {GL_RED, GL_RED, GL_RED, GL_ONE},
                                                               {GL_RED, GL_RED, GL_RED, GL_GREEN},
                                                               {GL_RED, GL_RED, GL_RED, GL_RED}}};
        for (GLenum channel = 0; channel < 4; ++channel) {
            glTexParameteri(target, GL_TEXTURE_SWIZZLE_R + channel,
                            sources.at(static_cast<std::size_t>(options.swizzle) - 1).at(channel));
        }
    }
    const auto internal = static_cast<GLint>(format.internal);
    // The kernels of OpenGL ES take only textures whose storage cannot change.
    const bool settled = state_->capabilities.embedded && state_->capabilities.compute &&
                         options.kind == TextureKind::flat && format.layout != GL_NONE;
    if (settled) glTexStorage2D(target, options.levels, format.internal, options.size.width, options.size.height);
    // Compressed levels get their storage when they are written.
    for (int level = 0; level < options.levels && format.layout != GL_NONE; ++level) {
        const auto [width, height] = level_size(options.size, level);
        const int depth = std::max(options.slices >> (options.kind == TextureKind::volume ? level : 0), 1);
        const int slices = cube ? 6 : depth;
        texture.bytes += pixel_count({width, height * slices}) * format.stored_bytes;
        if (settled) continue;
        if (options.kind == TextureKind::line) {
            glTexImage1D(target, level, internal, width, 0, format.layout, format.type, nullptr);
            continue;
        }
        if (is_layered(options.kind)) {
            glTexImage3D(target, level, internal, width, height, slices, 0, format.layout, format.type, nullptr);
            continue;
        }
        for (int face = 0; face < slices; ++face) {
            glTexImage2D(cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, level, internal, width, height, 0,
                         format.layout, format.type, nullptr);
        }
    }
    state_->memory += texture.bytes;
    return TextureId{name};
}

void Device::write(TextureId texture, Bytes pixels, int level, int face) {
    const TextureOptions& options = state_->textures.at(texture).options;
    const GLenum target = state_->bind_for_writing(texture);
    const FormatInfo& format = info_of(options.format);
    const Size size = level_size(options.size, level);
    if (format.layout == GL_NONE) {
        glCompressedTexImage2D(target, level, format.internal, size.width, size.height, 0,
                               static_cast<GLsizei>(pixels.size()), pixels.data());
        state_->textures.at(texture).bytes += pixels.size();
        state_->memory += pixels.size();
        return;
    }
    if (options.kind == TextureKind::line) {
        glTexSubImage1D(target, level, 0, size.width, format.layout, format.type, pixels.data());
        return;
    }
    const auto rows = static_cast<int>(pixels.size() / format.given_bytes / static_cast<std::size_t>(size.width));
    if (is_layered(options.kind)) {
        glTexSubImage3D(target, level, 0, 0, face, size.width, std::min(rows, size.height), 1, format.layout,
                        format.type, pixels.data());
        return;
    }
    glTexSubImage2D(
        options.kind == TextureKind::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face) : target, level,
        0, 0, size.width, std::min(rows, size.height), format.layout, format.type, pixels.data());
}

void Device::write(TextureId texture, Rect area, Bytes pixels) {
    const FormatInfo& format = info_of(state_->textures.at(texture).options.format);
    assert(pixels.size() >= pixel_count({area.width, area.height}) * format.given_bytes);
    glTexSubImage2D(state_->bind_for_writing(texture), 0, area.x, area.y, area.width, area.height, format.layout,
                    format.type, pixels.data());
}

void Device::make_mipmaps(TextureId texture) { glGenerateMipmap(state_->bind_for_writing(texture)); }

SamplerId Device::sampler(const SamplerOptions& options) {
    for (const auto& [known, id] : state_->samplers) {
        if (known == options) return id;
    }
    GLuint name = 0;
    glGenSamplers(1, &name);
    const GLint magnify = options.smooth ? GL_LINEAR : GL_NEAREST;
    const GLint with_mipmaps = options.smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, magnify);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, options.mipmaps ? with_mipmaps : magnify);
    const bool borders = state_->capabilities.borders;
    const auto code = [&](Edge edge) { return to_gl(edge == Edge::border && !borders ? Edge::clamp : edge); };
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, code(options.edge_u));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, code(options.edge_v));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, code(options.edge_w));
    if (borders) glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, &options.border.r);
    if (options.compares) glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const float anisotropy = std::min(options.anisotropy, state_->capabilities.most_anisotropy);
    if (anisotropy > 1) glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return state_->samplers.emplace_back(options, SamplerId{name}).second;
}

Result<TargetId> Device::make_target(const TargetOptions& options) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    State::Target& target = state_->targets.emplace(TargetId{name}, State::Target{options}).first->second;
    const auto attach_renderbuffer = [&](GLenum attachment, Format format) {
        GLuint& buffer = target.renderbuffers.emplace_back();
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, options.samples > 1 ? options.samples : 0,
                                         info_of(format).internal, options.size.width, options.size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        target.bytes +=
            pixel_count(options.size) * info_of(format).stored_bytes * static_cast<std::size_t>(options.samples);
    };
    const auto attach_color = [&](int output, Format format) {
        const GLenum attachment = GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(output);
        if (options.samples > 1) {
            attach_renderbuffer(attachment, format);
            return;
        }
        const TextureId texture = target.colors.at(output) = make_texture({.size = options.size, .format = format});
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name_of(texture), 0);
    };
    attach_color(0, options.color);
    for (const std::optional<Format>& format : options.more_colors) {
        if (format) attach_color(target.outputs++, *format);
    }
    if (options.depth && options.readable_depth) {
        target.depth = make_texture({.size = options.size, .format = *options.depth});
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment_for(*options.depth), GL_TEXTURE_2D, name_of(target.depth), 0);
    } else if (options.depth) {
        attach_renderbuffer(attachment_for(*options.depth), *options.depth);
    }
    state_->memory += target.bytes;
    return state_->checked(*this, TargetId{name});
}

Result<TargetId> Device::make_target(TextureId texture, int face) {
    const TextureOptions& options = state_->textures.at(texture).options;
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    state_->targets.emplace(TargetId{name}, State::Target{{options.size, options.format}});
    const GLenum attachment = attachment_for(options.format);
    if (is_layered(options.kind)) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name_of(texture), 0, face);
    } else {
        const GLenum side = GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, options.kind == TextureKind::cube ? side : GL_TEXTURE_2D,
                               name_of(texture), 0);
    }
    if (attachment != GL_COLOR_ATTACHMENT0) {
        constexpr GLenum none = GL_NONE;
        glDrawBuffers(1, &none);
        glReadBuffer(GL_NONE);
    }
    return state_->checked(*this, TargetId{name});
}

Result<TargetId> Device::State::checked(Device& device, TargetId target) {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return target;
    const TargetOptions options = targets.at(target).options;
    device.destroy(target);
    return failure(fmt::format("{} cannot draw {}x{} pixels with these bits and {} samples", capabilities.description,
                               options.size.width, options.size.height, options.samples));
}

TextureId Device::color_texture(TargetId target, int output) const {
    return state_->targets.at(target).colors.at(output);
}

TextureId Device::depth_texture(TargetId target) const { return state_->targets.at(target).depth; }

void Device::destroy(BufferId buffer) {
    const GLuint name = name_of(buffer);
    if (const auto entry = state_->buffers.extract(buffer)) state_->memory -= entry.mapped().bytes;
    glDeleteBuffers(1, &name);
}

void Device::destroy(TextureId texture) {
    const GLuint name = name_of(texture);
    if (const auto entry = state_->textures.extract(texture)) state_->memory -= entry.mapped().bytes;
    glDeleteTextures(1, &name);
}

void Device::destroy(ProgramId program) {
    if (program == state_->program) set_program({});
    state_->programs.erase(program);
    glDeleteProgram(name_of(program));
}

void Device::destroy(GeometryId geometry) {
    const GLuint name = name_of(geometry);
    glBindVertexArray(state_->empty_geometry);
    glDeleteVertexArrays(1, &name);
}

void Device::destroy(TargetId target) {
    const auto entry = state_->targets.extract(target);
    if (!entry) return;
    const GLuint name = name_of(target);
    glDeleteFramebuffers(1, &name);
    glDeleteRenderbuffers(static_cast<GLsizei>(entry.mapped().renderbuffers.size()),
                          entry.mapped().renderbuffers.data());
    for (const TextureId color : entry.mapped().colors) destroy(color);
    destroy(entry.mapped().depth);
    state_->memory -= entry.mapped().bytes;
}

}  // namespace dio::gfx
