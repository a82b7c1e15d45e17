#include "diorama/render/renderer.h"

#include "diorama/core/clock.h"
#include "diorama/render/peeling.h"
#include "diorama/render/texture_binder.h"

namespace dio {
namespace {

constexpr gfx::DrawState screen_state{.depth_test = false, .depth_write = false, .cull_back = false};

bool has_backdrop(const Frame& frame) {
    return frame.contents().backdrop.shader || (frame.settings().environment && frame.settings().show_environment);
}

bool has_passes(const Frame& frame, Stage stage) {
    return std::ranges::count(frame.contents().passes, stage, &FrameContents::StagedPass::stage) > 0;
}

/// The pixels of a lens's window.
Rect window_in(const Rect& area, const Vec4& window) {
    const Vec4 size(area.width, area.height, area.width, area.height);
    const Vec4 pixels = glm::clamp(Vec4(window.x, -window.w, window.z, -window.y) * 0.5F + 0.5F, 0.0F, 1.0F) * size;
    const glm::ivec2 first(glm::floor(Vec2(pixels)));
    const glm::ivec2 extent = glm::max(glm::ivec2(glm::ceil(Vec2(pixels.z, pixels.w))) - first, 0);
    return {area.x + first.x, area.y + first.y, extent.x, extent.y};
}

}  // namespace

struct Renderer::Round {
    const DrawContext& drawing;
    const Destination& destination;
    SurfacePass& surfaces;
    Behind behind{};
};

void Renderer::find_needs(const DrawContext& drawing) {
    const FrameContents& contents = drawing.frame.contents();
    needs_.images.clear();
    needs_.light = false;
    needs_.behind = false;
    if (drawing.frame.view().data) return;
    needs_.behind = contents.reads_behind;
    const auto note = [&](const SharedImage& image) {
        if (image && image->drawn() && std::ranges::count(needs_.images, image) == 0) needs_.images.push_back(image);
    };
    const auto note_uniforms = [&](const Uniforms& uniforms) {
        for (const Uniform& uniform : uniforms) {
            if (uniform.texture) note(uniform.texture->image);
        }
    };
    for (const Batch& batch : list_.batches()) {
        const Style& style = drawing.world.looks().style_entry(batch.style);
        std::ranges::for_each(style.drawn_images, note);
        if (style.has_shader) note_uniforms((*batch.mesh)->data().uniforms);
        needs_.behind |= style.reads_behind;
        needs_.light |= style.reads_light;
    }
    std::ranges::for_each(contents.required, note);
    note(contents.occlusion);
    for (const auto& [light, slide] : contents.slides) note(slide.texture.image);
    note_uniforms(contents.uniforms);
    note_uniforms(contents.backdrop.uniforms);
}

const Needs& Renderer::prepare(const DrawContext& drawing, const std::optional<PlaneEquation>& clip) {
    Stopwatch watch;
    const Lens& lens = drawing.frame.lens();
    FrustumPlanes frustum = lens.frustum();
    // The far plane seldom culls anything.
    if (clip) frustum.back() = {-clip->normal, -clip->offset};
    drawing.scenery.find(drawing.world, frustum, lens.layers, list_.choice());
    if (drawing.frame.nesting() == 0) drawing.statistics.visible_nodes += list_.choice().nodes.size();
    drawing.statistics.cull_time += watch.lap();

    const float pixel_size = 2 * lens.half_size.y / static_cast<float>(drawing.frame.size().height);
    list_.build(drawing.world, drawing.scenery, lens, drawing.frame.contents().bounds,
                drawing.list_options(pixel_size));
    find_needs(drawing);
    drawing.statistics.batch_time += watch.lap();
    return needs_;
}

void Renderer::describe_frame(const DrawContext& drawing, const Destination& destination) {
    const Lens& lens = drawing.frame.lens();
    const Fog& fog = drawing.settings().fog;
    list_.relink(drawing.world);
    describe_lens(drawing.frame, lens, destination, uniforms_);
    describe_sections(drawing.frame.sections(), lens.eye, uniforms_);
    uniforms_.lighting.ambient_slope.w = drawing.settings().exposure;
    uniforms_.lighting.fog_color = std::bit_cast<Vec4>(fog.color);
    uniforms_.lighting.fog_range = {fog.start, 1 / (fog.end - fog.start), fog.density,
                                    fog.radial && !lens.orthographic ? 1 : 0};
}

void Renderer::set_slice(const DrawContext& drawing, const DepthSlice& slice) {
    uniforms_.view_projection = drawing.frame.lens().view_projection(slice.near_depth, slice.far_depth);
    uniforms_.depths = {slice.near_depth, slice.far_depth, 0, 0};
}

void Renderer::bind_frame(const DrawContext& drawing, const Destination& destination) {
    drawing.device().set_target(destination.target, destination.size, destination.area);
    drawing.cache.set_uniforms(uniforms_);
}

void Renderer::draw_depth(const DrawContext& drawing, const Destination& destination) {
    describe_frame(drawing, destination);
    SurfacePass surfaces(
        drawing, list_, uniforms_,
        {.output = Output::depth, .sections = static_cast<std::uint8_t>(drawing.frame.sections().size())});
    for (const DepthSlice& slice : list_.slices()) {
        set_slice(drawing, slice);
        bind_frame(drawing, destination);
        drawing.device().clear_depth();
        if (&slice == list_.slices().data()) drawing.device().clear_color(Vec4(no_depth));
        surfaces.draw(list_.batches().first(slice.first_transparent_batch).subspan(slice.first_batch));
    }
}

void Renderer::draw_shadows(const DrawContext& drawing, std::size_t sections) {
    if (drawing.frame.view().data) return;
    list_.relink(drawing.world);
    shadows_.draw(drawing, list_, drawing.frame.sections().first(sections), uniforms_);
}

Variant Renderer::light_scene(const DrawContext& drawing, const Destination& destination) {
    const Frame& frame = drawing.frame;
    const ViewSettings& settings = drawing.settings();
    const auto sections = static_cast<std::uint8_t>(frame.sections().size());
    if (frame.view().data) return {.output = Output::data, .sections = sections};

    Variant variant{.tone_map = settings.tone_map,
                    .fog = settings.fog.mode,
                    .sections = sections,
                    .outputs = static_cast<std::uint8_t>(destination.outputs)};
    lighting_.build(frame, shadows_.of_lights(), list_.slices().back().near_depth, list_.slices().front().far_depth,
                    uniforms_, variant);
    for (unsigned at = 0; at < frame.contents().slides.size(); ++at) {
        if (needs_decoding(drawing.cache, settings.quality, frame.contents().slides[at].second.texture, {}))
            variant.lights.decoded_slides |= 1U << at;
    }
    if (drawing.device().capabilities().software && !frame.repeatable()) {
        steady_words_.observe(uniforms_.lighting);
        variant.steady_words = &steady_words_;
    }
    variant.set(Feature::orthographic, frame.lens().orthographic);
    variant.set(Feature::environment, settings.environment != nullptr);
    variant.set(Feature::screen_occlusion, frame.contents().occlusion != nullptr);
    if (variant.has(Feature::clustered_lights)) {
        drawing.cache.set_table(slot::cluster_lights, gfx::Format::rgba32_unsigned,
                                gfx::bytes_of(lighting_.clusters().lights()));
        drawing.cache.set_table(slot::cluster_lists, gfx::Format::r32_unsigned,
                                gfx::bytes_of(lighting_.clusters().lists()));
    }
    return variant;
}

void Renderer::bind_lighting(const DrawContext& drawing) {
    if (drawing.frame.view().data) return;
    shadows_.bind(drawing.device());
    if (needs_.behind) copies_.bind(drawing.cache);
    if (const SharedImage& occlusion = drawing.frame.contents().occlusion) {
        bind_texture(drawing.cache, drawing.settings().quality, slot::screen_occlusion,
                     {occlusion, Wrap::clamp, Wrap::clamp, Filter::linear}, {.holds_colors = false});
    }
}

void Renderer::clear(const DrawContext& drawing, const Destination& destination) const {
    gfx::Device& device = drawing.device();
    const ViewSettings& settings = drawing.settings();
    device.clear_depth();
    if (drawing.frame.view().data) device.clear_to_zero();
    if (drawing.frame.view().data || !settings.clear) return;
    const Color& color = settings.background;
    device.clear_color(Vec4(color.r, color.g, color.b, 1) * color.a);
    const Vec4 light = Vec4(Vec3(to_linear(color)) / std::max(settings.exposure, 1e-3F), 1) * color.a;
    for (int output = 1; output < destination.outputs; ++output)
        device.clear_color(output == 1 ? light : Vec4(0), output);
}

void Renderer::draw_backdrop(const Round& round, bool behind_all) {
    const DrawContext& drawing = round.drawing;
    gfx::Device& device = drawing.device();
    const ShaderCall& call = drawing.frame.contents().backdrop;
    Program* program = drawing.cache.shaders().program(device,
                                                       {.kind = ProgramKind::backdrop,
                                                        .tone_map = lit_.tone_map,
                                                        .outputs = lit_.outputs,
                                                        .steady_words = lit_.steady_words},
                                                       call.shader, drawing.settings().shader_failure);
    if (program == nullptr) return;
    InputBinder(drawing.cache, drawing.frame, uniforms_).bind(*program, {.own = call.uniforms, .works_in_light = true});
    if (!call.shader) {
        device.bind(slot::picture, drawing.cache.panorama(drawing.settings().environment),
                    device.sampler({.edge_u = gfx::Edge::repeat}));
    }
    drawing.cache.set_uniforms(StyleUniforms{.parameters = call.parameters});
    device.set_state({.depth_test = behind_all, .depth_write = false, .cull_back = false});
    device.draw({.corners = 3});
}

void Renderer::run_passes(const Round& round, Stage stage) {
    const DrawContext& drawing = round.drawing;
    const Frame& frame = drawing.frame;
    for (const auto& [when, pass, node] : frame.contents().passes) {
        if (when != stage || frame.view().data) continue;
        if (node != root_node && node < drawing.world.id_limit() &&
            !drawing.scenery.selection.shows(drawing.world, node))
            continue;
        drawing.device().limit_outputs(1);
        pass({drawing.device(), frame.lens(), frame.size(), uniforms_.view_projection, round.behind, drawing.cache,
              round.surfaces});
        bind_frame(drawing, round.destination);
        bind_lighting(drawing);
    }
}

void Renderer::draw_slice(Round& round, const DepthSlice& slice) {
    const DrawContext& drawing = round.drawing;
    const Destination& destination = round.destination;
    const Frame& frame = drawing.frame;
    gfx::Device& device = drawing.device();
    const bool first = &slice == list_.slices().data();
    const auto batches = list_.batches().first(slice.end_batch);
    const auto opaque = batches.first(slice.first_transparent_batch).subspan(slice.first_batch);
    const auto transparent = batches.subspan(slice.first_transparent_batch);
    const auto enter = [&] {
        bind_frame(drawing, destination);
        if (frame.lens().window != Lens().window)
            device.set_scissor(destination.size, window_in(destination.area, frame.lens().window));
    };

    set_slice(drawing, slice);
    bind_frame(drawing, destination);
    if (first) clear(drawing, destination);
    if (!first && (slice.first_batch != slice.end_batch || !frame.contents().passes.empty())) device.clear_depth();
    enter();
    // Drawn late, the backdrop is spared the pixels that are covered. That needs them all to have written their depth.
    const bool backdrop = first && has_backdrop(frame) && !frame.view().data;
    const bool late = backdrop && drawing.settings().depth_test && !has_passes(frame, Stage::background) &&
                      std::ranges::all_of(opaque, [&](const Batch& batch) {
                          return drawing.world.looks().style(batch.style).depth_write != DepthWrite::off;
                      });
    if (backdrop && !late) draw_backdrop(round, false);
    if (first && has_passes(frame, Stage::background)) {
        run_passes(round, Stage::background);
        device.clear_depth();
    }
    round.surfaces.draw(opaque);
    if (late) draw_backdrop(round, true);

    const auto reads_behind = [&](const Batch& batch) {
        return drawing.world.looks().style_entry(batch.style).reads_behind;
    };
    if (needs_.behind && (frame.contents().reads_behind || std::ranges::any_of(transparent, reads_behind))) {
        copies_.take_color(device, destination);
        copies_.take_depth(device, destination);
        if (needs_.light) copies_.take_light(device, destination, true);
        round.behind = {copies_.color(), copies_.depth(), Vec2(uniforms_.depths)};
        enter();
        copies_.bind(drawing.cache);
    }
    run_passes(round, Stage::after_opaque);
    if (drawing.settings().transparent_layers > 0 && !transparent.empty() && !frame.view().data) {
        draw_peeled(drawing.cache, round.surfaces, transparent, destination, drawing.settings().transparent_layers);
    } else {
        round.surfaces.draw(transparent);
    }
    run_passes(round, Stage::after_transparent);
}

void Renderer::draw(const DrawContext& drawing, const Destination& destination) {
    describe_frame(drawing, destination);
    lit_ = light_scene(drawing, destination);
    bind_lighting(drawing);
    SurfacePass surfaces(drawing, list_, uniforms_, lit_);
    Round round{drawing, destination, surfaces};
    for (const DepthSlice& slice : list_.slices()) draw_slice(round, slice);
}

bool Renderer::draw_screen(const DrawContext& drawing, ProgramKind kind, const ShaderCall& call,
                           const Destination& destination) {
    gfx::Device& device = drawing.device();
    Program* program = drawing.cache.shaders().program(device, {.kind = kind, .tone_map = drawing.settings().tone_map},
                                                       call.shader, drawing.settings().shader_failure);
    if (program == nullptr) return false;
    describe_frame(drawing, destination);
    InputBinder binder(drawing.cache, drawing.frame, uniforms_);
    if (call.shader) binder.check_names(*program, *call.shader, call.uniforms);
    binder.bind(*program, {.own = call.uniforms});
    bind_frame(drawing, destination);
    copies_.bind(drawing.cache);
    drawing.cache.set_uniforms(StyleUniforms{.parameters = call.parameters});
    device.set_state(screen_state);
    device.draw({.corners = 3});
    ++drawing.statistics.draw_calls;
    return true;
}

void Renderer::draw_overlays(const DrawContext& drawing, const Destination& destination) {
    if (!has_passes(drawing.frame, Stage::overlay) || drawing.frame.view().data) return;
    describe_frame(drawing, destination);
    bind_frame(drawing, destination);
    Variant variant = lit_;
    variant.outputs = 1;
    SurfacePass surfaces(drawing, {}, uniforms_, variant);
    run_passes({drawing, destination, surfaces}, Stage::overlay);
}

void Renderer::release(gfx::Device& device) {
    shadows_.release(device);
    copies_.release(device);
}

}  // namespace dio
