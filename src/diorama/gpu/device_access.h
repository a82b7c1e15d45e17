#pragma once

#include "diorama/gpu/gpu.h"
#include "diorama/render/input_binder.h"

// Private to the module.
namespace dio {

/// While it lives, a context is current and its device may be called, even from a callback that it has been lent to.
class DeviceAccess {
    std::shared_ptr<gfx::Context> context_;

public:
    /// Throws if the context is gone.
    explicit DeviceAccess(const std::weak_ptr<gfx::Context>& context);
    DeviceAccess(const DeviceAccess&) = delete;
    DeviceAccess& operator=(const DeviceAccess&) = delete;
    ~DeviceAccess();

    /// Binds a program that draws no picture, and so gets nothing from the engine.
    void bind_alone(Program& program, const ShaderAsset& shader, const Uniforms& uniforms) const;

    DeviceCache& cache;
    gfx::Device& device = cache.device();

private:
    bool was_lent_ = device.lent();
};

/// The geometry by which a program reads the user's buffers, for one call.
class VertexLink {
public:
    /// Throws if the buffers do not suit the program's inputs.
    VertexLink(DeviceCache& cache, const Program& program, const Vertices& vertices);
    VertexLink(const VertexLink&) = delete;
    VertexLink& operator=(const VertexLink&) = delete;
    ~VertexLink() { device_.destroy(call.geometry); }

    gfx::DrawCall call;

private:
    gfx::Device& device_;
};

/// The vertex stage, and the geometry stage if there is one. Throws unless they have a main().
[[nodiscard]] gfx::ProgramOptions vertex_stages(const ShaderAsset& shader);

}  // namespace dio
