#include "diorama/render/renderer.h"

#include "diorama/core/clock.h"
#include "diorama/render/peeling.h"

namespace dio {
namespace {

constexpr gfx::DrawState screen_state{.depth_test = false, .depth_write = false, .cull_back = false};

bool is_data(const RenderJob& job) { return job.destination.format == gfx::Format::rgba32_unsigned; }

void describe_view(const RenderJob& job, FrameUniforms& uniforms) {
    const Lens& lens = job.frame.lens();
    const auto& [target, size, area, format, depth] = job.destination;
    const Fog& fog = job.settings.fog;
    uniforms.eye = {lens.eye, job.frame.time()};
    uniforms.forward = {lens.forward(), 0};
    const Vec2 spread = lens.orthographic ? lens.half_size * (0.4F / lens.half_size.y) : lens.half_size;
    uniforms.right = {lens.rotation * Vec3(spread.x, 0, 0), 0};
    uniforms.up = {lens.rotation * Vec3(0, spread.y, 0), 0};
    uniforms.viewport = {area.x, size.height - area.y - area.height, 1.0 / area.width, 1.0 / area.height};
    uniforms.lighting.fog_color = std::bit_cast<Vec4>(fog.color);
    uniforms.lighting.fog_range = {fog.start, 1 / (fog.end - fog.start), fog.density,
                                   fog.radial && !lens.orthographic ? 1 : 0};
}

void release_all(Looks& looks, std::vector<LooseObject>& objects) {
    for (const LooseObject& object : objects) {
        looks.release_mesh(object.mesh);
        looks.release_material(object.material);
    }
    objects.clear();
}

}  // namespace

void Renderer::release(World& world) {
    release_all(world.looks(), loose_);
    release_all(world.looks(), retiring_);
}

void Renderer::hold_loose_objects(World& world, const Frame& frame) {
    // The last frame's are let go afterward, so that what both frames draw stays in the tables.
    Looks& looks = world.looks();
    release_all(looks, retiring_);
    std::swap(loose_, retiring_);
    for (const Frame::Geometry& geometry : frame.geometry_) {
        if (!geometry.mesh || geometry.mesh->box().empty()) continue;
        const MaterialId material = looks.add_material(geometry.material);
        loose_.push_back({looks.add_mesh(geometry.mesh), material, geometry.placement});
    }
    release_all(looks, retiring_);
}

Variant Renderer::bind_lighting(DeviceCache& cache, const RenderJob& job) {
    const Lens& lens = job.frame.lens();
    const ViewSettings& settings = job.settings;
    if (is_data(job)) {
        Variant data{.sections = static_cast<std::uint8_t>(job.frame.sections_.list().size())};
        data.set(Feature::data_output);
        return data;
    }
    lighting_.build(job.lights, settings, lens, list_.slices().back().near_depth, list_.slices().front().far_depth,
                    uniforms_);
    Variant variant{.tone_map = settings.tone_map,
                    .fog = settings.fog.mode,
                    .parallel_lights = static_cast<std::uint8_t>(lighting_.parallel_count()),
                    .local_lights = static_cast<std::uint8_t>(lighting_.local_count())};
    if (cache.device().capabilities().software && !job.repeatable) {
        steady_words_.observe(uniforms_.lighting);
        variant.steady_words = &steady_words_;
    }
    variant.sections = static_cast<std::uint8_t>(job.frame.sections_.list().size());
    variant.set(Feature::orthographic, lens.orthographic);
    variant.set(Feature::light_layers, lighting_.layered());
    if (settings.environment) {
        variant.set(Feature::environment);
        cache.device().bind(slot::reflections, cache.reflections(settings.environment),
                            cache.device().sampler({.mipmaps = true}));
    }
    if (lighting_.clustered()) {
        variant.set(Feature::clustered_lights);
        cache.set_table(slot::cluster_lights, gfx::Format::rgba32_float, gfx::bytes_of(lighting_.cluster_lights()));
        cache.set_table(slot::cluster_lists, gfx::Format::r32_unsigned, gfx::bytes_of(lighting_.cluster_lists()));
    }
    return variant;
}

void Renderer::bind_frame(DeviceCache& cache, const RenderJob& job) {
    cache.device().set_target(job.destination.target, job.destination.size, job.destination.area);
    cache.set_uniforms(uniforms_);
}

void Renderer::draw_background(DeviceCache& cache, const RenderJob& job) {
    gfx::Device& device = cache.device();
    const ViewSettings& settings = job.settings;
    if (is_data(job)) {
        device.clear_to_zero();
    } else if (settings.environment && settings.show_environment) {
        device.set_program(
            cache.shaders().program(device, {.kind = ProgramKind::backdrop, .tone_map = settings.tone_map}));
        device.bind(slot::picture, cache.panorama(settings.environment), device.sampler({.edge_u = gfx::Edge::repeat}));
        device.set_state(screen_state);
        device.draw({.corners = 3});
    } else if (settings.clear) {
        const Color& color = settings.background;
        device.clear_color(Vec4(color.r, color.g, color.b, 1) * color.a);
    }
}

void Renderer::run_passes(DeviceCache& cache, const RenderJob& job, Stage stage) {
    for (const auto& [when, pass] : job.frame.passes_) {
        if (when != stage || is_data(job)) continue;
        pass({cache.device(), job.frame.lens(), job.frame.size(), uniforms_.view_projection, cache.kept, cache});
        bind_frame(cache, job);
        bind_lighting(cache, job);
    }
}

void Renderer::run_post_effects(DeviceCache& cache, const RenderJob& job) {
    gfx::Device& device = cache.device();
    const auto& [target, size, area, format, depth] = job.destination;
    for (const Frame::PostEffect& effect : job.frame.post_effects_) {
        const gfx::ProgramId program =
            cache.shaders().program(device, {.kind = ProgramKind::post_effect}, effect.shader);
        if (program == gfx::ProgramId{}) continue;
        const gfx::TargetId source = cache.post_effect_source.get(device, {.size = size, .color = format});
        device.copy(target, size, source, size);
        device.set_target(target, size, area);
        device.set_program(program);
        device.bind(slot::picture, device.color_texture(source), device.sampler({}));
        cache.set_uniforms(StyleUniforms{.parameters = effect.parameters});
        device.set_state(screen_state);
        device.draw({.corners = 3});
    }
}

void Renderer::draw(DeviceCache& cache, World& world, const RenderJob& job, Statistics& statistics) {
    Stopwatch watch;
    const Lens& lens = job.frame.lens();
    list_.cull(world, lens);
    statistics.visible_nodes += list_.visible_count();
    statistics.cull_time += watch.lap();

    hold_loose_objects(world, job.frame);
    const float pixel_size = 2 * lens.half_size.y / static_cast<float>(job.destination.area.height);
    list_.build(world, lens, loose_, job.frame.bounds_,
                {is_data(job) ? 0 : job.settings.quality.detail_error * pixel_size, job.repeatable, is_data(job),
                 std::size_t{table_width} * static_cast<std::size_t>(cache.device().capabilities().largest_texture)});
    statistics.batch_time += watch.lap();

    gfx::Device& device = cache.device();
    describe_view(job, uniforms_);
    std::ranges::transform(job.frame.sections_.list(), uniforms_.sections.begin(), [&](const Section& section) {
        return std::array{Vec4(section.plane.normal, section.plane.signed_distance(lens.eye)),
                          Vec4(section.layers, 0, 0, 0)};
    });
    if (!list_.poses().empty())
        cache.set_table(slot::pose_table, gfx::Format::rgba32_unsigned, gfx::bytes_of(list_.poses()));
    SurfacePass surfaces(cache, world.looks(), job.settings, bind_lighting(cache, job),
                         cache.set_instances(gfx::bytes_of(list_.instances())), statistics);
    for (const DepthSlice& slice : list_.slices()) {
        const bool first = &slice == list_.slices().data();
        uniforms_.view_projection = lens.view_projection(slice.near_depth, slice.far_depth);
        bind_frame(cache, job);
        if (first) {
            draw_background(cache, job);
            run_passes(cache, job, Stage::background);
        }
        if (first || slice.first_batch != slice.end_batch || !job.frame.passes_.empty()) device.clear_depth();
        const auto batches = list_.batches().first(slice.end_batch);
        surfaces.draw(batches.first(slice.first_transparent_batch).subspan(slice.first_batch));
        run_passes(cache, job, Stage::after_opaque);
        const auto transparent = batches.subspan(slice.first_transparent_batch);
        if (job.settings.transparent_layers > 0 && !transparent.empty() && !is_data(job)) {
            draw_peeled(cache, surfaces, transparent, job.destination, job.settings.transparent_layers);
        } else {
            surfaces.draw(transparent);
        }
        run_passes(cache, job, Stage::after_transparent);
    }
    run_passes(cache, job, Stage::overlay);
    if (!is_data(job)) run_post_effects(cache, job);
    statistics.submit_time += watch.lap();
}

}  // namespace dio
