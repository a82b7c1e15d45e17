#include "diorama/trace/path_tracer.h"

#include "diorama/core/fail.h"
#include "diorama/trace/denoising.h"
#include "diorama/trace/display.h"
#include "diorama/trace/paths.h"
#include "diorama/trace/steps.h"
#include "diorama/trace/view_lens.h"

namespace dio {
namespace trace {
namespace {

/// Times white on the screen.
constexpr float brightest_scattered_sample = 50;

/// All but `cover` are means over the samples that are covered.
struct Exposure {
    Vec3 light{0};
    Vec3 background{0};
    Vec3 color{1};
    float cover = 0;
    float fog = 0;
};

class Photographer {
public:
    Photographer(const Scene& scene, View& view, const PathTraceOptions& options)
        : settings_(view.settings()),
          options_(options),
          size_(view.size()),
          lens_(lens_of(view)),
          additions_(scene, view, lens_, lens_.layers),
          traced_(scene, {lens_.eye, lens_.layers, lens_.rotation, settings_.face_culling}),
          sources_(scene, traced_, additions_, lens_.rotation, LampChoice::all),
          follower_(traced_, sources_,
                    {.bounces = options.bounces,
                     .brightest = brightest_scattered_sample / std::max(settings_.exposure, 1e-20F),
                     .shows_sky = settings_.environment && settings_.show_environment,
                     .shows_lightmaps = sources_.by_default,
                     .lighting = settings_.lighting}) {
        additions_.warn_of_omissions("path tracing", traced_);
        if (view.viewports().size() > 1)
            warn(
                "path tracing: the view has {} viewports, and only the first one's camera is traced, over the whole "
                "picture",
                view.viewports().size());
        if (!sources_.by_default || !sources_.glows.empty()) return;
        // The default lights follow the camera indoors.
        for (Lamp& lamp : sources_.lamps) {
            if (lamp.passage(traced_, Vec3(0), lamp.arrival(Vec3(0), all_layers)) == Vec3(0)) lamp.cast_no_shadows();
        }
    }

    [[nodiscard]] Raster<Exposure> expose(const TraceProgress& progress) const {
        Raster<Exposure> picture(size_);
        Raster<Speck> specks = options_.denoise ? Raster<Speck>(size_) : Raster<Speck>();
        const std::size_t count = picture.pixels().size();
        Steps(count, options_.samples, progress).run(count, [&](std::size_t pixel) {
            const Speck speck = expose_pixel(pixel, picture.pixels()[pixel]);
            if (options_.denoise) specks.pixels()[pixel] = speck;
        });
        if (!options_.denoise) return picture;
        denoise(specks, 4);
        for (std::size_t pixel = 0; pixel < count; ++pixel)
            picture.pixels()[pixel].light = specks.pixels()[pixel].light * picture.pixels()[pixel].color;
        return picture;
    }

private:
    [[nodiscard]] Beam beam_through(const Vec2& pixel) const {
        const Vec2 share = pixel / Vec2(size_.width, size_.height);
        const Vec3 across = lens_.rotation * Vec3(Vec2(2 * share.x - 1, 1 - 2 * share.y) * lens_.half_size, 0);
        const Vec3 way = lens_.orthographic ? forward_ : forward_ + across;
        return {(lens_.orthographic ? across : Vec3(0)) + way * static_cast<float>(lens_.near_plane), normalize(way),
                static_cast<float>(std::min(lens_.far_plane - lens_.near_plane, 1e18)) * length(way)};
    }

    /// Returns the light without the surface's color, so that denoising leaves textures sharp.
    Speck expose_pixel(std::size_t pixel, Exposure& exposure) const {
        const Vec2 corner(pixel % size_.width, pixel / size_.width);
        Tally light;
        Vec4 color(1e-3F);
        Speck speck;
        for (int sample = 0; sample < options_.samples; ++sample) {
            Sampler sampler(pixel, sample);
            const Beam beam = beam_through(corner + sampler.pair());
            const PathResult path = follower_.from_eye(beam, sampler);
            if (!path.covered) continue;
            light.add(path.light);
            exposure.background += path.background;
            exposure.cover += 1;
            const float gap = path.depth + static_cast<float>(lens_.near_plane);
            if (path.fogged)
                exposure.fog +=
                    fog_amount(settings_.fog, settings_.fog.radial ? gap : gap * dot(beam.direction, forward_));
            color += path.color;
            speck.normal += path.normal;
            if (speck.span > 0 || path.normal == Vec3(0)) continue;
            speck.position = path.position;
            speck.span = 2 * lens_.half_size.y / static_cast<float>(size_.height) * (lens_.orthographic ? 1 : gap) /
                         std::max(std::abs(dot(path.normal, beam.direction)), 0.1F);
        }
        if (exposure.cover == 0) return speck;
        exposure = {light.average(), exposure.background / exposure.cover, Vec3(color) / color.w + 0.03F,
                    exposure.cover / static_cast<float>(options_.samples), exposure.fog / exposure.cover};
        speck.light = exposure.light / exposure.color;
        speck.variance = light.variance() / (mean(exposure.color) * mean(exposure.color));
        speck.normal = normalize_or(speck.normal, Vec3(0));
        return speck;
    }

    ViewSettings settings_;
    PathTraceOptions options_;
    Size size_;
    Lens lens_;
    Vec3 forward_ = lens_.forward();
    Additions additions_;
    TracedScene traced_;
    LightSources sources_;
    PathFollower follower_;
};

/// Edges, fog and the background blend in the screen's values, as they do in the rasterizer.
Rgba8 develop(const Exposure& pixel, const ViewSettings& settings) {
    const auto values = [](const Color& color) { return Vec4(color.r, color.g, color.b, color.a); };
    const Color& background = settings.background;
    const Vec3 own = tone_mapped(pixel.light * settings.exposure, settings.tone_map);
    const Vec3 behind = pixel.background * Vec3(to_linear(background)) * background.a;
    const float alpha = std::clamp(1 - mean(pixel.background) * (1 - background.a), largest(own), 1.0F);
    const Vec3 surface = values(from_linear({min((own + behind) / std::max(alpha, 1e-6F), 1.0F), 1}));
    const Vec4 fogged = mix(Vec4(surface, 1) * alpha, Vec4(Vec3(values(settings.fog.color)), 1), pixel.fog);
    const Vec4 sum = mix(Vec4(Vec3(values(background)), 1) * background.a, fogged, pixel.cover);
    return sum.a > 0 ? to_rgba8({sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, sum.a}) : Rgba8{0, 0, 0, 0};
}

template <class Pixel, class Convert>
Result<Raster<Pixel>> photograph(const Scene& scene, View& view, const PathTraceOptions& options,
                                 const TraceProgress& progress, const Convert& convert) {
    return attempt([&] {
        check_properties(options);
        check_settings(view.settings());
        Raster<Pixel> result(view.size());
        const Raster<Exposure> picture = Photographer(scene, view, options).expose(progress);
        parallel_each(result.pixels().size(), 4096,
                      [&](std::size_t pixel) { result.pixels()[pixel] = convert(picture.pixels()[pixel]); });
        return result;
    });
}

}  // namespace
}  // namespace trace

void PathTraceOptions::describe(PropertyList<PathTraceOptions>& list) {
    list.name("PathTraceOptions", "How a picture is path-traced.");
    list.add("samples", &PathTraceOptions::samples, "Paths through each pixel.", {.at_least = 1, .at_most = 1e6});
    list.add("bounces", &PathTraceOptions::bounces, "Of indirect light.", {.at_least = 0, .at_most = 256});
    list.add("denoise", &PathTraceOptions::denoise, "Smooth the noise that is left.");
}

Result<Image> path_trace(const Scene& scene, View& view, const PathTraceOptions& options,
                         const TraceProgress& progress) {
    const ViewSettings& settings = view.settings();
    return trace::photograph<Rgba8>(scene, view, options, progress,
                                    [&](const trace::Exposure& pixel) { return trace::develop(pixel, settings); });
}

Result<Raster<Vec4>> path_trace_light(const Scene& scene, View& view, const PathTraceOptions& options,
                                      const TraceProgress& progress) {
    return trace::photograph<Vec4>(scene, view, options, progress,
                                   [](const trace::Exposure& pixel) { return Vec4(pixel.light, pixel.cover); });
}

}  // namespace dio
