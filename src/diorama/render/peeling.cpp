#include "diorama/render/peeling.h"

namespace dio {

void draw_peeled(DeviceCache& cache, SurfacePass& surfaces, std::span<const Batch> batches,
                 const Destination& destination, int rounds) {
    gfx::Device& device = cache.device();
    const Size size = destination.size;
    const auto use = [&](gfx::TargetId target) { device.set_target(target, size, destination.area); };
    const auto lay = [&](gfx::TargetId picture, gfx::TargetId onto, const gfx::DrawState& state) {
        use(onto);
        device.limit_outputs(1);
        device.set_program(cache.shaders().program(device, {.kind = ProgramKind::composite})->id);
        device.bind(slot::picture, device.color_texture(picture), device.sampler({.smooth = false}));
        device.set_state(state);
        device.draw({.corners = 3});
    };
    constexpr gfx::DrawState over{
        .blend = gfx::Blend::premultiplied, .depth_test = false, .depth_write = false, .cull_back = false};
    gfx::DrawState under = over;
    under.blend = gfx::Blend::custom;
    under.factors = {BlendFactor::one_minus_destination_alpha, BlendFactor::one,
                     BlendFactor::one_minus_destination_alpha, BlendFactor::one};

    const gfx::TargetOptions layer{.size = size, .depth = destination.depth, .readable_depth = true};
    std::array peels{cache.peels[0].get(device, layer), cache.peels[1].get(device, layer)};
    const gfx::TargetId sum = cache.peels[2].get(device, {.size = size});
    use(sum);
    device.clear_color(Vec4(0));
    for (int round = 0; round < rounds; ++round) {
        device.copy_depth(destination.target, peels[0], size);
        use(peels[0]);
        device.clear_color(Vec4(0));
        device.bind(slot::peeled_depth, device.depth_texture(peels[1]), device.sampler({.smooth = false}));
        surfaces.draw(batches,
                      {.only_plain_blending = true, .behind_last = round > 0, .nearest_only = round + 1 < rounds});
        lay(peels[0], sum, under);
        std::swap(peels[0], peels[1]);
    }
    lay(sum, destination.target, over);
    device.limit_outputs(destination.outputs);
    surfaces.draw(batches, {.no_plain_blending = true});
}

}  // namespace dio
