#pragma once

#include <memory>

#include "diorama/core/result.h"
#include "diorama/gfx/types.h"

namespace dio::gfx {

/// All that the engine asks of OpenGL 3.3 or OpenGL ES 3.0, and what Capabilities say of newer ones. Its context must
/// be current during every call. Objects that are not destroyed go with the context. Rectangles count from the target's
/// top left.
class Device {
public:
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    [[nodiscard]] const Capabilities& capabilities() const;
    /// Bytes in buffers, textures and targets.
    [[nodiscard]] std::size_t memory() const;

    [[nodiscard]] BufferId make_buffer(BufferKind kind);
    /// Gives the buffer new storage, so that draws in flight keep the old.
    void allocate(BufferId buffer, std::size_t bytes, BufferUsage usage);
    void write(BufferId buffer, std::size_t offset, Bytes bytes);
    /// allocate() and write() in one.
    void fill(BufferId buffer, Bytes bytes, BufferUsage usage);
    /// Waits for whatever writes the buffer.
    void read(BufferId buffer, std::size_t offset, std::span<std::byte> bytes);

    [[nodiscard]] TextureId make_texture(const TextureOptions& options);
    /// Of TextureKind::buffer, with 1, 2 or 4 floats to a texel. Only drivers with compute take a part of a buffer.
    [[nodiscard]] TextureId make_texture(const BufferRange& range, int channels);
    /// Writes whole rows from the first on. `face` is for cubes and the slices of volumes. Compressed levels are
    /// written whole.
    void write(TextureId texture, Bytes pixels, int level = 0, int face = 0);
    /// Writes a rectangle of a flat texture's first level.
    void write(TextureId texture, Rect area, Bytes pixels);
    void make_mipmaps(TextureId texture);
    /// Equal options give the same sampler.
    [[nodiscard]] SamplerId sampler(const SamplerOptions& options);

    /// Fails with the compiler's log.
    [[nodiscard]] Result<ProgramId> make_program(const ProgramOptions& options);
    [[nodiscard]] std::vector<Variable> variables(ProgramId program) const;
    [[nodiscard]] std::vector<UniformBlock> blocks(ProgramId program) const;
    [[nodiscard]] const ProgramInterface& interface_of(ProgramId program) const;
    void set_block_slot(ProgramId program, int block, unsigned slot);
    /// Of the current program, outside blocks. There must be numbers for whole elements; a sampler takes its slot.
    void set_variable(const Variable& variable, std::span<const double> numbers);

    [[nodiscard]] GeometryId make_geometry(const GeometryOptions& options);
    [[nodiscard]] Result<TargetId> make_target(const TargetOptions& options);
    /// Draws into the first level of a texture of color or depth, which stays its owner's. `face` is as in write().
    [[nodiscard]] Result<TargetId> make_target(TextureId texture, int face = 0);
    [[nodiscard]] TextureId color_texture(TargetId target, int output = 0) const;
    [[nodiscard]] TextureId depth_texture(TargetId target) const;

    /// Each does nothing for the id that names none.
    void destroy(BufferId buffer);
    void destroy(TextureId texture);
    void destroy(ProgramId program);
    void destroy(GeometryId geometry);
    void destroy(TargetId target);

    /// Drawing and clearing go to `area` of a target of `size`.
    void set_target(TargetId target, Size size, Rect area);
    /// Until the next set_target(), only this rectangle of the target is drawn to.
    void set_scissor(Size size, Rect area);
    /// Likewise only the first few of its colors. A program must write all that are drawn to.
    void limit_outputs(int count);
    void clear_color(const Vec4& color, int output = 0);
    /// For Format::rgba32_unsigned.
    void clear_to_zero();
    /// Clears stencil too.
    void clear_depth();
    void set_state(const DrawState& state);
    void set_program(ProgramId program);
    void bind(unsigned slot, BufferId uniforms);
    void bind(unsigned slot, TextureId texture, SamplerId sampler);
    void bind(unsigned slot, const BufferRange& uniforms);
    void draw(const DrawCall& call);
    /// Runs the stages before the rasterizer, and keeps their outputs. Returns how many vertices it has written.
    std::size_t capture(const DrawCall& call, std::span<const BufferRange> outputs);

    /// These three need Capabilities::compute. All later calls see what a kernel has written.
    void bind_storage(unsigned slot, const BufferRange& range);
    /// To an image uniform of the current program. False if the format is none that a kernel can write.
    [[nodiscard]] bool bind_image(const Variable& variable, TextureId texture);
    void dispatch(const std::array<unsigned, 3>& groups);

    /// Lets the program call OpenGL itself. None of the device's objects stays bound but the target.
    void lend();
    [[nodiscard]] bool lent() const;
    /// Puts back all state as the device had it. It must precede any other call after lend().
    void take_back();
    /// Binds the target that was last set again, after a call that has made, copied or read one.
    void resume_target();

    /// Copies all of the color, resolving samples. The sizes must be equal if `from` has several.
    /// Afterward no target is set.
    void copy(TargetId from, Size from_size, TargetId to, Size to_size);
    /// The same for depth, between targets of one size and depth format.
    void copy_depth(TargetId from, TargetId to, Size size);
    /// The general form of both.
    void copy(const Region& from, const Region& to, const CopyOptions& options);
    /// Rows from the bottom up, of a target with one sample: rgba32_unsigned as it is, any other as rgba8.
    void read(TargetId target, Size size, std::span<std::byte> pixels);
    /// The same for a target of floats or of rgba8.
    [[nodiscard]] std::vector<Vec4> read_values(TargetId target);
    /// Waits until the driver has finished what has been drawn.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dio::gfx
