#include "diorama/render/surface_pass.h"

namespace dio {
namespace {

constexpr std::array<gfx::Attribute, 5> instance_attributes{{
    {slot::first_instance_attribute, gfx::Element::float4, 0},
    {slot::first_instance_attribute + 1, gfx::Element::float4, 16},
    {slot::first_instance_attribute + 2, gfx::Element::float4, 32},
    {slot::first_instance_attribute + 3, gfx::Element::unit16x4, 48},
    {slot::first_instance_attribute + 4, gfx::Element::unsigned2, 56},
}};

bool holds_colors(Texture Material::* member) {
    return member == &Material::texture || member == &Material::emissive_texture;
}
bool holds_colors(const TextureLayer& layer) { return layer.comparison == Comparison::off; }

DepthReading reading_of(const Texture& texture) {
    if (holds_depth(texture.storage)) return texture.depth_reading;
    if (texture.storage == TextureStorage::intensity) return DepthReading::intensity;
    return texture.storage == TextureStorage::alpha ? DepthReading::alpha : DepthReading::luminance;
}

void write_rows(const Texture& texture, std::span<Vec4> all_rows, std::size_t index) {
    const Mat3 rows = transpose(texture.uv_matrix());
    all_rows[2 * index] = {rows[0], texture.uv_set};
    all_rows[2 * index + 1] = {rows[1], 0};
}

}  // namespace

SurfacePass::Shape SurfacePass::shape_of(const Batch& batch, const Material& style) const {
    const SharedMesh& mesh = *batch.mesh;
    if (style.fill == Fill::points) return {&mesh, Topology::points, false};
    const bool triangles = mesh->data().topology == Topology::triangles;
    const SharedMesh& drawn = triangles && style.fill == Fill::lines ? mesh->edges() : mesh;
    const Topology topology = drawn->data().topology;
    // A ribbon needs both ends of its line, and a shader deforms only its own vertex.
    const bool ribbons = topology == Topology::lines && !batch.skinned && !batch.morphed &&
                         (style.line_width * settings_.quality.resolution != 1 || style.dash > 0);
    return {ribbons ? &drawn->ribbons() : &drawn, topology, ribbons};
}

bool SurfacePass::shows_backs(const Material& style) const {
    return style.double_sided || style.back || (!settings_.face_culling && !style.always_cull);
}

TextureForm SurfacePass::form_of(const Texture& texture, bool holds_colors, ImageLayout layout) const {
    return choose_form(texture, layout, holds_colors, settings_.quality.largest_texture,
                       cache_.device().capabilities());
}

void SurfacePass::choose_textures(const Mesh& mesh, const Material& style, Variant& variant) const {
    const bool has_second = !mesh.second_uvs.empty() && !variant.has(Feature::ribbons);
    const auto note_uvs = [&](const Texture& texture) {
        variant.set(Feature::uvs, !mesh.uvs.empty());
        variant.set(Feature::second_uvs, texture.uv_set == 1 && has_second);
    };
    for (std::size_t unit = 0; unit < material_textures.size(); ++unit) {
        const Texture& texture = style.*material_textures[unit];
        if (!texture.usable() || (unit > 0 && !variant.has(Feature::lit))) continue;
        variant.set(static_cast<Feature>(unit));
        note_uvs(texture);
        variant.set(Feature::uv_transform,
                    texture.offset != Vec2(0) || texture.scale != Vec2(1) || texture.rotation != 0);
        if (form_of(texture, holds_colors(material_textures[unit])).needs_decoding()) {
            variant.set(unit == 0 ? Feature::decode_color : Feature::decode_emissive);
        }
    }
    for (std::size_t at = 0; at < style.layers.size(); ++at) {
        const TextureLayer& layer = style.layers[at];
        if (!layer.texture.usable()) continue;
        note_uvs(layer.texture);
        variant.layers.at(at) = {true,
                                 form_of(layer.texture, holds_colors(layer), layer.layout).needs_decoding(),
                                 layer.mode,
                                 layer.target,
                                 layer.mapping,
                                 layer.layout,
                                 layer.comparison,
                                 static_cast<std::uint8_t>(reading_of(layer.texture))};
        variant.set(Feature::layers);
    }
}

Variant SurfacePass::variant_for(const Shape& shape, const Material& style) const {
    const Mesh& mesh = (*shape.mesh)->data();
    const bool triangles = shape.topology == Topology::triangles;
    const bool data = shared_.has(Feature::data_output);
    const bool lit = !data && settings_.lighting && !style.unlit && (triangles || !mesh.normals.empty());
    Variant variant = shared_;
    if (!lit && style.layers.empty()) variant.features = variant.parallel_lights = variant.local_lights = 0;
    if (!style.fog) variant.fog = FogMode::none;
    variant.set(Feature::lit, lit);
    variant.set(Feature::data_output, data);
    variant.set(Feature::ribbons, shape.ribbons);
    variant.set(Feature::dashes, shape.ribbons && style.dash > 0);
    variant.set(Feature::points, shape.topology == Topology::points);
    variant.set(Feature::round_points, shape.topology == Topology::points && style.point_shape != PointShape::square);
    variant.set(Feature::smooth_points, shape.topology == Topology::points && style.point_shape == PointShape::smooth);
    variant.set(Feature::faces_camera, mesh.facing != Facing::fixed);
    variant.set(Feature::stays_upright, mesh.facing == Facing::upright);
    choose_textures(mesh, style, variant);

    const bool shaded = lit || data || style.shader || variant.has(Feature::layers);
    variant.set(Feature::normals, shaded && !mesh.normals.empty() && (settings_.smooth || !triangles));
    variant.set(Feature::colors, !mesh.colors.empty());
    variant.set(Feature::uvs, style.shader && !mesh.uvs.empty());
    variant.set(Feature::tangents, variant.has(Feature::normal_texture) && variant.has(Feature::normals) &&
                                       !mesh.tangents.empty() && !shape.ribbons);
    variant.set(Feature::emissive, !style.unlit && style.emissive != colors::black);
    variant.set(Feature::phong, lit && style.shading == Shading::phong);
    variant.set(Feature::back_side, triangles && style.back);
    variant.set(Feature::two_sided, shaded && triangles && settings_.two_sided && shows_backs(style));

    const gfx::Capabilities& device = cache_.device().capabilities();
    const bool sampled = !data && !device.embedded && std::min(settings_.samples, device.most_samples) > 1;
    variant.set(Feature::alpha_mask, style.alpha == AlphaMode::mask);
    variant.set(Feature::smooth_mask, sampled && style.alpha == AlphaMode::mask &&
                                          variant.has(Feature::color_texture) && !style.shader && !style.back &&
                                          !variant.has(Feature::layers));
    variant.set(Feature::smooth_sections, sampled && variant.sections > 0 && !style.blends());
    variant.set(Feature::alpha_blend, style.blends());
    variant.set(Feature::additive, style.alpha == AlphaMode::add);
    variant.set(Feature::straight_alpha, style.alpha == AlphaMode::custom);
    return variant;
}

gfx::DrawState SurfacePass::state_for(const Material& style, const Variant& variant) const {
    const bool blends = style.blends() && !variant.has(Feature::data_output);
    gfx::DrawState state{
        .blend = blends ? gfx::Blend::premultiplied : gfx::Blend::off,
        .depth_test = settings_.depth_test,
        .depth_write = style.depth_write == DepthWrite::automatic ? !blends : style.depth_write == DepthWrite::on,
        .cull_back = !shows_backs(style) && !variant.has(Feature::ribbons) && !variant.has(Feature::faces_camera),
        .alpha_covers = variant.has(Feature::smooth_mask) || variant.has(Feature::smooth_sections),
        .always_in_front = !style.depth_test};
    if (!blends || style.alpha == AlphaMode::blend) return state;
    const bool adds = style.alpha == AlphaMode::add;
    state.blend = gfx::Blend::custom;
    state.factors = {adds ? BlendFactor::one : style.source_factor, adds ? BlendFactor::one : style.destination_factor,
                     BlendFactor::one, BlendFactor::one_minus_source_alpha};
    return state;
}

void SurfacePass::bind(unsigned unit, const Texture& texture, const TextureForm& form, Wrap wrap_w) {
    gfx::Device& device = cache_.device();
    const bool anisotropic = texture.filter == Filter::smooth && !device.capabilities().software;
    const bool linear_border = form.holds_colors && !form.needs_decoding();
    const gfx::SamplerOptions sampling{
        .smooth = texture.filter != Filter::nearest && !(holds_depth(form.storage) && device.capabilities().embedded),
        .mipmaps = texture.filter != Filter::linear && form.mipmaps,
        .edge_u = static_cast<gfx::Edge>(texture.wrap_u),
        .edge_v = static_cast<gfx::Edge>(texture.wrap_v),
        .anisotropy = anisotropic ? settings_.quality.anisotropy : 1,
        .edge_w = static_cast<gfx::Edge>(wrap_w),
        .border = linear_border ? to_linear(texture.border) : std::bit_cast<Vec4>(texture.border)};
    device.bind(unit, cache_.texture(texture.image, form), device.sampler(sampling));
}

void SurfacePass::bind(const Material& style) {
    const float resolution = settings_.quality.resolution;
    StyleUniforms uniforms{
        .emissive = {Vec3(to_linear(style.emissive)) * style.emissive_strength, style.alpha_cutoff},
        .strengths = {style.normal_scale, style.occlusion_strength, style.point_size * resolution, 0},
        .parameters = style.shader_parameters,
        .line = {style.line_width * resolution / 2, style.dash, style.dash + style.gap, 0}};
    if (style.shading == Shading::phong) {
        uniforms.specular = {Vec3(to_linear(style.specular)), style.shininess};
        uniforms.ambient = to_linear(style.ambient);
    }
    if (const auto& back = style.back) {
        uniforms.back = {to_linear(back->color), to_linear(back->emissive),
                         Vec4(Vec3(to_linear(back->specular)), back->shininess), to_linear(back->ambient)};
    }
    for (unsigned unit = 0; unit < material_textures.size(); ++unit) {
        const Texture& texture = style.*material_textures[unit];
        if (!texture.usable()) continue;
        write_rows(texture, uniforms.uv_rows, unit);
        bind(unit, texture, form_of(texture, holds_colors(material_textures[unit])));
    }
    cache_.set_uniforms(uniforms);
    if (style.layers.empty()) return;

    LayerUniforms layers{};
    for (unsigned at = 0; at < style.layers.size(); ++at) {
        const TextureLayer& layer = style.layers[at];
        if (!layer.texture.usable()) continue;
        layers.planes.at(at) = {layer.s_plane, layer.t_plane, layer.r_plane, layer.q_plane};
        layers.blend_colors.at(at) = to_linear(layer.blend_color);
        write_rows(layer.texture, layers.uv_rows, at);
        bind(slot::first_layer + at, layer.texture, form_of(layer.texture, holds_colors(layer), layer.layout),
             layer.wrap_w);
    }
    cache_.set_uniforms(layers);
}

void SurfacePass::draw(std::span<const Batch> batches, const Peeling& peeling) {
    gfx::Device& device = cache_.device();
    std::optional<StyleId> bound;
    for (const Batch& batch : batches) {
        const Material& style = looks_.style(batch.style);
        const bool plain_blending = style.alpha == AlphaMode::blend && style.depth_test;
        if (plain_blending ? peeling.no_plain_blending : peeling.only_plain_blending) continue;
        if (std::exchange(bound, batch.style) != batch.style) bind(style);
        const Shape shape = shape_of(batch, style);
        const Mesh& mesh = (*shape.mesh)->data();
        Variant variant = variant_for(shape, style);
        variant.set(Feature::peeled, peeling.behind_last);
        const MeshBuffers& buffers = cache_.mesh(*shape.mesh);
        variant.influences = batch.skinned ? buffers.influences : 0;
        variant.set(Feature::morphed, batch.morphed);
        if (batch.morphed) device.bind(slot::morph_targets, buffers.targets, device.sampler({.smooth = false}));
        device.set_program(cache_.shaders().program(device, variant, style.shader, mesh.attributes));

        gfx::DrawState state = state_for(style, variant);
        state.clockwise = batch.mirrored && mesh.facing == Facing::fixed;
        if (peeling.nearest_only) {
            state.blend = gfx::Blend::off;
            state.depth_write = true;
        }
        device.set_state(state);

        gfx::DrawCall call = buffers.call;
        if (style.fill == Fill::points)
            call = {.geometry = call.geometry, .primitive = gfx::Primitive::points, .corners = mesh.positions.size()};
        call.instances = batch.instance_count;
        call.instance_buffer = instances_;
        call.instance_attributes = instance_attributes;
        call.instance_stride = sizeof(Instance);
        call.first_instance = batch.first_instance;
        device.draw(call);
        ++statistics_.draw_calls;
        statistics_.triangles +=
            shape.topology == Topology::triangles ? mesh.triangle_count() * batch.instance_count : 0;
    }
}

}  // namespace dio
