#include "diorama/render/surface_pass.h"

#include "diorama/core/scoped_value.h"
#include "diorama/render/texture_binder.h"

namespace dio {
namespace {

constexpr std::array<gfx::Attribute, 5> instance_attributes{{
    {slot::first_instance_attribute, gfx::Element::float4, 0},
    {slot::first_instance_attribute + 1, gfx::Element::float4, 16},
    {slot::first_instance_attribute + 2, gfx::Element::float4, 32},
    {slot::first_instance_attribute + 3, gfx::Element::unit16x4, 48},
    {slot::first_instance_attribute + 4, gfx::Element::unsigned2, 56},
}};

DepthReading reading_of(const Texture& texture) {
    if (holds_depth(texture.storage)) return texture.depth_reading;
    if (texture.storage == TextureStorage::intensity) return DepthReading::intensity;
    return texture.storage == TextureStorage::alpha ? DepthReading::alpha : DepthReading::luminance;
}

bool has_geometry_stage(const SharedShader& shader) { return shader && shader->stage(ShaderStage::geometry).whole; }

void write_rows(const Texture& texture, std::span<Vec4> all_rows, std::size_t index) {
    const Mat3 rows = transpose(texture.uv_matrix());
    all_rows[2 * index] = {rows[0], texture.uv_set};
    all_rows[2 * index + 1] = {rows[1], 0};
}

}  // namespace

DrawListOptions DrawContext::list_options(float pixel_size) const {
    return {settings().quality.detail_error * pixel_size, frame.repeatable(), frame.view().data,
            std::size_t{table_width} * static_cast<std::size_t>(device().capabilities().largest_texture)};
}

void describe_lens(const Frame& frame, const Lens& lens, const Destination& destination, FrameUniforms& uniforms) {
    const Rect& area = destination.area;
    uniforms.eye = {lens.eye, frame.time()};
    uniforms.viewer = {frame.lens().eye - lens.eye, 0};
    uniforms.forward = {lens.forward(), 0};
    const Vec2 spread = lens.orthographic ? lens.half_size * (0.4F / lens.half_size.y) : lens.half_size;
    uniforms.right = {lens.rotation * Vec3(spread.x, 0, 0), 0};
    uniforms.up = {lens.rotation * Vec3(0, spread.y, 0), 0};
    uniforms.viewport = {area.x, destination.size.height - area.y - area.height, 1.0 / area.width, 1.0 / area.height};
    uniforms.lens = {lens.half_size, lens.orthographic ? 1 : 0, 2 * lens.half_size.y / static_cast<float>(area.height)};
}

std::uint8_t describe_sections(std::span<const Section> sections, const DVec3& eye, FrameUniforms& uniforms) {
    std::ranges::transform(sections, uniforms.sections.begin(), [&](const Section& section) {
        return std::array{Vec4(section.plane.normal, section.plane.signed_distance(eye)),
                          Vec4(section.layers, 0, 0, 0)};
    });
    return static_cast<std::uint8_t>(sections.size());
}

SurfacePass::SurfacePass(const DrawContext& drawing, const DrawList& list, const FrameUniforms& uniforms,
                         const Variant& shared)
    : cache_(drawing.cache),
      looks_(drawing.world.looks()),
      settings_(drawing.settings()),
      statistics_(drawing.statistics),
      uniforms_(uniforms),
      binder_(drawing.cache, drawing.frame, uniforms),
      shared_(shared),
      instances_(list.instances()),
      instance_buffer_(shared.output == Output::shadow || instances_.empty()
                           ? cache_.stream_instances(gfx::bytes_of(instances_))
                           : cache_.set_instances(gfx::bytes_of(instances_))) {
    if (!list.poses().empty())
        cache_.set_table(slot::pose_table, gfx::Format::rgba32_unsigned, gfx::bytes_of(list.poses()));
}

SurfacePass::Shape SurfacePass::shape_of(const Batch& batch, const Material& style) const {
    const SharedMesh& mesh = *batch.mesh;
    if (style.fill == Fill::points) return {&mesh, Topology::points, false};
    const bool triangles = mesh->data().topology == Topology::triangles;
    const bool outlined = triangles && style.fill != Fill::solid;
    const SharedMesh& drawn = !outlined ? mesh : (style.fill == Fill::lines ? mesh->edges() : mesh->creases());
    const Topology topology = drawn->data().topology;
    // A ribbon needs both ends of its line, and a shader deforms only its own vertex.
    const bool ribbons = topology == Topology::lines && !has_geometry_stage(shader_of(style)) && !batch.skinned &&
                         !batch.morphed && (style.line_width * settings_.quality.resolution != 1 || style.dash > 0);
    return {ribbons ? &drawn->ribbons() : &drawn, topology, ribbons};
}

bool SurfacePass::shows_backs(const Material& style) const {
    return style.double_sided || style.back || (!settings_.face_culling && !style.always_cull);
}

const SharedShader& SurfacePass::shader_of(const Material& style) const {
    static const SharedShader none;
    return style.shader && shared_.output == Output::data && style.shader->has_whole_stage() ? none : style.shader;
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
        if (needs_decoding(cache_, settings_.quality, texture, {texture_slots()[unit].holds_colors})) {
            const bool glows = material_textures[unit] == &Material::emissive_texture;
            variant.set(unit == 0 ? Feature::decode_color
                                  : (glows ? Feature::decode_emissive : Feature::decode_lightmap));
        }
    }
    for (unsigned at = 0; at < finish_texture_count && variant.finishes.parts != 0; ++at) {
        const Texture* texture = finish_textures()[at].find(style);
        if (texture == nullptr || !texture->usable()) continue;
        note_uvs(*texture);
        variant.finishes.textures |= 1U << at;
        if (needs_decoding(cache_, settings_.quality, *texture, {finish_textures()[at].holds_colors}))
            variant.finishes.decoded |= 1U << at;
    }
    for (std::size_t at = 0; at < style.layers.size(); ++at) {
        const TextureLayer& layer = style.layers[at];
        if (!layer.texture.usable()) continue;
        note_uvs(layer.texture);
        variant.layers.at(at) = {true,
                                 needs_decoding(cache_, settings_.quality, layer.texture,
                                                {layer.comparison == Comparison::off, layer.layout}),
                                 layer.mode,
                                 layer.target,
                                 layer.mapping,
                                 layer.layout,
                                 layer.comparison,
                                 static_cast<std::uint8_t>(reading_of(layer.texture))};
        variant.set(Feature::layers);
    }
}

Variant SurfacePass::base_variant(const Material& style, bool lit) const {
    Variant variant = shared_;
    if (!lit) {
        variant.features = 0;
        variant.set(Feature::orthographic, shared_.has(Feature::orthographic));
        // Layers and shaders may ask where the first light is.
        const bool asks = !style.layers.empty() || style.shader;
        variant.lights = asks ? LightCode{shared_.lights.parallel_lights, shared_.lights.local_lights} : LightCode{};
    }
    if (style.blends() || style.transmission) variant.clear(Feature::screen_occlusion);
    if (!style.fog) variant.fog = FogMode::none;
    variant.set(Feature::lit, lit);
    if (lit && style.shading == Shading::physical) variant.finishes.parts = finish_parts(style);
    return variant;
}

Variant SurfacePass::variant_for(const Shape& shape, const Material& style) const {
    const Mesh& mesh = (*shape.mesh)->data();
    const ShaderAsset* shader = shader_of(style).get();
    const bool triangles = shape.topology == Topology::triangles;
    const bool data = shared_.output == Output::data;
    const bool in_color = shared_.output == Output::color;
    const bool lit = in_color && settings_.lighting && !style.unlit && (triangles || !mesh.normals.empty());
    // A blended surface casts a shadow where it is more opaque than not.
    const bool masks = style.alpha == AlphaMode::mask || (shared_.output == Output::shadow && style.blends());
    const bool has_looks = in_color || data || masks || (shader != nullptr && shader->mentions("discard"));
    Variant variant = base_variant(style, lit);
    variant.set(Feature::shades, shader != nullptr && has_looks);
    variant.set(Feature::ribbons, shape.ribbons);
    variant.set(Feature::dashes, shape.ribbons && style.dash > 0);
    variant.set(Feature::points, shape.topology == Topology::points);
    variant.set(Feature::round_points, shape.topology == Topology::points && style.point_shape != PointShape::square);
    variant.set(Feature::smooth_points, shape.topology == Topology::points && style.point_shape == PointShape::smooth);
    variant.set(Feature::faces_camera, mesh.facing != Facing::fixed);
    variant.set(Feature::stays_upright, mesh.facing == Facing::upright);
    if (has_looks) choose_textures(mesh, style, variant);

    const bool shaded = lit || data || shader != nullptr || variant.has(Feature::layers) || variant.outputs > 2;
    variant.set(Feature::normals, shaded && !mesh.normals.empty() && (settings_.smooth || !triangles));
    variant.set(Feature::colors, (has_looks || shader != nullptr) && !mesh.colors.empty());
    variant.set(Feature::uvs, (shader != nullptr || variant.finishes.needs_tangents()) && !mesh.uvs.empty());
    variant.set(Feature::second_uvs, shader != nullptr && !mesh.second_uvs.empty() && !shape.ribbons);
    const bool bumps = variant.has(Feature::normal_texture);
    variant.set(Feature::tangents, (bumps || shader != nullptr || variant.finishes.needs_tangents()) &&
                                       variant.has(Feature::normals) && !mesh.tangents.empty() && !shape.ribbons);
    variant.set(Feature::two_channel_normals, bumps && style.normal_space == NormalSpace::two_channel);
    variant.set(Feature::object_normals, bumps && style.normal_space == NormalSpace::object);
    variant.set(Feature::own_reflections, lit && style.reflections && !style.reflections->image.empty());
    variant.set(Feature::emissive, in_color && !style.unlit && style.emissive != colors::black);
    variant.set(Feature::phong, lit && style.shading == Shading::phong);
    variant.set(Feature::back_side, triangles && style.back);
    variant.set(Feature::two_sided, shaded && triangles && settings_.two_sided && shows_backs(style));

    const gfx::Capabilities& device = cache_.device().capabilities();
    const bool sampled =
        in_color && !style.transmission && !device.embedded && std::min(settings_.samples, device.most_samples) > 1;
    variant.set(Feature::alpha_mask, masks);
    variant.set(Feature::smooth_mask,
                sampled && style.alpha == AlphaMode::mask && variant.has(Feature::color_texture) &&
                    (shader == nullptr || !(shader->defines(Hook::shade) || shader->has_whole_stage())) &&
                    !style.back && !variant.has(Feature::layers));
    variant.set(Feature::smooth_sections, sampled && variant.sections > 0 && !style.blends());
    if (!in_color && !data) return variant;
    variant.set(Feature::alpha_blend, style.blends());
    variant.set(Feature::additive, style.alpha == AlphaMode::add);
    variant.set(Feature::straight_alpha, style.alpha == AlphaMode::custom);
    return variant;
}

gfx::DrawState SurfacePass::state_for(const Material& style, const Variant& variant) const {
    const bool blends = style.blends() && variant.output == Output::color;
    gfx::DrawState state{
        .blend = blends ? gfx::Blend::premultiplied : gfx::Blend::off,
        .depth_test = settings_.depth_test,
        .depth_write = style.depth_write == DepthWrite::automatic ? !blends : style.depth_write == DepthWrite::on,
        .cull_back = !shows_backs(style) && !variant.has(Feature::ribbons) && !variant.has(Feature::faces_camera),
        .alpha_covers = variant.has(Feature::smooth_mask) || variant.has(Feature::smooth_sections),
        .always_in_front = !style.depth_test,
        .depth_bias = style.depth_bias};
    if (!blends || style.alpha == AlphaMode::blend) return state;
    const bool adds = style.alpha == AlphaMode::add;
    state.blend = gfx::Blend::custom;
    state.factors = {adds ? BlendFactor::one : style.source_factor, adds ? BlendFactor::one : style.destination_factor,
                     BlendFactor::one, BlendFactor::one_minus_source_alpha};
    return state;
}

void SurfacePass::set_uniforms(const Material& style, float pass_share) {
    const float resolution = settings_.quality.resolution;
    StyleUniforms uniforms{.emissive = {Vec3(to_linear(style.emissive)) * style.emissive_strength, style.alpha_cutoff},
                           .strengths = {style.normal_scale, style.occlusion_strength, style.point_size * resolution,
                                         style.lightmap_strength},
                           .parameters = style.shader_parameters,
                           .line = {style.line_width * resolution / 2, style.dash, style.dash + style.gap, pass_share}};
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
        if (texture.usable()) write_rows(texture, uniforms.uv_rows, unit);
    }
    cache_.set_uniforms(uniforms);
    if (finish_parts(style) != 0) {
        FinishUniforms finishes = finish_uniforms(style);
        for (std::size_t at = 0; at < finish_texture_count; ++at) {
            if (const Texture* texture = finish_textures()[at].find(style)) write_rows(*texture, finishes.uv_rows, at);
        }
        cache_.set_uniforms(finishes);
    }
    if (style.layers.empty()) return;

    LayerUniforms layers{};
    for (unsigned at = 0; at < style.layers.size(); ++at) {
        const TextureLayer& layer = style.layers[at];
        if (!layer.texture.usable()) continue;
        layers.planes.at(at) = {layer.s_plane, layer.t_plane, layer.r_plane, layer.q_plane};
        layers.blend_colors.at(at) = to_linear(layer.blend_color);
        write_rows(layer.texture, layers.uv_rows, at);
    }
    cache_.set_uniforms(layers);
}

void SurfacePass::drop_idle_shadows(const Batch& batch, Variant& variant) const {
    if (batch.unshadowed) {
        variant.lights.shadows = 0;
        variant.clear(Feature::cluster_maps);
        variant.clear(Feature::cluster_masks);
    }
    for (unsigned sun = 0; sun < most_direct_lights && batch.near_depth > 0; ++sun) {
        const bool mapped = (variant.lights.shadows >> (2 * sun) & 3U) == static_cast<unsigned>(ShadowSource::map);
        if (mapped && batch.near_depth * batch.near_depth > uniforms_.cascades.at(sun).ends.w)
            variant.lights.shadows ^= 1U << (2 * sun);
    }
}

gfx::DrawCall SurfacePass::call_for(const SharedMesh& mesh, gfx::DrawCall call, const Material& style,
                                    const Program& program) const {
    using gfx::Primitive;
    if (style.fill == Fill::points)
        call = {.geometry = call.geometry, .primitive = Primitive::points, .corners = mesh->data().positions.size()};
    if (!program.geometry_input) return call;
    if ((call.primitive == Primitive::triangles && program.geometry_input == Primitive::triangles_adjacency) ||
        (call.primitive == Primitive::lines && program.geometry_input == Primitive::lines_adjacency))
        return cache_.adjacent(mesh);
    const Result<> fits = attempt([&] { program.check_primitive(call.primitive); });
    if (fits) return call;
    if (settings_.shader_failure == ShaderFailure::raise) throw Error(fits.error().message);
    cache_.shaders().report(LogLevel::error, fits.error().message);
    return {.geometry = call.geometry, .primitive = *program.geometry_input};
}

void SurfacePass::draw(const Batch& batch, const Step& step, const Peeling& peeling) {
    gfx::Device& device = cache_.device();
    const Material& style = step.style;
    const Shape shape = shape_of(batch, style);
    const MeshAsset& asset = **shape.mesh;
    const Mesh& mesh = asset.data();
    if (mesh.positions.empty()) return;
    const MeshBuffers& buffers = cache_.mesh(*shape.mesh);
    Variant variant = variant_for(shape, style);
    variant.set(Feature::peeled, peeling.behind_last);
    variant.set(Feature::morphed, batch.morphed);
    variant.influences = batch.skinned ? buffers.influences : 0;
    drop_idle_shadows(batch, variant);
    if (batch.morphed) device.bind(slot::morph_targets, buffers.targets, device.sampler({.smooth = false}));
    const SharedShader& shader = shader_of(style);
    Program& program = *cache_.shaders().program(device, variant, shader, settings_.shader_failure, mesh.attributes);
    if (shader && step.is_own) binder_.check_names(program, *shader, style.uniforms);

    gfx::DrawState state = forced_state_.value_or(state_for(style, variant));
    if (as_light_sees_ && !forced_state_) {
        // The backs of a solid are hidden from a light outside it, and a lamp inside one shines out.
        state = {.cull_back = state.cull_back && variant.sections == 0 && asset.is_solid()};
    }
    state.clockwise = batch.mirrored && mesh.facing == Facing::fixed;
    state.cull_front = step.backs;
    if (peeling.nearest_only) {
        state.blend = gfx::Blend::off;
        state.depth_write = true;
    }
    device.set_state(state);

    gfx::DrawCall call = call_for(*shape.mesh, buffers.call, style, program);
    call.instances = program.per_instance ? 1 : batch.instance_count;
    call.instance_buffer = instance_buffer_;
    call.instance_attributes = instance_attributes;
    call.instance_stride = sizeof(Instance);

    const bool new_style = std::exchange(bound_style_, &style) != &style;
    if (new_style || !step.is_own) set_uniforms(style, step.share);
    const bool rebinds = std::exchange(bound_program_, &program) != &program || new_style || program.has_named;
    const bool whole = program.whole;
    const std::size_t end = batch.first_instance + batch.instance_count;
    for (call.first_instance = batch.first_instance; call.first_instance < end; call.first_instance += call.instances) {
        if (rebinds)
            binder_.bind(program, {style.uniforms, &style, batch.mesh->get(), &instances_[call.first_instance],
                                   step.share, !whole});
        if (whole) device.limit_outputs(shader->mentions("location") ? variant.outputs : 1);
        device.draw(call);
        ++statistics_.draw_calls;
    }
    if (whole) device.limit_outputs(variant.outputs);
    statistics_.triangles += shape.topology == Topology::triangles ? mesh.triangle_count() * batch.instance_count : 0;
}

void SurfacePass::draw(const SharedMesh& mesh, const Material& material, const Affine& placement) {
    if (!mesh) return;
    const MaterialId id = looks_.add_material(material);
    const Mat3 rows = transpose(placement.basis);
    const Vec3 origin(placement.origin);
    const std::array instance{Instance{{Vec4(rows[0], origin.x), Vec4(rows[1], origin.y), Vec4(rows[2], origin.z)},
                                       looks_.material_entry(id).tint,
                                       all_layers,
                                       0}};
    Batch batch{};
    batch.mesh = &mesh;
    batch.style = looks_.material_entry(id).style;
    batch.mirrored = determinant(placement.basis) < 0;
    batch.instance_count = 1;
    const ScopedValue instances(instances_, std::span<const Instance>(instance));
    const ScopedValue buffer(instance_buffer_, cache_.stream_instances(gfx::bytes_of(instance)));
    cache_.device().limit_outputs(shared_.outputs);
    const Result<> done = attempt([&] { draw(std::span(&batch, 1)); });
    cache_.device().limit_outputs(1);
    looks_.release_material(id);
    or_throw(done);
}

void SurfacePass::draw(std::span<const Batch> batches, const Peeling& peeling) {
    bound_style_ = nullptr;
    bound_program_ = nullptr;
    for (const Batch& batch : batches) {
        const Style& style = looks_.style_entry(batch.style);
        const bool plain_blending = style.main().alpha == AlphaMode::blend && style.material.depth_test;
        if (plain_blending ? peeling.no_plain_blending : peeling.only_plain_blending) continue;
        if (style.drawings.empty() || shared_.output != Output::color) {
            draw(batch, {style.main(), style.drawings.empty()}, peeling);
            continue;
        }
        for (const Style::Drawing& drawing : style.drawings) {
            for (int repeat = 1; repeat <= drawing.repeats; ++repeat) {
                const float share = static_cast<float>(repeat) / static_cast<float>(drawing.repeats);
                draw(batch, {drawing.material, false, drawing.backs, share}, peeling);
            }
        }
    }
}

}  // namespace dio
