#include "diorama/gfx/gl_state.h"

// Lets a program's own OpenGL calls run between those of the device.
namespace dio::gfx {
namespace {

/// Undoes what a program may have changed, and the engine relies on without ever setting it.
void reset_unused_state(const Capabilities& able) {
    for (const GLenum feature : {GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE})
        glDisable(feature);
    for (const GLenum name :
         {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
          GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
        glPixelStorei(name, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBlendEquation(GL_FUNC_ADD);
    glStencilMask(~0U);
    glClearStencil(0);
    glLineWidth(1);
    if (able.embedded) {
        glDisable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
        glClearDepthf(1);
        glDepthRangef(0, 1);
        return;
    }
    for (const GLenum feature : {GL_PRIMITIVE_RESTART, GL_FRAMEBUFFER_SRGB, GL_DEPTH_CLAMP, GL_COLOR_LOGIC_OP,
                                 GL_LINE_SMOOTH, GL_POLYGON_SMOOTH, GL_SAMPLE_MASK, GL_SAMPLE_ALPHA_TO_ONE})
        glDisable(feature);
    for (GLenum plane = 0; plane < 8; ++plane) glDisable(GL_CLIP_DISTANCE0 + plane);
    glEnable(GL_MULTISAMPLE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glPixelStorei(GL_PACK_SWAP_BYTES, 0);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 0);
    glClearDepth(1);
    glDepthRange(0, 1);
    if (epoxy_gl_version() >= 45) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

}  // namespace

void set_standing_state(const Capabilities& capabilities) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    if (capabilities.embedded) return;
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void Device::lend() {
    set_state({});
    set_program({});
    if (state_->lent_geometry == 0) glGenVertexArrays(1, &state_->lent_geometry);
    glBindVertexArray(state_->lent_geometry);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glBindBuffer(GL_UNIFORM_BUFFER, 0);
    for (GLuint slot = 0; slot < state_->bound_textures.size(); ++slot) {
        const auto texture = state_->textures.find(state_->bound_textures.at(slot).first);
        if (texture == state_->textures.end()) continue;
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(target_of(texture->second.options.kind), 0);
        glBindSampler(slot, 0);
    }
    glActiveTexture(GL_TEXTURE0);
    state_->lent = true;
}

bool Device::lent() const { return state_->lent; }

void Device::take_back() {
    state_->lent = false;
    reset_unused_state(state_->capabilities);
    set_standing_state(state_->capabilities);
    state_->draw_state.reset();
    set_state({});
    state_->program = {};
    glUseProgram(0);
    for (unsigned slot = 0; slot < state_->bound_textures.size(); ++slot) {
        const auto [texture, sampler] = state_->bound_textures.at(slot);
        if (state_->textures.contains(texture)) bind(slot, texture, sampler);
    }
    for (unsigned slot = 0; slot < state_->bound_blocks.size(); ++slot) {
        const BufferRange range = state_->bound_blocks.at(slot);
        if (state_->buffers.contains(range.buffer)) bind(slot, range);
    }
    resume_target();
}

void Device::resume_target() {
    const State::Place place = state_->place;
    if (place.target != TargetId{} && !state_->targets.contains(place.target)) return;
    set_target(place.target, place.size, place.area);
    set_scissor(place.size, place.scissor);
    limit_outputs(place.outputs);
}

}  // namespace dio::gfx
