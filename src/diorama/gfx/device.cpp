#include <algorithm>
#include <array>

#include "diorama/core/fail.h"
#include "diorama/gfx/gl_state.h"

namespace dio::gfx {
namespace {

int query(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

ComputeLimits query_compute_limits() {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    ComputeLimits limits{.invocations = query(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
                         .shared_bytes = query(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
                         .buffers = query(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
                         .images = query(GL_MAX_COMPUTE_IMAGE_UNIFORMS),
                         .buffer_bytes = static_cast<std::size_t>(bytes)};
    for (GLuint axis = 0; axis < 3; ++axis) {
        glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &limits.groups.at(axis));
        glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis, &limits.group_size.at(axis));
    }
    return limits;
}

Capabilities query_capabilities() {
    const auto text = [](GLenum name) { return std::string_view(reinterpret_cast<const char*>(glGetString(name))); };
    Capabilities found{.description = fmt::format("{}, {}", text(GL_RENDERER), text(GL_VERSION)),
                       .embedded = !epoxy_is_desktop_gl(),
                       .software = text(GL_RENDERER).starts_with("llvmpipe"),
                       .largest_texture = query(GL_MAX_TEXTURE_SIZE),
                       .largest_target = std::min(query(GL_MAX_TEXTURE_SIZE), query(GL_MAX_RENDERBUFFER_SIZE)),
                       .most_samples = std::max(query(GL_MAX_SAMPLES), 1)};
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &found.most_anisotropy);
    }
    found.largest_volume = query(GL_MAX_3D_TEXTURE_SIZE);
    found.block_compression = epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc");
    found.filters_float32 = !found.embedded || epoxy_has_gl_extension("GL_OES_texture_float_linear");
    found.borders = !found.embedded || epoxy_has_gl_extension("GL_OES_texture_border_clamp");
    // A context that is asked for as 3.3 or ES 3.0 is of the newest version that the driver has.
    found.geometry_stage = epoxy_gl_version() >= 32;
    if (found.geometry_stage) found.largest_buffer_texture = query(GL_MAX_TEXTURE_BUFFER_SIZE);
    if (epoxy_gl_version() >= (found.embedded ? 31 : 43)) found.compute = query_compute_limits();
    return found;
}

void enable(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

void set_stencil(Stencil stencil) {
    const bool counts = stencil == Stencil::count_hidden;
    const GLboolean colors = counts ? GL_FALSE : GL_TRUE;
    enable(GL_STENCIL_TEST, stencil != Stencil::off);
    glColorMask(colors, colors, colors, colors);
    glStencilFunc(counts ? GL_ALWAYS : GL_NOTEQUAL, 0, 0xFF);
    glStencilOpSeparate(GL_BACK, GL_KEEP, counts ? GL_INCR_WRAP : GL_KEEP, counts ? GL_KEEP : GL_ZERO);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, counts ? GL_DECR_WRAP : GL_KEEP, counts ? GL_KEEP : GL_ZERO);
}

void point_attribute(const Attribute& attribute, std::size_t stride, std::size_t base) {
    // OpenGL takes an offset into the bound buffer in the guise of a pointer.
    const auto* offset =
        reinterpret_cast<const std::byte*>(base + attribute.offset);  // NOLINT(performance-no-int-to-ptr)
    const auto step = static_cast<GLsizei>(stride);
    glEnableVertexAttribArray(attribute.location);
    const auto code = static_cast<int>(attribute.element);
    if (attribute.element == Element::unit16x4) {
        glVertexAttribPointer(attribute.location, 4, GL_UNSIGNED_SHORT, GL_TRUE, step, offset);
    } else if (attribute.element <= Element::float4) {
        glVertexAttribPointer(attribute.location, code + 1, GL_FLOAT, GL_FALSE, step, offset);
    } else {
        const GLenum type = attribute.element <= Element::unsigned4 ? GL_UNSIGNED_INT : GL_INT;
        glVertexAttribIPointer(attribute.location, code % 4 + 1, type, step, offset);
    }
}

}  // namespace

Device::Device() : state_(std::make_unique<State>()) {
    state_->capabilities = query_capabilities();
    glGenVertexArrays(1, &state_->empty_geometry);
    set_standing_state(state_->capabilities);
}

Device::~Device() = default;

const Capabilities& Device::capabilities() const { return state_->capabilities; }
std::size_t Device::memory() const { return state_->memory; }

GeometryId Device::make_geometry(const GeometryOptions& options) {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_of(options.indices));
    for (const Attribute& attribute : options.attributes) {
        glBindBuffer(GL_ARRAY_BUFFER, name_of(attribute.buffer == BufferId{} ? options.vertices : attribute.buffer));
        point_attribute(attribute, attribute.stride, 0);
        if (attribute.per_instance) glVertexAttribDivisor(attribute.location, 1);
    }
    return GeometryId{name};
}

void Device::set_target(TargetId target, Size size, Rect area) {
    state_->place = {target, size, area};
    glBindFramebuffer(GL_FRAMEBUFFER, name_of(target));
    glViewport(area.x, size.height - area.y - area.height, area.width, area.height);
    set_scissor(size, area);
    const auto found = state_->targets.find(target);
    state_->outputs = found == state_->targets.end() ? 1 : found->second.outputs;
    limit_outputs(state_->outputs);
}

void Device::set_scissor(Size size, Rect area) {
    state_->place.scissor = area;
    glScissor(area.x, size.height - area.y - area.height, area.width, area.height);
    enable(GL_SCISSOR_TEST, area != Rect{0, 0, size.width, size.height});
}

void Device::limit_outputs(int count) {
    constexpr std::array<GLenum, 4> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                                GL_COLOR_ATTACHMENT3};
    state_->place.outputs = count;
    if (state_->outputs > 1) glDrawBuffers(std::clamp(count, 1, state_->outputs), attachments.data());
}

void Device::clear_color(const Vec4& color, int output) { glClearBufferfv(GL_COLOR, output, &color.r); }

void Device::clear_to_zero() { glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data()); }

void Device::clear_depth() {
    set_state({});
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void Device::set_state(const DrawState& state) {
    const std::optional<DrawState> before = std::exchange(state_->draw_state, state);
    if (before == state) return;
    if (state.alpha_covers || (before && before->alpha_covers)) {
        enable(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_covers);
        enable(GL_SAMPLE_ALPHA_TO_ONE, state.alpha_covers);
    }
    enable(GL_BLEND, state.blend != Blend::off);
    if (state.blend == Blend::premultiplied) glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (state.blend == Blend::custom) {
        constexpr std::array<GLenum, 10> codes{GL_ZERO,      GL_ONE,
                                               GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                               GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                               GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                               GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA};
        const auto code = [&](std::size_t at) { return codes.at(static_cast<std::size_t>(state.factors.at(at))); };
        glBlendFuncSeparate(code(0), code(1), code(2), code(3));
    }
    enable(GL_DEPTH_TEST, state.depth_test);
    glDepthFunc(state.always_in_front ? GL_ALWAYS : GL_LEQUAL);
    enable(GL_CULL_FACE, state.cull_back || state.cull_front);
    if (!before || before->cull_front != state.cull_front) glCullFace(state.cull_front ? GL_FRONT : GL_BACK);
    if (!before || before->depth_bias != state.depth_bias) {
        enable(GL_POLYGON_OFFSET_FILL, state.depth_bias != 0);
        glPolygonOffset(-state.depth_bias, -2 * state.depth_bias);
    }
    if (!before || before->stencil != state.stencil) set_stencil(state.stencil);
    glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
    glFrontFace(state.clockwise ? GL_CW : GL_CCW);
}

void Device::set_program(ProgramId program) {
    if (std::exchange(state_->program, program) != program) glUseProgram(name_of(program));
}

void Device::bind(unsigned slot, BufferId uniforms) { bind(slot, BufferRange{uniforms}); }

void Device::bind(unsigned slot, const BufferRange& uniforms) {
    state_->bound_blocks.at(slot) = uniforms;
    if (uniforms.offset == 0) {
        glBindBufferBase(GL_UNIFORM_BUFFER, slot, name_of(uniforms.buffer));
        return;
    }
    glBindBufferRange(GL_UNIFORM_BUFFER, slot, name_of(uniforms.buffer), static_cast<GLintptr>(uniforms.offset),
                      static_cast<GLsizeiptr>(uniforms.bytes));
}

void Device::bind(unsigned slot, TextureId texture, SamplerId sampler) {
    state_->bound_textures.at(slot) = {texture, sampler};
    glActiveTexture(GL_TEXTURE0 + slot);
    glBindTexture(target_of(state_->textures.at(texture).options.kind), name_of(texture));
    glBindSampler(slot, name_of(sampler));
}

void Device::draw(const DrawCall& call) {
    glBindVertexArray(call.geometry == GeometryId{} ? state_->empty_geometry : name_of(call.geometry));
    // The baseline has no base instance, so the attributes themselves are moved.
    glBindBuffer(GL_ARRAY_BUFFER, name_of(call.instance_buffer));
    for (const Attribute& attribute : call.instance_attributes) {
        point_attribute(attribute, call.instance_stride, call.first_instance * call.instance_stride);
        glVertexAttribDivisor(attribute.location, 1);
    }
    const GLenum mode = mode_of(call.primitive);
    const auto corners = static_cast<GLsizei>(call.corners);
    const auto instances = static_cast<GLsizei>(call.instances);
    if (call.index_type == IndexType::none) {
        glDrawArraysInstanced(mode, 0, corners, instances);
    } else {
        const GLenum type = call.index_type == IndexType::short_index ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
        glDrawElementsInstanced(mode, corners, type, nullptr, instances);
    }
}

void Device::copy(const Region& from, const Region& to, const CopyOptions& options) {
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name_of(from.target));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, name_of(to.target));
    if (options.output != 0) glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(options.output));
    const auto [x, y, width, height] = to.area;
    const bool same_size = from.area.width == width && from.area.height == height;
    glBlitFramebuffer(from.area.x, from.area.y, from.area.x + from.area.width, from.area.y + from.area.height, x,
                      options.upside_down ? y + height : y, x + width, options.upside_down ? y : y + height,
                      options.plane == Plane::depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                      same_size ? GL_NEAREST : GL_LINEAR);
    if (options.output != 0) glReadBuffer(GL_COLOR_ATTACHMENT0);
}

void Device::copy(TargetId from, Size from_size, TargetId to, Size to_size) {
    copy({from, {0, 0, from_size.width, from_size.height}}, {to, {0, 0, to_size.width, to_size.height}}, {});
}

void Device::copy_depth(TargetId from, TargetId to, Size size) {
    const Rect all{0, 0, size.width, size.height};
    copy({from, all}, {to, all}, {.plane = Plane::depth});
}

void Device::read(TargetId target, Size size, std::span<std::byte> pixels) {
    const bool integers = target != TargetId{} && state_->targets.at(target).options.color == Format::rgba32_unsigned;
    const FormatInfo& format = info_of(integers ? Format::rgba32_unsigned : Format::rgba8);
    if (pixels.size() <
        format.given_bytes * static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height)) {
        fail("Device.read: {} bytes cannot hold {}x{} pixels", pixels.size(), size.width, size.height);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name_of(target));
    glReadPixels(0, 0, size.width, size.height, format.layout, format.type, pixels.data());
}

std::vector<Vec4> Device::read_values(TargetId target) {
    const TargetOptions& options = state_->targets.at(target).options;
    const auto [width, height] = options.size;
    std::vector<Vec4> values(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    if (options.color == Format::rgba8) {
        std::vector<glm::u8vec4> pixels(values.size());
        read(target, options.size, std::as_writable_bytes(std::span(pixels)));
        std::ranges::transform(pixels, values.begin(), [](glm::u8vec4 pixel) { return Vec4(pixel) / 255.0F; });
    } else {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, name_of(target));
        glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, values.data());
    }
    return values;
}

void Device::finish() { glFinish(); }

}  // namespace dio::gfx
