#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/gpu/device_access.h"

namespace dio {
namespace {

Program& kernel_program(const DeviceAccess& access, const SharedShader& kernel) {
    if (!kernel) fail("Gpu: the kernel is null");
    return access.cache.shaders().whole_program(access.device, kernel, Hash().add(1).value(), [&] {
        const ShaderAsset::Stage& stage = kernel->stage(ShaderStage::compute);
        if (!stage.whole) fail("a kernel needs a main() after a line \"#stage compute\", or in a .comp file");
        return gfx::ProgramOptions{.compute = whole_stage_text(stage)};
    });
}

SharedImage image_named(const Uniforms& uniforms, std::string_view name) {
    const auto found = std::ranges::find(uniforms, name, &Uniform::name);
    if (found == uniforms.end()) fail("nothing is given for it");
    return found->texture ? found->texture->image : nullptr;
}

void bind_storage_block(const DeviceAccess& access, const gfx::StorageBlock& block, const Uniforms& uniforms) {
    const OwnBuffer& buffer = access.cache.buffer(image_named(uniforms, block.name));
    const gfx::BufferRange& range = buffer.open_range();
    if (block.stride != 0 && buffer.element_bytes % block.stride != 0 && block.least_bytes <= block.stride)
        fail("its elements take {} bytes, but the buffer's {}; a vec3 takes 16 there, so read a Vec3 as three floats",
             block.stride, buffer.element_bytes);
    if (range.bytes < block.least_bytes && (block.stride == 0 || range.bytes + 16 <= block.least_bytes))
        fail("it needs {} bytes, but the buffer has {}", block.least_bytes, range.bytes);
    const std::size_t most = access.device.capabilities().compute->buffer_bytes;
    if (range.bytes > most) fail("the buffer has {} bytes, and the driver allows {}", range.bytes, most);
    access.device.bind_storage(block.slot, range);
}

/// What stands before an image's name in its declaration. OpenGL cannot be asked for an image's format.
std::string_view qualifiers_of(std::string_view text, std::string_view name) {
    for (std::size_t at = text.find("image2D"); at != std::string_view::npos; at = text.find("image2D", at + 1)) {
        const std::size_t first = text.find_first_not_of(" \t\n", at + 7);
        if (first == std::string_view::npos || text.substr(first, text.find_first_of(" \t\n;,", first) - first) != name)
            continue;
        return text.substr(0, at).substr(text.find_last_of(";}", at) + 1);
    }
    return {};
}

void bind_kernel_image(const DeviceAccess& access, const ShaderAsset& kernel, const gfx::Variable& variable,
                       const Uniforms& uniforms) {
    if (variable.is_array) fail("arrays of images are not supported");
    const SharedImage image = image_named(uniforms, variable.name);
    DrawnTexture* drawn = image && image->drawn() ? &access.cache.drawn(image) : nullptr;
    if (drawn == nullptr || drawn->front.texture() == gfx::TextureId{} ||
        !access.device.bind_image(variable, drawn->front.texture()))
        fail("it needs a flat drawn image of this view's device, such as Gpu::image() gives");
    const gfx::Format format = drawn->front.options().format;
    std::string_view word = format == gfx::Format::r32_float ? "r32f" : "rgba8";
    if (format == gfx::Format::rgba16_float) word = "rgba16f";
    if (format == gfx::Format::rgba32_float) word = "rgba32f";
    const std::string_view declared = qualifiers_of(kernel.stage(ShaderStage::compute).text, variable.name);
    const auto declares = [&](std::string_view other) { return declared.find(other) != std::string_view::npos; };
    if (!declares(word) && std::ranges::any_of(std::array{"rgba", "r32", "r16", "r8", "rg32", "rg16", "rg8"}, declares))
        fail("its image needs layout({})", word);
    drawn->stale_mipmaps = true;
}

/// In OpenGL ES only the text can give bindings, and those that it leaves out are all 0.
void check_own_bindings(const Program& program, std::span<const gfx::StorageBlock> blocks) {
    for (const gfx::StorageBlock& block : blocks) {
        if (std::ranges::count(blocks, block.slot, &gfx::StorageBlock::slot) > 1)
            fail("{}: buffer {}: OpenGL ES needs a layout(binding = N) of its own for each", program.name, block.name);
    }
}

void give_image_units(gfx::Device& device, const Program& program) {
    for (const gfx::Variable& image : program.images) {
        if (!device.capabilities().embedded) {
            device.set_variable(image, std::array{static_cast<double>(&image - program.images.data())});
        } else if (std::ranges::count(program.images, image.initial, &gfx::Variable::initial) > 1) {
            fail("{}: image {}: OpenGL ES needs a layout(binding = N) of its own for each", program.name, image.name);
        }
    }
}

}  // namespace

Result<> Gpu::compile(const SharedShader& kernel) const {
    return attempt([&] { kernel_program(DeviceAccess(context_), kernel); });
}

void Gpu::run(const SharedShader& kernel, const Invocations& invocations, const Uniforms& uniforms) const {
    const DeviceAccess access(context_);
    Program& program = kernel_program(access, kernel);
    const gfx::ProgramInterface& needs = access.device.interface_of(program.id);
    std::array<unsigned, 3> groups{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t count = std::array{invocations.x, invocations.y, invocations.z}.at(axis);
        const auto size = static_cast<std::size_t>(needs.group_size.at(axis));
        const std::size_t most = size * static_cast<std::size_t>(access.device.capabilities().compute->groups.at(axis));
        if (count > most)
            fail("{}: the driver allows {} invocations along {}, not {}", program.name, most, "xyz"[axis], count);
        groups.at(axis) = static_cast<unsigned>((count + size - 1) / size);
    }
    access.bind_alone(program, *kernel, uniforms);
    check_own_bindings(program, needs.storage);
    give_image_units(access.device, program);
    for (const gfx::StorageBlock& block : needs.storage) {
        at_place([&] { return fmt::format("{}: buffer {}", program.name, block.name); },
                 [&] { bind_storage_block(access, block, uniforms); });
    }
    for (const gfx::Variable& image : program.images) {
        at_place([&] { return fmt::format("{}: image {}", program.name, image.name); },
                 [&] { bind_kernel_image(access, *kernel, image, uniforms); });
    }
    access.device.dispatch(groups);
}

}  // namespace dio
