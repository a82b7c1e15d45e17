#include "diorama/render/program.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/render/finish_code.h"

namespace dio {
namespace {

constexpr std::array<gfx::Binding, 4> engine_blocks{{{"DioFrame", slot::frame_uniforms},
                                                     {"DioStyle", slot::style_uniforms},
                                                     {"DioLayers", slot::layer_uniforms},
                                                     {"DioFinishes", slot::finish_uniforms}}};
constexpr std::array<gfx::Binding, 12> fixed_samplers{{{"cluster_lights", slot::cluster_lights},
                                                       {"cluster_lists", slot::cluster_lists},
                                                       {"source_picture", slot::picture},
                                                       {"source_light", slot::picture_light},
                                                       {"source_depth", slot::picture_depth},
                                                       {"peeled_depth", slot::peeled_depth},
                                                       {"pose_table", slot::pose_table},
                                                       {"morph_targets", slot::morph_targets},
                                                       {"sun_maps", slot::sun_maps},
                                                       {"lamp_maps", slot::lamp_maps},
                                                       {"shadow_mask", slot::shadow_mask},
                                                       {"screen_occlusion", slot::screen_occlusion}}};
constexpr auto supplied_names = std::to_array<std::string_view>({"model_matrix",
                                                                 "model_view_matrix",
                                                                 "model_view_projection_matrix",
                                                                 "normal_matrix",
                                                                 "instance_number",
                                                                 "material_color",
                                                                 "view_matrix",
                                                                 "projection_matrix",
                                                                 "view_projection_matrix",
                                                                 "eye_projection_matrix",
                                                                 "camera_position",
                                                                 "time",
                                                                 "viewport_size",
                                                                 "light_count",
                                                                 "light_position",
                                                                 "light_color",
                                                                 "ambient_color",
                                                                 "mesh_min",
                                                                 "mesh_max",
                                                                 "pass_share"});
static_assert(supplied_names.size() == static_cast<std::size_t>(Supplied::nothing));

template <Texture Material::* Member>
const Texture* find_in_material(const Material& material) {
    return &(material.*Member);
}

constexpr std::array all_texture_slots{
    TextureSlot{"color_texture", find_in_material<&Material::texture>, true},
    TextureSlot{"metallic_roughness_texture", find_in_material<&Material::metallic_roughness_texture>, false},
    TextureSlot{"normal_texture", find_in_material<&Material::normal_texture>, false},
    TextureSlot{"occlusion_texture", find_in_material<&Material::occlusion_texture>, false},
    TextureSlot{"emissive_texture", find_in_material<&Material::emissive_texture>, true},
    TextureSlot{"lightmap", find_in_material<&Material::lightmap>, true},
};

const gfx::Binding* find_binding(std::span<const gfx::Binding> bindings, std::string_view name) {
    const auto found =
        std::ranges::find_if(bindings, [&](const gfx::Binding& binding) { return name == binding.name; });
    return found == bindings.end() ? nullptr : &*found;
}

void find_sampler_source(std::string_view name, Program::Input& input) {
    using Source = Program::Source;
    const auto take_numbered = [&](std::string_view start, Source source) {
        if (name.size() != start.size() + 1 || !name.starts_with(start) || name.back() < '0' || name.back() > '7')
            return;
        input.source = source;
        input.index = static_cast<std::size_t>(name.back() - '0');
    };
    take_numbered("material_layer_", Source::layer);
    take_numbered("projected_slide_", Source::slide);
    if (name == "environment_cube") input.source = Source::environment;
    if (name == "reflections_cube") input.source = Source::reflections;
    for (const auto slots : {texture_slots(), std::span<const TextureSlot>(finish_textures())}) {
        const auto found = std::ranges::find(slots, name, &TextureSlot::name);
        if (found == slots.end()) continue;
        input.source = Source::material_texture;
        input.texture = &*found;
    }
}

}  // namespace

std::span<const TextureSlot> texture_slots() { return all_texture_slots; }

Program::Program(gfx::Device& device, gfx::ProgramId linked, std::string label)
    : id(linked), geometry_input(device.interface_of(linked).geometry_input), name(std::move(label)) {
    const std::vector<gfx::UniformBlock> all_blocks = device.blocks(id);
    for (int at = 0; std::cmp_less(at, all_blocks.size()); ++at) {
        const gfx::Binding* known = find_binding(engine_blocks, all_blocks[at].name);
        const auto own_slot = static_cast<unsigned>(slot::first_own_block + blocks.size());
        if (own_slot == slot::end_own_blocks) fail("it has over {} uniform blocks", own_slot - slot::first_own_block);
        device.set_block_slot(id, at, known != nullptr ? known->slot : own_slot);
        if (known == nullptr)
            blocks.push_back({at, all_blocks[at].name, own_slot, {}, std::vector<std::byte>(all_blocks[at].bytes)});
    }
    unsigned units = 0;
    for (gfx::Variable& variable : device.variables(id)) {
        if (variable.block >= 0 && std::ranges::count(blocks, variable.block, &Block::index) == 0) continue;
        if (variable.name.starts_with("gl_")) continue;
        if (variable.scalar == gfx::Scalar::image) {
            images.push_back(std::move(variable));
            continue;
        }
        std::string_view plain = variable.name;
        if (plain.starts_with(hidden_prefix)) plain.remove_prefix(hidden_prefix.size());
        Input input{variable};
        if (variable.scalar != gfx::Scalar::sampler) {
            input.supplied = static_cast<Supplied>(std::ranges::find(supplied_names, plain) - supplied_names.begin());
        } else if (const gfx::Binding* fixed = find_binding(fixed_samplers, plain)) {
            device.set_variable(variable, std::array<double, 1>{static_cast<double>(fixed->slot)});
            continue;
        } else {
            find_sampler_source(plain, input);
            input.unit = units;
            std::vector<double> own_units(static_cast<std::size_t>(variable.count));
            for (double& unit : own_units) unit = units++;
            if (units > slot::cluster_lights) fail("it reads over {} textures", slot::cluster_lights);
            device.set_variable(variable, own_units);
        }
        has_named |= input.source == Source::named;
        per_instance |= input.supplied <= Supplied::material_color;
        inputs.push_back(std::move(input));
    }
    for (Block& block : blocks) block.buffer = device.make_buffer(gfx::BufferKind::uniforms);
}

void Program::check_primitive(gfx::Primitive given) const {
    constexpr std::array names{"triangles", "lines", "points", "triangles_adjacency", "lines_adjacency"};
    if (geometry_input && *geometry_input != given) {
        fail("{}: its geometry stage takes {}, but is given {}", name,
             names.at(static_cast<std::size_t>(*geometry_input)), names.at(static_cast<std::size_t>(given)));
    }
}

void Program::destroy(gfx::Device& device) const {
    device.destroy(id);
    for (const Block& block : blocks) device.destroy(block.buffer);
}

}  // namespace dio
