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

}  // namespace

Variant SurfacePass::variant_for(const Mesh& mesh, const Material& style) const {
    const bool triangles = mesh.topology == Topology::triangles;
    const bool data = shared_.has(Feature::data_output);
    const bool lit = !data && settings_.lighting && !style.unlit && (triangles || !mesh.normals.empty());
    Variant variant =
        lit ? shared_ : Variant{.tone_map = shared_.tone_map, .fog = shared_.fog, .steady_words = shared_.steady_words};
    variant.set(Feature::lit, lit);
    variant.set(Feature::data_output, data);

    bool textured = false;
    for (std::size_t unit = 0; unit < material_textures.size(); ++unit) {
        const bool used = (style.*material_textures[unit]).usable() && (unit == 0 || lit);
        variant.set(static_cast<Feature>(unit), used);
        textured |= used;
        const Texture& texture = style.*material_textures[unit];
        variant.set(Feature::uv_transform,
                    used && (texture.offset != Vec2(0) || texture.scale != Vec2(1) || texture.rotation != 0));
        variant.set(Feature::second_uvs, used && texture.uv_set == 1 && !mesh.second_uvs.empty());
    }
    const bool shaded = lit || data || style.shader;
    variant.set(Feature::normals, shaded && !mesh.normals.empty() && (settings_.smooth || !triangles));
    variant.set(Feature::colors, !mesh.colors.empty());
    variant.set(Feature::uvs, (textured || style.shader) && !mesh.uvs.empty());
    variant.set(Feature::tangents,
                variant.has(Feature::normal_texture) && variant.has(Feature::normals) && !mesh.tangents.empty());
    variant.set(Feature::points, mesh.topology == Topology::points);
    variant.set(Feature::emissive, !style.unlit && style.emissive != colors::black);
    variant.set(Feature::alpha_mask, style.alpha == AlphaMode::mask);
    const gfx::Capabilities& device = cache_.device().capabilities();
    const bool sampled = !data && !device.embedded && std::min(settings_.samples, device.most_samples) > 1;
    variant.set(Feature::smooth_mask,
                sampled && style.alpha == AlphaMode::mask && variant.has(Feature::color_texture) && !style.shader);
    variant.set(Feature::alpha_blend, style.alpha == AlphaMode::blend);
    variant.set(Feature::two_sided,
                shaded && triangles && settings_.two_sided && (style.double_sided || !settings_.face_culling));
    return variant;
}

void SurfacePass::bind(const Material& style) {
    gfx::Device& device = cache_.device();
    StyleUniforms uniforms{
        .emissive = {Vec3(to_linear(style.emissive)) * style.emissive_strength, style.alpha_cutoff},
        .strengths = {style.normal_scale, style.occlusion_strength, style.point_size * settings_.quality.resolution, 0},
        .parameters = style.shader_parameters,
        .uv_rows = {}};
    for (std::size_t unit = 0; unit < material_textures.size(); ++unit) {
        const Texture& texture = style.*material_textures[unit];
        if (!texture.usable()) continue;
        const Mat3 rows = transpose(texture.uv_matrix());
        uniforms.uv_rows.at(2 * unit) = {rows[0], texture.uv_set};
        uniforms.uv_rows.at(2 * unit + 1) = {rows[1], 0};
        const bool anisotropic = texture.filter == Filter::smooth && !device.capabilities().software;
        const gfx::SamplerOptions sampling{.smooth = texture.filter != Filter::nearest,
                                           .mipmaps = texture.filter != Filter::linear,
                                           .edge_u = static_cast<gfx::Edge>(texture.wrap_u),
                                           .edge_v = static_cast<gfx::Edge>(texture.wrap_v),
                                           .anisotropy = anisotropic ? settings_.quality.anisotropy : 1};
        device.bind(
            static_cast<unsigned>(unit),
            cache_.texture(texture.image, holds_colors(material_textures[unit]), settings_.quality.largest_texture),
            device.sampler(sampling));
    }
    cache_.set_uniforms(uniforms);
}

void SurfacePass::draw(std::span<const Batch> batches) {
    gfx::Device& device = cache_.device();
    std::optional<StyleId> bound;
    for (const Batch& batch : batches) {
        const Mesh& mesh = (*batch.mesh)->data();
        const Material& style = looks_.style(batch.style);
        if (std::exchange(bound, batch.style) != batch.style) bind(style);
        const Variant variant = variant_for(mesh, style);
        device.set_program(cache_.shaders().program(device, variant, style.shader, mesh.attributes));

        gfx::DrawCall call = cache_.mesh(*batch.mesh).call;
        call.instances = batch.instance_count;
        call.instance_buffer = instances_;
        call.instance_attributes = instance_attributes;
        call.instance_stride = sizeof(Instance);
        call.first_instance = batch.first_instance;
        const bool blends = style.alpha == AlphaMode::blend && !shared_.has(Feature::data_output);
        const bool both_sides = style.double_sided || !settings_.face_culling;
        device.set_state({.blend = blends ? gfx::Blend::premultiplied : gfx::Blend::off,
                          .depth_test = settings_.depth_test,
                          .depth_write = !blends,
                          .cull_back = !both_sides,
                          .alpha_covers = variant.has(Feature::smooth_mask),
                          .clockwise = batch.mirrored});
        device.draw(call);
        ++statistics_.draw_calls;
        statistics_.triangles += mesh.triangle_count() * batch.instance_count;
    }
}

}  // namespace dio
