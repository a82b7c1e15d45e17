#include "diorama/render/shadows.h"

#include "diorama/render/receiver_depths.h"

namespace dio {
namespace {

constexpr std::size_t most_measured = 2048;

/// A wide view of many things is taken to be filled at all its depths.
DepthRange depths_to_cover(const DrawContext& drawing, const DrawList& seen) {
    const Lens& lens = drawing.frame.lens();
    const DepthRange all{seen.slices().back().near_depth, seen.slices().front().far_depth};
    if (seen.instances().size() > most_measured && !lens.orthographic && lens.half_size.y > 0.25F) return all;
    DepthRange found;
    seen.for_each_receiver(drawing.world, drawing.scenery, [&](const Aabb& box, const Affine& placement) {
        add_seen_depths(lens, box, placement, found);
    });
    // A shader may lift a floor, which a slanted view then meets many times as far from where it lay.
    const double margin = 8.0 * drawing.world.looks().largest_margin() + 1e-3 * std::abs(found.far_depth);
    found = {std::max(found.near_depth - margin, all.near_depth), std::min(found.far_depth + margin, all.far_depth)};
    return found.near_depth < found.far_depth ? found : all;
}

/// Along the sun's axes. A scene of many things is taken to fill the view.
Aabb receivers_along(const DrawContext& drawing, const DrawList& seen, const Quat& rotation) {
    Aabb all;
    if (seen.instances().size() > most_measured) return all;
    const glm::dmat3 to_sun = transpose(axes_of(rotation));
    seen.for_each_receiver(drawing.world, drawing.scenery, [&](const Aabb& box, const Affine& placement) {
        all.add(transformed(box, {Mat3(to_sun) * placement.basis, to_sun * placement.origin}));
    });
    const double margin = drawing.world.looks().largest_margin();
    return all.empty() ? all : Aabb{all.min - margin, all.max + margin};
}

}  // namespace

void Shadows::draw_suns(const Job& job) {
    const Lens& lens = job.drawing.frame.lens();
    const DepthRange depths = depths_to_cover(job.drawing, job.seen);
    std::size_t count = 0;
    for (const auto& [at, slot] : suns_) {
        const PlacedLight& placed = job.drawing.frame.lights()[at];
        const Quat rotation = sun_rotation(direction_of(placed));
        if (job.drawing.frame.repeatable()) cascades_.at(slot) = {};
        fit_cascades({lens, depths.near_depth, depths.far_depth, rotation,
                      receivers_along(job.drawing, job.seen, rotation), placed.light.shadow.distance, job.size},
                     cascades_.at(slot));
        count += cascades_.at(slot).count;
    }
    sun_maps_.reserve(job.drawing.device(), job.size, count);
    job.uniforms.shadow_texels.x = 1.0F / static_cast<float>(job.size);

    std::size_t layer = 0;
    for (const auto& [at, slot] : suns_) {
        const ShadowOptions& options = job.drawing.frame.lights()[at].light.shadow;
        const Cascades& cascades = cascades_.at(slot);
        const auto squared = [](double meters) { return static_cast<float>(std::min(meters * meters, 1e37)); };
        CascadeUniforms& uniforms = job.uniforms.cascades.at(slot);
        uniforms.ends = {Vec3(squared(infinity)), squared(cascades.fade_end)};
        for (std::size_t from_far = 0; from_far < cascades.count; ++from_far) {
            const std::size_t from_near = cascades.count - 1 - from_far;
            Lens map = cascades.list.at(from_far).lens;
            map.layers = options.casting_layers & lens.layers;
            sun_maps_.update(job.drawing, casters_, layer++, map, job.sections);
            uniforms.places.at(from_near) = cascade_place(map, lens.eye);
            if (from_far > 0) uniforms.ends[static_cast<int>(from_near)] = squared(cascades.list.at(from_far).end);
        }
        const glm::dmat3 axes = axes_of(cascades.list[0].lens.rotation);
        // The nearest cascade has the last layer.
        lights_[at] = {ShadowSource::map, {layer - 1, 0, 0, options.strength}, {axes[0], axes[1]}};
    }
}

void Shadows::draw_lamps(const Job& job) {
    const Frame& frame = job.drawing.frame;
    const std::span<const PlacedLight> lights = frame.lights();
    if (lamps_.size() > most_lamps) {
        std::ranges::sort(lamps_, {},
                          [&](std::size_t at) { return distance(lights[at].placement.origin, frame.lens().eye); });
        lamps_.resize(most_lamps);
        std::ranges::sort(lamps_);
    }
    const auto faces_of = [&](std::size_t at) { return shines_all_around(lights[at].light) ? 6 : 1; };
    std::size_t count = 0;
    for (const std::size_t at : lamps_) count += static_cast<std::size_t>(faces_of(at));
    const int size = std::max(job.size / (count <= 12 ? 2 : (count <= 48 ? 4 : 8)), 16);
    lamp_maps_.reserve(job.drawing.device(), size, count);
    job.uniforms.shadow_texels.y = 1.0F / static_cast<float>(size);

    const float border = static_cast<float>(frame.settings().quality.shadow_softness + 2) / static_cast<float>(size);
    std::size_t layer = 0;
    for (const std::size_t at : lamps_) {
        const Light& light = lights[at].light;
        for (int face = 0; face < faces_of(at); ++face, ++layer) {
            Lens map = lamp_lens(lights[at], face, border, reach_of(light, frame.settings().exposure));
            // The usual clearance would hold all of a tiny scene. Powers of two seldom change, and so keep the maps.
            if (light.shadow.clearance == ShadowOptions{}.clearance) {
                const double scale = std::max(std::abs(job.seen.slices().front().far_depth), 1e-9);
                map.near_plane = std::min(map.near_plane, std::exp2(std::floor(std::log2(scale / 64))));
            }
            map.layers = light.shadow.casting_layers & frame.lens().layers;
            if (face == 0) {
                const float spread = (faces_of(at) == 1 ? 1.0F : -1.0F) / map.half_size.x;
                lights_[at] = {ShadowSource::map, {layer, spread, map.near_plane, light.shadow.strength}};
            }
            if (may_meet(map, frame.lens(), job.seen.slices().back().near_depth, job.seen.slices().front().far_depth))
                lamp_maps_.update(job.drawing, casters_, layer, map, job.sections);
        }
    }
}

void Shadows::draw(const DrawContext& drawing, const DrawList& seen, std::span<const Section> sections,
                   FrameUniforms& uniforms) {
    gfx::Device& device = drawing.device();
    const ViewSettings& settings = drawing.settings();
    const std::span<const PlacedLight> lights = drawing.frame.lights();
    lights_.clear();
    suns_.clear();
    lamps_.clear();
    masked_.clear();
    std::size_t parallels = 0;
    for (std::size_t at = 0; at < lights.size() && settings.quality.shadows && settings.lighting; ++at) {
        const Light& light = lights[at].light;
        const bool parallel = light.kind == LightKind::parallel;
        parallels += parallel ? 1 : 0;
        if (!light.shadows) continue;
        lights_.resize(lights.size());
        if (light.shadow.technique != ShadowTechnique::map) {
            if (masked_.size() == ShadowMask::channels) continue;
            lights_[at] = {ShadowSource::mask,
                           {-1.0F - static_cast<float>(masked_.size()), 0, 0, light.shadow.strength}};
            masked_.push_back(&lights[at]);
        } else if (!parallel) {
            lamps_.push_back(at);
        } else if (parallels <= most_direct_lights) {
            suns_.emplace_back(at, parallels - 1);
        }
    }
    const Job job{drawing, seen, sections, uniforms,
                  std::min(settings.quality.shadow_size, device.capabilities().largest_target)};
    if (!suns_.empty() || !lamps_.empty()) casters_.begin(drawing);
    suns_.empty() ? sun_maps_.release(device) : draw_suns(job);
    lamps_.empty() ? lamp_maps_.release(device) : draw_lamps(job);
    masked_.empty() ? mask_.release(device) : mask_.draw(drawing, seen, masked_, sections, uniforms);
}

void Shadows::bind(gfx::Device& device) const {
    if (!suns_.empty()) device.bind(slot::sun_maps, sun_maps_.texture(), device.sampler({.compares = true}));
    if (!lamps_.empty()) device.bind(slot::lamp_maps, lamp_maps_.texture(), device.sampler({.compares = true}));
    if (!masked_.empty()) device.bind(slot::shadow_mask, mask_.texture(), device.sampler({.smooth = false}));
}

void Shadows::release(gfx::Device& device) {
    sun_maps_.release(device);
    lamp_maps_.release(device);
    mask_.release(device);
}

}  // namespace dio
