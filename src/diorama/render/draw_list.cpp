#include "diorama/render/draw_list.h"

#include <mutex>

#include "diorama/core/parallel.h"
#include "diorama/render/uniforms.h"

namespace dio {
namespace {

/// What separates batches, in 64 bits.
struct BatchKey {
    std::uint32_t mesh_and_level;  ///< The level is in the low four bits.
    std::uint32_t style_and_flags;

    static constexpr std::uint32_t mirrored = 1;
    static constexpr std::uint32_t blends = 2;
    static constexpr std::uint32_t skinned = 4;
    static constexpr std::uint32_t morphed = 8;
    static constexpr std::uint32_t unshadowed = 16;
    static constexpr unsigned flag_bits = 5;
};

// A sort key starts with the queue: opaque in any order, then opaque and transparent in each kind of order.
constexpr unsigned queue_shift = 60;
constexpr unsigned node_bits = 26;
constexpr std::uint64_t after_refraction = std::uint64_t{1} << 59U;
constexpr std::uint64_t on_top = std::uint64_t{1} << 63U;

std::uint64_t queue_of(bool blends, Sorting sorting) {
    return std::uint64_t{(blends ? 4U : 0U) + static_cast<unsigned>(sorting) - 1} << queue_shift;
}

/// An integer that sorts as the float does.
std::uint32_t sortable(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31U) != 0 ? ~bits : bits | 1U << 31U;
}

}  // namespace

struct DrawList::Summary {
    float near_depth = unbounded;
    float far_depth = -unbounded;
    bool wants_tree_order = false;

    void add(const Summary& other) {
        near_depth = std::min(near_depth, other.near_depth);
        far_depth = std::max(far_depth, other.far_depth);
        wants_tree_order |= other.wants_tree_order;
    }
};

/// Works out the instance, depth, level of detail and sort key of one object.
class DrawList::Gatherer {
public:
    Gatherer(DrawList& list, const Looks& looks, const Lens& lens, float error_per_meter)
        : list_(list),
          looks_(looks),
          eye_(lens.eye),
          forward_(lens.forward()),
          orthographic_(lens.orthographic),
          corner_cosine_(1 / length(Vec3(lens.half_size, 1))),
          error_per_meter_(error_per_meter),
          style_shift_(static_cast<unsigned>(std::bit_width(looks.mesh_limit())) + 4),
          band_shift_(
              std::min(style_shift_ + static_cast<unsigned>(std::bit_width(looks.style_limit())) + BatchKey::flag_bits,
                       queue_shift - 5)) {}

    [[gnu::always_inline]] void add(std::uint32_t item, NodeId node, const Affine& placement, float radius,
                                    const Drawable& drawable, std::uint32_t number, Summary& summary) const {
        const MeshEntry& mesh = looks_.mesh(drawable.mesh);
        const Vec3 origin = placement.origin - eye_;
        const Vec3 center = mesh.centered ? origin : origin + placement.basis * mesh.center;
        float near_depth = dot(center, forward_) - radius;
        if (near_depth < radius / 8 && !orthographic_ && mesh.mesh->data().facing == Facing::fixed)
            near_depth = std::max(near_depth, nearest_depth_of_box(mesh, placement));
        put(item, node, placement, drawable, number,
            {center, radius, near_depth, mesh.radius / radius,
             determinant(placement.basis) < 0 ? BatchKey::mirrored : 0},
            summary);
    }

    /// Of the posed nodes from `first` up to `end`.
    [[gnu::flatten, nodiscard]] Summary add_posed(const World& world, std::size_t first, std::size_t end,
                                                  bool number_by_node) const {
        Summary summary;
        for (std::size_t at = first; at < end; ++at) {
            const NodeId node = list_.posed_[at];
            const Drawable& drawable = world.drawable(node);
            const std::uint32_t number = number_by_node ? node : drawable.number;
            const auto [placement, sphere, stretch, skinned, morphed, mirrored] =
                list_.poses_.place(world, at, node, number);
            const Vec3 center = sphere.center - eye_;
            const auto radius = static_cast<float>(sphere.radius);
            const std::uint32_t flags = (mirrored ? BatchKey::mirrored : 0) | (skinned ? BatchKey::skinned : 0) |
                                        (morphed ? BatchKey::morphed : 0);
            put(static_cast<std::uint32_t>(list_.choice_.nodes.size() + at), node, placement, drawable,
                skinned || morphed ? static_cast<std::uint32_t>(at) : number,
                {center, radius, dot(center, forward_) - radius, 1 / stretch, flags}, summary);
        }
        return summary;
    }

    /// Of the visible nodes from `first` up to `end`.
    [[gnu::flatten, nodiscard]] Summary add_nodes(const World& world, std::size_t first, std::size_t end,
                                                  bool number_by_node) const {
        // Two short loops let the processor overlap more nodes than one long one.
        constexpr std::size_t block = 16;
        const std::span<const NodeId> nodes = list_.choice_.nodes;
        std::array<Affine, block> placements;
        Summary summary;
        for (; first < end; first += block) {
            const std::size_t count = std::min(block, end - first);
            for (std::size_t at = 0; at < count; ++at) {
                if (first + at + block < end) world.prefetch(nodes[first + at + block]);
                placements[at] = world.placement(nodes[first + at]);
            }
            for (std::size_t at = 0; at < count; ++at) {
                const NodeId node = nodes[first + at];
                const Drawable& drawable = world.drawable(node);
                add(static_cast<std::uint32_t>(first + at), node, placements[at], world.radius(node), drawable,
                    number_by_node ? node : drawable.number, summary);
            }
        }
        return summary;
    }

private:
    struct Extent {
        Vec3 center;  ///< From the eye.
        float radius;
        float near_depth;
        float shrink;  ///< From lengths in the world to those of the mesh.
        std::uint32_t flags;
    };

    [[gnu::always_inline]] void put(std::uint32_t item, NodeId node, const Affine& placement, const Drawable& drawable,
                                    std::uint32_t number, const Extent& extent, Summary& summary) const {
        const MaterialEntry& material =
            looks_.material_entry(list_.restyled_.empty() ? drawable.material : list_.restyled_[item]);
        const Mat3& basis = placement.basis;
        const Vec3 origin = placement.origin - eye_;
        list_.unsorted_[item] = {
            {Vec4(basis[0].x, basis[1].x, basis[2].x, origin.x), Vec4(basis[0].y, basis[1].y, basis[2].y, origin.y),
             Vec4(basis[0].z, basis[1].z, basis[2].z, origin.z)},
            material.tint,
            drawable.effective.layers,
            number};

        const auto& [center, radius, near_depth, shrink, flags] = extent;
        const float depth = dot(center, forward_);
        float allowed_error = error_per_meter_ * shrink;
        // Toward the picture's corners, perspective stretches an error by distance over depth.
        if (!orthographic_) allowed_error *= near_depth * std::max(depth / length(center), corner_cosine_);
        const std::uint32_t level =
            material.needs_full_detail
                ? 0
                : list_.details_.choose(drawable.mesh, looks_.mesh(drawable.mesh), material.textured, allowed_error);

        const BatchKey batch{drawable.mesh << 4U | level,
                             material.style << BatchKey::flag_bits | (material.blends ? BatchKey::blends : 0) |
                                 (drawable.effective.receives_shadows ? 0 : BatchKey::unshadowed) | flags};
        list_.items_[item] = {std::bit_cast<std::uint64_t>(batch), near_depth, depth + radius};
        list_.order_[item] = {
            sort_key(batch, drawable.effective.sorting, node, orthographic_ ? depth : dot(center, center), radius) |
                (material.on_top ? on_top : 0) | (material.blends && !material.refracts ? after_refraction : 0),
            item};
        summary.add({near_depth, depth + radius, drawable.effective.sorting == Sorting::tree_order});
    }

    /// A floor's sphere holds the eye, but its box is a good way off.
    [[nodiscard]] float nearest_depth_of_box(const MeshEntry& mesh, const Affine& placement) const {
        const Aabb box = transformed(mesh.mesh->box(), placement);
        return static_cast<float>(distance(eye_, glm::clamp(eye_, box.min, box.max))) * corner_cosine_;
    }

    [[nodiscard]] std::uint64_t sort_key(const BatchKey& batch, Sorting sorting, NodeId node, float remoteness,
                                         float radius) const {
        const bool blends = (batch.style_and_flags & BatchKey::blends) != 0;
        if (!blends && sorting == Sorting::automatic) {
            // Bands of distance, each twice as far as the last, spare hidden pixels their shading at the cost of few
            // calls. A floor hides little and is much hidden, so size counts as distance.
            const float extent = remoteness + (orthographic_ ? radius : radius * radius);
            const std::uint64_t band = std::clamp(sortable(extent) >> 24U, 176U, 207U) - 176;
            return band << band_shift_ | std::uint64_t{batch.style_and_flags} << style_shift_ | batch.mesh_and_level;
        }
        std::uint64_t place = sorting == Sorting::near_to_far ? sortable(remoteness) : ~sortable(remoteness);
        if (sorting == Sorting::tree_order) place = node < list_.tree_ranks_.size() ? list_.tree_ranks_[node] : 0;
        return queue_of(blends, sorting) | place << node_bits | node;
    }

    DrawList& list_;
    const Looks& looks_;
    DVec3 eye_;
    Vec3 forward_;
    bool orthographic_;
    float corner_cosine_;
    float error_per_meter_;
    unsigned style_shift_;
    unsigned band_shift_;
};

void DrawList::set_posed_aside(const World& world) {
    posed_.clear();
    if (!world.looks().has_posings()) return;
    std::size_t kept = 0;
    for (const NodeId node : choice_.nodes) {
        if (world.drawable(node).posing == no_posing) {
            choice_.nodes[kept++] = node;
        } else {
            posed_.push_back(node);
        }
    }
    choice_.nodes.resize(kept);
}

void DrawList::relink(const World& world) {
    for (Batch& batch : batches_)
        batch.mesh = &details_.mesh(batch.mesh_id, world.looks().mesh(batch.mesh_id), batch.level);
}

void DrawList::for_each_receiver(const World& world, const Scenery& scenery,
                                 const FunctionRef<void(const Aabb&, const Affine&)>& visit) const {
    const auto offer = [&](NodeId node, MeshId id, PosingId posing, const Affine& placement) {
        if (!world.drawable(node).effective.receives_shadows) return;
        const MeshAsset& mesh = *world.looks().mesh(id).mesh;
        const BoundingSphere& ball = posing != no_posing ? world.looks().posing(posing).reach : mesh.sphere();
        const bool rigid = posing == no_posing && mesh.data().facing == Facing::fixed;
        visit(rigid ? mesh.box() : Aabb{ball.center - ball.radius, ball.center + ball.radius}, placement);
    };
    for (const std::span<const NodeId> nodes : visible()) {
        for (const NodeId node : nodes)
            offer(node, world.drawable(node).mesh, world.drawable(node).posing, world.placement(node));
    }
    for (const std::uint32_t at : choice_.loose) {
        const LooseObject& object = scenery.loose()[at];
        offer(object.copy->node, object.mesh, no_posing, object.copy->placement);
    }
}

DrawList::Summary DrawList::gather(const World& world, const Gatherer& gatherer, std::span<const LooseObject> loose,
                                   bool number_by_node) {
    const std::size_t count = visible_count() + choice_.loose.size();
    unsorted_.resize(count);
    items_.resize(count);
    order_.resize(count);

    Summary total;
    std::mutex mutex;
    parallel_for(choice_.nodes.size(), 2048, [&](std::size_t first, std::size_t end) {
        const Summary summary = gatherer.add_nodes(world, first, end, number_by_node);
        const std::scoped_lock lock(mutex);
        total.add(summary);
    });
    parallel_for(posed_.size(), 2048, [&](std::size_t first, std::size_t end) {
        const Summary summary = gatherer.add_posed(world, first, end, number_by_node);
        const std::scoped_lock lock(mutex);
        total.add(summary);
    });
    auto item = static_cast<std::uint32_t>(visible_count());
    for (const std::uint32_t at : choice_.loose) {
        const LooseObject& object = loose[at];
        const Copy& copy = *object.copy;
        gatherer.add(item, copy.node, copy.placement, static_cast<float>(object.sphere.radius),
                     {object.mesh, object.material, {}, world.drawable(copy.node).effective},
                     number_by_node ? copy.node : copy.number, total);
        auto& color = unsorted_[item++].tint.color;
        for (int channel = 0; channel < 4; ++channel) {
            const float share = copy.tint[channel] > 0 ? std::min(copy.tint[channel], 1.0F) : 0;
            color[channel] = static_cast<std::uint16_t>(static_cast<float>(color[channel]) * share);
        }
    }
    return total;
}

void DrawList::rank_in_tree_order(const World& world) {
    tree_ranks_.resize(world.id_limit());
    std::uint32_t rank = 0;
    for (NodeId node = root_node; node != no_node; node = world.hierarchy().next_in_walk(node, root_node)) {
        tree_ranks_[node] = rank++;
    }
    ranked_revision_ = world.structure_revision();
}

void DrawList::cut_slices(const Lens& lens, double near_depth, double far_depth) {
    // At this ratio of far to near, 24 bits tell apart depths that differ by one part in 65,000.
    constexpr double widest_ratio = 256;
    const double margin = 1e-3 * std::max(far_depth - near_depth, std::abs(far_depth)) + 1e-12;
    near_depth = std::max(lens.orthographic ? near_depth - margin : near_depth * 0.99, lens.near_plane);
    far_depth = std::min({far_depth + margin, lens.far_plane, 1e18});
    if (!(near_depth < far_depth)) {
        near_depth = lens.near_plane;
        far_depth = std::min(near_depth + std::abs(near_depth) + 1, lens.far_plane);
    }
    const int count =
        lens.orthographic ? 1 : static_cast<int>(std::log(far_depth / near_depth) / std::log(widest_ratio)) + 1;
    const double ratio = count == 1 ? 1 : std::pow(far_depth / near_depth, 1.0 / count);
    slices_.clear();
    for (int left = count; left > 0; --left) {
        const double cut = left == 1 ? near_depth : far_depth / ratio;
        // Neighbors overlap by more than clipping can round, so that no crack shows between them.
        slices_.push_back({cut, left == count ? far_depth : far_depth * 1.0001, 0, 0, 0});
        far_depth = cut;
    }
}

void DrawList::fill_slice(const World& world, DepthSlice& slice) {
    slice.first_batch = slice.first_transparent_batch = static_cast<std::uint32_t>(batches_.size());
    const bool all = slices_.size() == 1;
    const float margin = world.looks().largest_margin();
    auto count = static_cast<std::uint32_t>(instances_.size());
    instances_.resize(count + order_.size());
    std::uint64_t current = 0;  // No batch has this key, which is that of no_mesh.
    float near_depth = unbounded;
    const auto end_batch = [&] {
        if (current != 0) batches_.back().near_depth = std::exchange(near_depth, unbounded) - margin;
    };
    for (const SortEntry& entry : order_) {
        const Item& item = items_[entry.item];
        if (!all && (item.far_depth + margin < slice.near_depth || item.near_depth - margin > slice.far_depth))
            continue;
        if (item.batch != current) {
            end_batch();
            current = item.batch;
            const auto key = std::bit_cast<BatchKey>(current);
            const auto has = [&](std::uint32_t flag) { return (key.style_and_flags & flag) != 0; };
            const MeshId mesh = key.mesh_and_level >> 4U;
            const std::uint32_t level = key.mesh_and_level & 15U;
            batches_.push_back({mesh, level, &details_.mesh(mesh, world.looks().mesh(mesh), level),
                                key.style_and_flags >> BatchKey::flag_bits, has(BatchKey::mirrored),
                                has(BatchKey::skinned), has(BatchKey::morphed), has(BatchKey::unshadowed), count, 0,
                                unbounded});
            if (!has(BatchKey::blends)) ++slice.first_transparent_batch;
        }
        near_depth = std::min(near_depth, item.near_depth);
        instances_[count++] = unsorted_[entry.item];
    }
    end_batch();
    instances_.resize(count);
    slice.end_batch = static_cast<std::uint32_t>(batches_.size());
    for (std::uint32_t at = slice.end_batch; at-- > slice.first_batch; count = batches_[at].first_instance) {
        batches_[at].instance_count = count - batches_[at].first_instance;
    }
}

void DrawList::build(World& world, Scenery& scenery, const Lens& lens, std::span<const BoundingSphere> bounds,
                     const DrawListOptions& options) {
    set_posed_aside(world);
    poses_.build(world, lens, options.error_per_meter, options.pose_capacity, posed_);
    restyled_.clear();
    if (scenery.restyles()) {
        for (const std::span<const NodeId> nodes : visible()) {
            for (const NodeId node : nodes)
                restyled_.push_back(scenery.restyled(world, node, world.drawable(node).material));
        }
        for (const std::uint32_t at : choice_.loose)
            restyled_.push_back(scenery.restyled(world, scenery.loose()[at].copy->node, scenery.loose()[at].material));
    }
    const Gatherer gatherer(*this, world.looks(), lens, options.error_per_meter);
    details_.prepare(world.looks(), options.repeatable);

    // The first round finds out what the frame needs. If that is new, a second round uses it.
    for (bool first_round = true, again = true; again; first_round = false) {
        Summary summary = gather(world, gatherer, scenery.loose(), options.number_by_node);
        again = summary.wants_tree_order && ranked_revision_ != world.structure_revision();
        if (again) rank_in_tree_order(world);
        for (const BoundingSphere& sphere : bounds) {
            const double depth = lens.project(sphere.center).z;
            summary.add({static_cast<float>(depth - sphere.radius), static_cast<float>(depth + sphere.radius)});
        }
        radix_sort(order_, sort_scratch_);
        const float margin = world.looks().largest_margin();
        if (options.whole_range) {
            slices_.clear();
            slices_.push_back({lens.near_plane, lens.far_plane, 0, 0, 0});
        } else {
            cut_slices(lens, summary.near_depth - margin, summary.far_depth + margin);
        }
        instances_.clear();
        batches_.clear();
        for (DepthSlice& slice : slices_) fill_slice(world, slice);

        if (!first_round || options.error_per_meter == 0) continue;
        for (const Batch& batch : batches_) {
            if (world.looks().style_entry(batch.style).has_shader) continue;
            again |= details_.count(batch.mesh_id, world.looks().mesh(batch.mesh_id), batch.instance_count,
                                    options.repeatable);
        }
    }
}

}  // namespace dio
