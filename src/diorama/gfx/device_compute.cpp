#include <algorithm>

#include "diorama/gfx/gl_state.h"

// Work that writes buffers and images rather than pixels.
namespace dio::gfx {
namespace {

GLint resource_value(GLuint program, GLenum kind, GLuint index, GLenum what) {
    GLint value = 0;
    glGetProgramResourceiv(program, kind, index, 1, &what, 1, nullptr, &value);
    return value;
}

GLuint resource_count(GLuint program, GLenum kind) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return static_cast<GLuint>(count);
}

void bind_range(GLenum target, GLuint slot, const BufferRange& range) {
    glBindBufferRange(target, slot, name_of(range.buffer), static_cast<GLintptr>(range.offset),
                      static_cast<GLsizeiptr>(range.bytes));
}

}  // namespace

std::vector<StorageBlock> storage_blocks(GLuint program, bool embedded) {
    std::vector<StorageBlock> blocks;
    for (GLuint index = 0; index < resource_count(program, GL_SHADER_STORAGE_BLOCK); ++index) {
        const auto query = [&](GLenum what) { return resource_value(program, GL_SHADER_STORAGE_BLOCK, index, what); };
        std::array<char, 1024> name{};
        glGetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, index, name.size(), nullptr, name.data());
        // In OpenGL ES only the text can give a binding.
        if (!embedded) glShaderStorageBlockBinding(program, index, index);
        blocks.push_back({name.data(), static_cast<unsigned>(query(GL_BUFFER_BINDING)), 0,
                          static_cast<std::size_t>(query(GL_BUFFER_DATA_SIZE))});
    }
    for (GLuint index = 0; index < resource_count(program, GL_BUFFER_VARIABLE); ++index) {
        const auto query = [&](GLenum what) { return resource_value(program, GL_BUFFER_VARIABLE, index, what); };
        if (query(GL_TOP_LEVEL_ARRAY_SIZE) != 0 && query(GL_ARRAY_SIZE) != 0) continue;
        blocks.at(static_cast<std::size_t>(query(GL_BLOCK_INDEX))).stride =
            static_cast<std::size_t>(std::max(query(GL_TOP_LEVEL_ARRAY_STRIDE), query(GL_ARRAY_STRIDE)));
    }
    return blocks;
}

void Device::bind_storage(unsigned slot, const BufferRange& range) {
    bind_range(GL_SHADER_STORAGE_BUFFER, slot, range);
}

bool Device::bind_image(const Variable& variable, TextureId texture) {
    const TextureOptions& options = state_->textures.at(texture).options;
    constexpr std::array formats{Format::rgba8, Format::rgba16_float, Format::rgba32_float, Format::r32_float};
    if (options.kind != TextureKind::flat || std::ranges::count(formats, options.format) == 0) return false;
    GLint unit = 0;
    glGetUniformiv(name_of(state_->program), variable.location, &unit);
    glBindImageTexture(static_cast<GLuint>(unit), name_of(texture), 0, GL_FALSE, 0, GL_READ_WRITE,
                       info_of(options.format).internal);
    return true;
}

void Device::dispatch(const std::array<unsigned, 3>& groups) {
    glDispatchCompute(groups[0], groups[1], groups[2]);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

std::size_t Device::capture(const DrawCall& call, std::span<const BufferRange> outputs) {
    if (state_->capture_target == TargetId{}) state_->capture_target = or_throw(make_target({.size = {1, 1}}));
    // Without a geometry stage, the neighbors are left out.
    const std::size_t corners = corners_of(call.primitive);
    const Primitive plain = corners > 3 ? (corners == 4 ? Primitive::lines : Primitive::triangles) : call.primitive;
    const Primitive written = interface_of(state_->program).geometry_output.value_or(plain);
    glBindFramebuffer(GL_FRAMEBUFFER, name_of(state_->capture_target));
    for (GLuint slot = 0; slot < outputs.size(); ++slot) bind_range(GL_TRANSFORM_FEEDBACK_BUFFER, slot, outputs[slot]);
    GLuint counter = 0;
    glGenQueries(1, &counter);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, counter);
    glBeginTransformFeedback(mode_of(written));
    draw(call);
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glDisable(GL_RASTERIZER_DISCARD);
    for (GLuint slot = 0; slot < outputs.size(); ++slot) glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, slot, 0);
    GLuint primitives = 0;
    glGetQueryObjectuiv(counter, GL_QUERY_RESULT, &primitives);
    glDeleteQueries(1, &counter);
    resume_target();
    return primitives * corners_of(written);
}

}  // namespace dio::gfx
