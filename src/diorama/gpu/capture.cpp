#include <algorithm>
#include <numeric>

#include "diorama/core/fail.h"
#include "diorama/gpu/device_access.h"

namespace dio {
namespace {

constexpr std::size_t most_capture_targets = 4;

Program& capture_program(const DeviceAccess& access, const SharedShader& shader,
                         std::span<const CaptureTarget> targets) {
    if (!shader) fail("Gpu.capture: the shader is null");
    if (targets.empty() || targets.size() > most_capture_targets)
        fail("Gpu.capture: it needs 1 to {} targets, not {}", most_capture_targets, targets.size());
    const bool apart = targets.size() > 1;
    Hash use = Hash().add(2).add(targets.size());
    std::vector<std::string> names;
    for (const CaptureTarget& target : targets) {
        if (target.outputs.empty() || (apart && target.outputs.size() > 1))
            fail("Gpu.capture: one target takes all the outputs, or each takes one");
        for (const std::string& name : target.outputs) PropertyTraits<std::string>::hash(names.emplace_back(name), use);
    }
    return access.cache.shaders().whole_program(access.device, shader, use.value(), [&] {
        gfx::ProgramOptions options = vertex_stages(*shader);
        // OpenGL ES needs a fragment stage, of the same version.
        const std::string& version = shader->stage(ShaderStage::vertex).version;
        if (access.device.capabilities().embedded) options.fragment = whole_stage_text({version, "void main() {}", {}});
        options.captured = names;
        options.captures_apart = apart;
        return options;
    });
}

}  // namespace

std::size_t Gpu::capture(const SharedShader& shader, const Vertices& vertices,
                         const std::vector<CaptureTarget>& targets, const Uniforms& uniforms) const {
    const DeviceAccess access(context_);
    Program& program = capture_program(access, shader, targets);
    const VertexLink link(access.cache, program, vertices);
    if (vertices.indices.size() > 0 && !access.device.capabilities().geometry_stage)
        fail("{}: capturing with indices needs OpenGL 3.3 or OpenGL ES 3.2", program.name);
    const std::size_t corners = link.call.corners - link.call.corners % gfx::corners_of(vertices.primitive);
    std::span<const std::size_t> sizes = access.device.interface_of(program.id).captured_bytes;
    std::vector<gfx::BufferRange> ranges;
    for (const CaptureTarget& target : targets) {
        const auto own = sizes.subspan(ranges.size(), target.outputs.size());
        at_place([&] { return fmt::format("{}: the target of {}", program.name, target.outputs[0]); },
                 [&] {
                     const gfx::BufferRange range = access.cache.buffer(target.buffer).open_range();
                     const std::size_t bytes = std::reduce(own.begin(), own.end());
                     if (bytes != target.buffer.element_bytes())
                         fail("its outputs take {} bytes, but an element of its buffer {}", bytes,
                              target.buffer.element_bytes());
                     if (!program.geometry_input && corners * vertices.instances > target.buffer.size())
                         fail("it has room for {} of {} vertices", target.buffer.size(), corners * vertices.instances);
                     const auto shares = [&](const VertexSource& source) {
                         return access.cache.is_buffer(source.buffer) &&
                                access.cache.buffer(source.buffer).range.buffer == range.buffer;
                     };
                     if (std::ranges::any_of(vertices.sources, shares))
                         fail("its buffer or mesh is a source too; take turns with two");
                     ranges.push_back(range);
                 });
    }
    access.bind_alone(program, *shader, uniforms);
    return access.device.capture(link.call, ranges);
}

}  // namespace dio
