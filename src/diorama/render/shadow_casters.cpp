#include "diorama/render/shadow_casters.h"

namespace dio {
namespace {

/// Those that have come to rest rejoin the still ones together, once in this many frames.
constexpr std::uint32_t settling_frames = 64;

bool can_cast(const Looks& looks, MeshId mesh, MaterialId material) {
    return looks.material_entry(material).casts_shadows &&
           looks.mesh(mesh).mesh->data().topology == Topology::triangles;
}

const Style& style_behind(const Looks& looks, MaterialId material) {
    return looks.style_entry(looks.material_entry(material).style);
}

/// A kernel may write to a mesh that is not fixed.
bool changes_unseen(const Looks& looks, MeshId mesh, MaterialId material) {
    return style_behind(looks, material).restless || looks.mesh(mesh).mesh->data().usage != MeshUsage::fixed;
}

std::uint64_t finish_signature(Hash hash, const Looks& looks, MeshId mesh, MaterialId material) {
    const Style& style = style_behind(looks, material);
    // All plain opaque materials cast the same shadow.
    const bool plain = !style.has_shader && style.material.alpha == AlphaMode::opaque && style.drawings.empty();
    if (plain) return hash.add(looks.mesh(mesh).serial).add(style.material.double_sided ? 1 : 0).value();
    return hash.add(looks.mesh(mesh).serial)
        .add(style.serial)
        .add(looks.material_entry(material).tint.color[3])
        .value();
}

/// `ahead` hears of each item some time before `keep` does, and can ask for its memory.
template <class Keep, class Ahead>
void keep_if(FlatArray<std::uint32_t>& list, const Keep& keep, const Ahead& ahead) {
    constexpr std::size_t lead = 12;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (at + lead < list.size()) ahead(list[at + lead]);
        if (keep(list[at])) list[kept++] = list[at];
    }
    list.resize(kept);
}

template <class Keep>
void keep_if(FlatArray<std::uint32_t>& list, const Keep& keep) {
    keep_if(list, keep, [](std::uint32_t /*item*/) {});
}

bool node_casts(const World& world, NodeId node) {
    const Drawable& drawable = world.drawable(node);
    return drawable.effective.casts_shadows && can_cast(world.looks(), drawable.mesh, drawable.material);
}

void keep_loose_casters(const DrawContext& drawing, LayerMask layers, Choice& found) {
    keep_if(found.loose, [&](std::uint32_t at) {
        const LooseObject& object = drawing.scenery.loose()[at];
        const NodeState& state = drawing.world.drawable(object.copy->node).effective;
        return drawing.frame.contents().geometry[object.group].casts_shadows && state.casts_shadows &&
               (state.layers & layers) != 0 && can_cast(drawing.world.looks(), object.mesh, object.material);
    });
}

}  // namespace

void ShadowCasters::begin(const DrawContext& drawing) {
    constexpr std::uint32_t frames_to_prove = 8;
    const bool first = notes_.empty();
    ++frame_;
    notes_.resize(drawing.world.id_limit());
    const Looks& looks = drawing.world.looks();
    groups_.assign(drawing.frame.contents().geometry.size(), 0);
    for (const LooseObject& object : drawing.scenery.loose()) {
        if (!drawing.frame.contents().geometry[object.group].casts_shadows) continue;
        Hash hash;
        const auto& [basis, origin] = object.copy->placement;
        hash.add_number(origin.x).add_number(origin.y).add_number(origin.z).add(object.copy->number);
        for (int column = 0; column < 3; ++column) hash.add_number(dot(basis[column], Vec3(1, 3.1F, 7.3F)));
        groups_[object.group] += finish_signature(hash, looks, object.mesh, object.material);
    }
    for (std::uint64_t& signature : groups_) {
        if (signature == 0) continue;
        auto& [since, last] = group_frames_.try_emplace(signature, first ? 0 : frame_, 0).first->second;
        last = frame_;
        if (since + frames_to_prove > frame_ - frame_ % frames_to_prove) signature = 0;
    }
    std::erase_if(group_frames_, [&](const auto& entry) { return entry.second.second != frame_; });
}

void ShadowCasters::find_all(const DrawContext& drawing, const FrustumPlanes& volume, LayerMask layers, Choice& found) {
    drawing.scenery.find(drawing.world, volume, layers, found);
    keep_if(found.nodes, [&](NodeId node) { return node_casts(drawing.world, node); });
    keep_loose_casters(drawing, layers, found);
}

bool ShadowCasters::holds_still(Note& note, std::uint64_t signature, std::uint32_t generation, bool was_seen) const {
    if (note.signature != signature || note.generation != generation)
        note = {signature, generation, was_seen || note.generation == generation ? frame_ : 0};
    return note.changed_at + settling_frames <= frame_ - frame_ % settling_frames;
}

const ShadowCasters::Found& ShadowCasters::find(const DrawContext& drawing, const Lens& lens, bool was_seen) {
    World& world = drawing.world;
    const Looks& looks = world.looks();
    Lens whole = lens;
    whole.window = Lens().window;
    drawing.scenery.find(world, whole.frustum(), lens.layers, found_.still);
    keep_loose_casters(drawing, lens.layers, found_.still);
    found_.moving.clear();
    found_.spheres.clear();
    found_.signature = 0;
    found_.restless = !drawing.scenery.loose().empty() || drawing.scenery.restyles();

    const FrustumPlanes window = lens.frustum();
    const auto add_mover = [&](FlatArray<std::uint32_t>& list, std::uint32_t item, BoundingSphere sphere) {
        sphere.radius += looks.largest_margin();
        if (!overlaps(sphere, window)) return;
        list.push_back(item);
        found_.spheres.push_back(sphere);
    };
    const auto material_at = [&](NodeId node, MaterialId material) {
        return drawing.scenery.restyles() ? drawing.scenery.restyled(world, node, material) : material;
    };
    const auto sort_node = [&](NodeId node) {
        if (!node_casts(world, node)) return false;
        const Drawable& drawable = world.drawable(node);
        const MaterialId material = material_at(node, drawable.material);
        const bool posed = drawable.posing != no_posing;
        const bool restless = posed || changes_unseen(looks, drawable.mesh, material);
        const std::uint64_t signature =
            finish_signature(world.placement_hash(node).add(node), looks, drawable.mesh, material);
        if (!restless && holds_still(notes_[node], signature, world.generation(node), was_seen)) {
            found_.signature += signature;
            return true;
        }
        found_.restless |= restless;
        const DVec3 center =
            posed ? looks.posing(drawable.posing).reach.center : DVec3(looks.mesh(drawable.mesh).center);
        const bool bounded = drawable.effective.culling == Culling::on;
        add_mover(found_.moving.nodes, node,
                  {world.placement(node).apply(center), bounded ? world.radius(node) : infinity});
        return false;
    };
    keep_if(found_.still.nodes, sort_node, [&](NodeId node) {
        world.prefetch(node);
        __builtin_prefetch(&notes_[node]);
    });
    keep_if(found_.still.loose, [&](std::uint32_t at) {
        const LooseObject& object = drawing.scenery.loose()[at];
        const bool still = groups_[object.group] != 0 &&
                           !changes_unseen(looks, object.mesh, material_at(object.copy->node, object.material));
        if (still) {
            found_.signature += groups_[object.group];
        } else {
            add_mover(found_.moving.loose, at, object.sphere);
        }
        return still;
    });
    return found_;
}

void draw_casters(const DrawContext& drawing, DrawList& list, const CasterPass& pass) {
    if (list.choice().empty()) return;
    DrawListOptions options = drawing.list_options(pass.pixel_size);
    options.whole_range = true;
    list.build(drawing.world, drawing.scenery, pass.lens, {}, options);

    FrameUniforms uniforms{};
    describe_lens(drawing.frame, pass.lens, {.size = pass.size, .area = all_of(pass.size)}, uniforms);
    uniforms.view_projection =
        pass.view_projection
            ? *pass.view_projection
            : pass.lens.view_projection(pass.lens.near_plane, pass.lens.orthographic ? pass.lens.far_plane : 1e30);
    uniforms.paint = pass.paint;
    const Variant variant{.output = Output::shadow,
                          .sections = describe_sections(pass.sections, pass.lens.eye, uniforms)};
    drawing.cache.set_uniforms(uniforms);
    SurfacePass surfaces(drawing, list, uniforms, variant);
    if (pass.state) surfaces.force_state(*pass.state);
    surfaces.draw(list.batches());
}

}  // namespace dio
