#include "diorama/particles/speck_renderer.h"

#include "diorama/core/fail.h"
#include "diorama/render/program.h"
#include "diorama/render/shader_source.h"

namespace dio::particles {
namespace {

constexpr std::string_view speck_vertex =
#include "speck_vertex.glsl.inc"
    ;
constexpr std::string_view speck_fragment =
#include "speck_fragment.glsl.inc"
    ;

constexpr int row_length = 2048;
constexpr unsigned specks_slot = slot::picture_light;

struct BatchUniforms {
    std::array<std::int32_t, 4> first;
    std::array<LayerUniforms, layers_in_batch> layers;
};

}  // namespace

gfx::ProgramId SpeckRenderer::program(gfx::Device& device, const ProgramKey& key) {
    gfx::ProgramId& program = programs_[key];
    if (program != gfx::ProgramId{}) return program;
    const std::string start = fmt::format(
        "#define TONE_MAP {}\n#define FOG {}\n#define RIBBON {:d}\n#define SPRITE {:d}\n#define SHEET {:d}\n"
        "#define SOFT {:d}\n#define LAMPS {:d}\n#define ONE_LAYER {:d}\n#define CORNERS {}\n{}",
        static_cast<int>(key.tone_map), static_cast<int>(key.fog), key.ribbon, key.sprite, key.sheet, key.soft,
        key.lamps, key.one_layer, key.corners(), frame_shader_source());
    const std::array blocks{gfx::Binding{"DioFrame", slot::frame_uniforms},
                            gfx::Binding{"Batch", slot::first_own_block}};
    const std::array samplers{gfx::Binding{"specks", specks_slot}, gfx::Binding{"picture", slot::picture},
                              gfx::Binding{"depths", slot::picture_depth}};
    return program = or_throw(device.make_program({.vertex = start + std::string(speck_vertex),
                                                   .fragment = start + std::string(speck_fragment),
                                                   .uniform_blocks = blocks,
                                                   .samplers = samplers}));
}

gfx::TextureId SpeckRenderer::upload(gfx::Device& device, FlatArray<Speck>& specks) {
    const auto rows = static_cast<int>((specks.size() + row_length - 1) / row_length);
    const int most_rows = device.capabilities().largest_texture;
    if (rows > most_rows)
        fail("{} particles are in view, and this driver can draw {}", specks.size(), most_rows * row_length);
    auto& [texture, capacity] = textures_.at(turn_++ % textures_.size());
    if (capacity < rows) {
        device.destroy(texture);
        capacity = std::min(rows + rows / 2, most_rows);
        texture = device.make_texture({.size = {row_length, capacity}, .format = gfx::Format::rgba32_unsigned});
    }
    specks.resize(static_cast<std::size_t>(rows) * row_length);
    device.write(texture, Rect{0, 0, row_length, rows}, gfx::bytes_of(specks));
    return texture;
}

void SpeckRenderer::draw(const PassContext& context, Drawing& drawing) {
    gfx::Device& device = context.device;
    if (uniforms_ == gfx::BufferId{}) uniforms_ = device.make_buffer(gfx::BufferKind::uniforms);
    if (drawing.texture == gfx::TextureId{}) drawing.texture = upload(device, drawing.specks);
    // The second holds linear light, for bloom.
    device.limit_outputs(2);
    device.set_state({.blend = gfx::Blend::premultiplied,
                      .depth_test = drawing.depth_test,
                      .depth_write = false,
                      .cull_back = false});
    const gfx::SamplerId nearest = device.sampler({.smooth = false});
    std::array<BatchUniforms, 1> uniforms{};
    for (const Batch& batch : drawing.batches) {
        uniforms[0].first[0] = static_cast<std::int32_t>(batch.first);
        const auto layers = std::span(drawing.layers).subspan(batch.first_layer);
        std::ranges::copy(layers.first(std::min(layers.size(), layers_in_batch)), uniforms[0].layers.begin());
        device.fill(uniforms_, gfx::bytes_of(uniforms), gfx::BufferUsage::streamed);
        device.bind(slot::first_own_block, uniforms_);
        device.set_program(program(device, batch.program));
        // The sheet is small and smooth, and software is spared its mipmaps.
        const bool mipmaps = batch.program.sprite || !device.capabilities().software;
        if (batch.image) device.bind(slot::picture, context.texture(batch.image), device.sampler({.mipmaps = mipmaps}));
        if (batch.program.soft) device.bind(slot::picture_depth, context.behind.depth, nearest);
        device.bind(specks_slot, drawing.texture, nearest);
        device.draw({.corners = batch.program.corners() * (batch.program.ribbon ? batch.count / 2 - 1 : batch.count)});
    }
}

}  // namespace dio::particles
