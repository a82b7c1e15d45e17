#include "diorama/trace/baking.h"

#include <glm/gtc/packing.hpp>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/trace/focus.h"
#include "diorama/trace/gathering.h"
#include "diorama/trace/receivers.h"
#include "diorama/trace/seams.h"
#include "diorama/trace/steps.h"
#include "diorama/trace/texels.h"
#include "diorama/trace/view_lens.h"
#include "diorama/world/queries.h"

namespace dio {
namespace trace {
namespace {

constexpr double usual_texel_count = 250'000;
/// By default a node's texels grow in number as this power of its area, so that the ground does not take them all.
constexpr double area_exponent = 0.75;

/// The nodes that have one mesh at one size, and so share its charts.
struct Batch {
    std::vector<const Body*> bodies{};
    double area = 0;
    double texels = 0;
    bool keeps_uvs = false;        ///< Another texture lies on the second UVs.
    std::optional<Focus> focus{};  ///< With one, the area is that of its squeezed mesh.
    Unwrapping unwrapping{};
    Raster<Texel> map{};
};

Texture Material::* slot_of(BakeKind kind) {
    return kind == BakeKind::lightmap ? &Material::lightmap : &Material::occlusion_texture;
}

bool needs_second_uvs(Material material, BakeKind kind) {
    material.*slot_of(kind) = {};
    bool needed = false;
    const auto note = [&](const Texture& texture) { needed = needed || (texture.usable() && texture.uv_set == 1); };
    for_each_texture(material, note);
    for (const TextureLayer& layer : material.layers) note(layer.texture);
    return needed;
}

std::vector<Batch> batches_of(std::span<const Body* const> receivers, const BakeOptions& options) {
    std::vector<Batch> batches;
    std::map<std::tuple<std::uint64_t, long, long, long, bool>, std::size_t> known;
    for (const Body* body : receivers) {
        const auto size = [&](int axis) { return std::lround(16 * std::log2(length(body->basis[axis]) + 1e-30)); };
        const bool keeps_uvs = needs_second_uvs(body->look->material, options.kind);
        const auto [entry, fresh] =
            known.try_emplace({body->mesh->serial(), size(0), size(1), size(2), keeps_uvs}, batches.size());
        if (fresh) batches.push_back({.area = surface_area(body->mesh->data(), body->basis), .keeps_uvs = keeps_uvs});
        batches[entry->second].bodies.push_back(body);
    }
    return batches;
}

/// The few that might be a ground.
std::vector<Batch*> widest_of(std::span<Batch> batches) {
    std::vector<Batch*> widest;
    for (Batch& batch : batches) widest.push_back(&batch);
    std::ranges::sort(widest, {}, [](const Batch* batch) { return std::pair(-batch->area, batch); });
    widest.resize(std::min<std::size_t>(widest.size(), 8));
    return widest;
}

void share_texels(std::span<Batch> batches, const BakeOptions& options) {
    double total = 0;
    for (const Batch& batch : batches)
        total += std::pow(batch.area, area_exponent) * static_cast<double>(batch.bodies.size());
    const double density = options.texels_per_meter;
    double count = 0;
    for (Batch& batch : batches) {
        batch.texels = density > 0 ? batch.area * density * density
                                   : usual_texel_count * std::pow(batch.area, area_exponent) / total;
        batch.texels = std::min(batch.texels, std::pow(options.largest_side, 2));
        count += batch.texels * static_cast<double>(batch.bodies.size());
    }
    if (count > most_baked_texels)
        fail("bake: that would take {:.0f} texels, and the limit is {}; ask for fewer", count, most_baked_texels);
}

/// Leaves the map empty if the mesh must keep second UVs that are of no use.
void lay_out(Batch& batch, int largest_side) {
    const Body& body = *batch.bodies.front();
    if (batch.focus) {
        batch.unwrapping = batch.focus->unwrapped(body.basis, std::sqrt(batch.texels / batch.area), largest_side);
        batch.map = map_texels(batch.unwrapping).texels;
        return;
    }
    // Their maker may have left gaps that suit a finer image.
    for (const double factor : {1.0, 2.0, 4.0}) {
        batch.unwrapping = fit_image(body.mesh, batch.texels * factor, largest_side);
        if (!batch.unwrapping.mesh) break;
        TexelMap map = map_texels(batch.unwrapping);
        if (map.overlap > 0.01) break;
        if (map.crowding > 0.002 && !(batch.keeps_uvs && factor == 4)) continue;
        batch.map = std::move(map.texels);
        return;
    }
    if (batch.keeps_uvs) return;
    batch.unwrapping = unwrap(body.mesh->data(), body.basis, std::sqrt(batch.texels / batch.area), largest_side);
    batch.map = map_texels(batch.unwrapping).texels;
}

SharedImage image_of(const HdrImage& light, BakeKind kind) {
    if (kind == BakeKind::occlusion) {
        Image image(light.size());
        std::ranges::transform(light.pixels(), image.pixels().begin(), [](const Vec3& texel) {
            const float open = std::min(texel.x, 1.0F);
            return to_rgba8({open, open, open});
        });
        return share(std::move(image));
    }
    Raster<Vec4> values(light.size());
    // The device keeps half floats, and files shrink without the further digits.
    std::ranges::transform(light.pixels(), values.pixels().begin(), [](const Vec3& texel) {
        return glm::unpackHalf4x16(glm::packHalf4x16({min(texel, 65000.0F), 1}));
    });
    return share(std::move(values));
}

class Baker {
public:
    Baker(Scene& scene, View& view, const BakeOptions& options)
        : data_(locate(scene.root()).scene),
          options_(options),
          lens_(lens_of(view)),
          additions_(scene, view, lens_, options.layers),
          traced_(scene, {.layers = options.layers}),
          batches_(plan()),
          sources_(scene, traced_, additions_, lens_.rotation,
                   options.only_marked_lights ? LampChoice::baked : LampChoice::nodes),
          follower_(traced_, sources_, {.bounces = options.bounces}),
          reach_(options.occlusion_distance) {
        if (reach_ == 0)
            reach_ = static_cast<float>(enclosing_sphere(data_.world, root_node).value_or(BoundingSphere{}).radius / 2);
    }

    BakeSummary run(const TraceProgress& progress) {
        additions_.warn_of_omissions("bake", traced_);
        warn_of_coarse_texels();
        std::vector<Batch> batches = std::move(batches_);
        parallel_each(batches.size(), 1, [&](std::size_t at) { lay_out(batches[at], options_.largest_side); });
        BakeSummary summary;
        for (const Batch& batch : batches) summary.texels += batch.map.pixels().size() * batch.bodies.size();
        Steps steps(summary.texels, options_.samples, progress);
        std::vector<Sheet> sheets;
        for (const Batch& batch : batches) {
            if (batch.map.empty()) {
                warn("bake: {} is left out: a texture needs its second UVs, and those overlap or are missing",
                     in_quotes(data_.extras(batch.bodies.front()->node).name));
                continue;
            }
            for (const Body* body : batch.bodies) sheets.push_back(bake_body(*body, batch, steps));
            summary.used_texels += batch.bodies.size() *
                                   std::ranges::count_if(batch.map.pixels(),
                                                         [](const Texel& texel) { return texel.triangle != no_joint; });
        }
        if (sheets.empty()) fail("bake: the scene has no lit mesh that holds still");
        summary.nodes = sheets.size();
        stitch_seams(traced_, sheets);
        std::vector<BakedNode> baked(sheets.size());
        std::ranges::transform(sheets, baked.begin(), [&](const Sheet& sheet) { return dress(sheet); });
        apply_bake(data_, baked);
        if (options_.kind == BakeKind::lightmap && !options_.only_marked_lights) mark_lights();
        return summary;
    }

private:
    /// It may give bodies other triangles, so it comes before the sources of light.
    std::vector<Batch> plan() {
        std::vector<Batch> batches = batches_of(find_receivers(data_, traced_), options_);
        std::vector<Vec3> lamps;
        for (const auto [id, content] : data_.contents.listed(type_of<Light>())) {
            if (data_.world.drawable(id).effective.visible &&
                unbox<Light>(*data_.contents[content].value).kind != LightKind::parallel)
                lamps.emplace_back(data_.world.placement(id).origin - traced_.origin());
        }
        std::vector<std::pair<const Body*, SharedMesh>> changes;
        for (Batch* batch : widest_of(batches)) {
            const double side = options_.texels_per_meter * std::sqrt(batch->area);
            if (batch->bodies.size() > 1 || batch->keeps_uvs || (side > 0 && side <= options_.largest_side)) continue;
            const Body* body = batch->bodies.front();
            std::optional<Focus> focus = focus_of(traced_, *body, lamps);
            if (!focus) continue;
            batch->area = surface_area(focus->squeezed, body->basis);
            changes.emplace_back(body, focus->mesh);
            batch->focus = std::move(focus);
        }
        traced_.remesh(changes);
        share_texels(batches, options_);
        return batches;
    }

    /// Of the widest node on which most things are too small for a shadow, unless those texels were asked for.
    void warn_of_coarse_texels() {
        for (const Batch* batch : widest_of(batches_)) {
            const bool at_limit = batch->texels >= std::pow(options_.largest_side, 2);
            if (options_.texels_per_meter > 0 && !at_limit) continue;
            const Body& body = *batch->bodies.front();
            std::vector<float> sizes;
            for (const Aabb& box : casters_near(traced_, body)) sizes.push_back(largest(Vec3(box.size())));
            if (sizes.empty()) continue;
            std::ranges::sort(sizes);
            const double usual = sizes[sizes.size() / 2];
            const double texel = std::sqrt(batch->area / batch->texels);
            if (usual > 4 * texel || !(usual > 0)) continue;
            const std::string& name = data_.extras(body.node).name;
            warn("bake: the texels of {} are {:.2g} m wide, too coarse for the shadows of things of {:.2g} m; {}",
                 name.empty() ? "a node without a name" : in_quotes(name), texel, usual,
                 at_limit ? "--density cannot pass `largest_side`, so split the node or make it smaller"
                          : "ask for more with --density (`texels_per_meter`), or make it smaller");
            return;
        }
    }

    /// Scans are often wound the wrong way, which a double-sided material hides. Unlike a room, such a mesh has
    /// neither light nor the camera in it.
    [[nodiscard]] bool is_inside_out(const Body& body, const Batch& batch) const {
        const Affine placement{body.basis, traced_.origin() + DVec3(body.offset)};
        if (!body.look->shows_back() || !(signed_volume(body.mesh->data()) < 0) ||
            overlaps(transformed(body.mesh->box(), placement), Aabb{lens_.eye, lens_.eye}))
            return false;
        Vec2 light(0);
        for (std::uint32_t probe = 0; probe < 512; ++probe) {
            const Texel& texel = batch.map.pixels()[mixed(probe / 2) % batch.map.pixels().size()];
            if (texel.triangle == no_joint) continue;
            const Gatherer gatherer(traced_, {&body, texel.triangle, texel.weights, 0, probe % 2 == 1}, 0, probe);
            light[static_cast<int>(probe % 2)] +=
                mean(gatherer.other_light(follower_, 4).light + gatherer.lamp_light(sources_.lamps));
        }
        return light.x < 0.03F * light.y;
    }

    Sheet bake_body(const Body& body, const Batch& batch, Steps& steps) {
        const Unwrapping& unwrapping = batch.unwrapping;
        Raster<Speck> specks(unwrapping.size);
        std::vector<Vec3> direct(specks.pixels().size(), Vec3(0));
        const bool back = is_inside_out(body, batch);
        steps.run(direct.size(), [&](std::size_t at) {
            const Texel& texel = batch.map.pixels()[at];
            if (texel.triangle == no_joint) return;
            const Gatherer gatherer(traced_, {&body, texel.triangle, texel.weights, 0, back},
                                    span_of(body, unwrapping, texel.triangle), seed_ + at);
            const bool lit = options_.kind == BakeKind::lightmap;
            Speck& speck = specks.pixels()[at];
            speck =
                lit ? gatherer.other_light(follower_, options_.samples) : gatherer.openness(reach_, options_.samples);
            if (lit && speck.span > 0) direct[at] = gatherer.lamp_light(sources_.lamps);
        });
        seed_ += direct.size();
        if (options_.denoise) denoise(specks, options_.kind == BakeKind::lightmap ? 3 : 1);
        for (std::size_t at = 0; at < direct.size(); ++at) specks.pixels()[at].light += direct[at];
        dilate(specks);
        Sheet sheet{&body, &unwrapping, HdrImage(unwrapping.size)};
        std::ranges::transform(specks.pixels(), sheet.light.pixels().begin(), &Speck::light);
        return sheet;
    }

    [[nodiscard]] BakedNode dress(const Sheet& sheet) const {
        const Body& body = *sheet.body;
        const Unwrapping& unwrapping = *sheet.unwrapping;
        Material material = data_.world.looks().material(data_.world.drawable(body.node).material);
        (options_.kind == BakeKind::lightmap ? material.lightmap_strength : material.occlusion_strength) = 1;
        // Mipmaps would mix the charts.
        material.*slot_of(options_.kind) = {.image = image_of(sheet.light, options_.kind),
                                            .wrap_u = Wrap::clamp,
                                            .wrap_v = Wrap::clamp,
                                            .filter = Filter::linear,
                                            .uv_set = 1,
                                            .offset = unwrapping.offset,
                                            .scale = unwrapping.scale};
        return {body.node, unwrapping.mesh, std::move(material)};
    }

    /// Meters across a texel of a triangle.
    static float span_of(const Body& body, const Unwrapping& unwrapping, std::uint32_t triangle) {
        const auto [a, b, c] = body.triangle(triangle);
        const auto texel = [&](std::size_t corner) {
            return DVec3(unwrapping.texel_at(std::size_t{3} * triangle + corner), 0);
        };
        const double texels = length(cross(texel(1) - texel(0), texel(2) - texel(0)));
        return static_cast<float>(std::sqrt(length(cross(DVec3(b - a), DVec3(c - a))) / std::max(texels, 1e-12)));
    }

    void mark_lights() {
        const auto listed = data_.contents.listed(type_of<Light>());
        for (const auto [id, content] : std::vector(listed.begin(), listed.end())) {
            if (data_.world.drawable(id).effective.visible) data_.node(id).set(&Light::baked, true);
        }
    }

    SceneData& data_;
    BakeOptions options_;
    Lens lens_;
    Additions additions_;
    TracedScene traced_;
    std::vector<Batch> batches_;
    LightSources sources_;
    PathFollower follower_;
    float reach_;
    std::size_t seed_ = 0;
};

}  // namespace
}  // namespace trace

void BakeOptions::describe(PropertyList<BakeOptions>& list) {
    list.name("BakeOptions", "How light is baked.");
    list.add("kind", &BakeOptions::kind, "What is baked.");
    list.add("texels_per_meter", &BakeOptions::texels_per_meter, "0 fits them to the scene.",
             {.at_least = 0, .at_most = 1e9});
    list.add("largest_side", &BakeOptions::largest_side, "Of one node's image.", {.at_least = 16, .at_most = 8192});
    list.add("samples", &BakeOptions::samples, "Paths from each texel.", {.at_least = 1, .at_most = 1e6});
    list.add("bounces", &BakeOptions::bounces, "Of light between surfaces.", {.at_least = 0, .at_most = 256});
    list.add("occlusion_distance", &BakeOptions::occlusion_distance, "Meters beyond which nothing occludes.",
             {.at_least = 0, .at_most = 1e15});
    list.add("denoise", &BakeOptions::denoise, "Smooth the noise that is left.");
    list.add("layers", &BakeOptions::layers, "Those that take part, a bit each.");
    list.add("only_marked_lights", &BakeOptions::only_marked_lights, "Bake just the lights that are `baked` already.");
}

Result<BakeSummary> bake(Scene& scene, View& view, const BakeOptions& options, const TraceProgress& progress) {
    return attempt([&] {
        check_properties(options);
        check_settings(view.settings());
        locate(scene.root()).scene.check_changeable();
        return trace::Baker(scene, view, options).run(progress);
    });
}

}  // namespace dio
