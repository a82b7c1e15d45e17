#pragma once

#include "diorama/render/device_cache.h"
#include "diorama/render/draw_list.h"

namespace dio {

/// What is being drawn. The values are sought in `own`, the mesh's and the frame's, in that order.
struct Subject {
    std::span<const Uniform> own{};
    const Material* material = nullptr;
    const MeshAsset* mesh = nullptr;
    const Instance* instance = nullptr;
    float pass_share = 0;
    bool works_in_light = false;  ///< Colors are made linear.
};

/// Gives programs their textures and uniforms.
class InputBinder {
public:
    InputBinder(DeviceCache& cache, const Frame& frame, const FrameUniforms& uniforms)
        : cache_(cache), frame_(frame), uniforms_(uniforms) {}

    /// Makes it the current program. Throws if a value has the wrong type, unless the view disables what fails.
    void bind(Program& program, const Subject& subject);
    /// Warns once for each program of the values that its shader has no use for.
    void check_names(Program& program, const ShaderAsset& shader, std::span<const Uniform> given);

private:
    [[nodiscard]] const Uniform* find(const Subject& subject, std::string_view name) const;
    void bind_named(Program& program, Program::Input& input, const Subject& subject);
    void bind_samplers(const Program::Input& input, const Subject& subject, bool& found);
    void bind_sampler(unsigned unit, const gfx::Variable& variable, const Uniform* uniform);
    void bind_given_block(const Program& program, Program::Block& block, const Subject& subject);
    void bind_engine_texture(const Program::Input& input, const Subject& subject);
    /// Each fills `numbers_`.
    void take(const Uniform& uniform, const gfx::Variable& variable, const Subject& subject);
    void supply(Supplied what, const gfx::Variable& variable, const Subject& subject);

    DeviceCache& cache_;
    const Frame& frame_;
    const FrameUniforms& uniforms_;
    struct Scratch : std::vector<double> {};
    std::vector<double>& numbers_ = cache_.kept.get<Scratch>();
};

}  // namespace dio
