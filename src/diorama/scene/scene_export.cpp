#include "diorama/scene/scene_export.h"

#include <algorithm>
#include <deque>

#include "diorama/asset/mesh_tools.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/driver.h"
#include "diorama/scene/driving.h"
#include "diorama/scene/figure.h"
#include "diorama/scene/figure_queries.h"
#include "diorama/world/pose.h"

namespace dio {
namespace {

ModelCamera to_model_camera(const Camera& camera) {
    const Lens lens = make_lens(camera, {}, {1280, 720});
    const float half = lens.half_size.y;
    const bool unlimited = camera.far_plane == Camera{}.far_plane || lens.far_plane == infinity;
    return {lens.orthographic, lens.orthographic ? camera.fov : degrees(2 * std::atan(half)), 2 * half,
            camera.near_plane, unlimited && !lens.orthographic ? 0 : camera.far_plane};
}

Material with_adjusted_images(Material material) {
    for_each_texture(material, [](Texture& texture) {
        if (texture.image && texture.image->drawn()) texture = {};
        if (!texture.usable() || texture.adjustments == Adjustments{}) return;
        texture.image = share(adjusted(texture.image->decoded()->image, std::exchange(texture.adjustments, {})));
    });
    return material;
}

/// Model formats know no shear, so that of a copy goes into its vertices.
void place_copy(ModelNode& node, const Affine& affine) {
    node.transform = is_sheared(affine) ? Transform{.position = affine.origin} : decompose(affine);
    if (!is_sheared(affine)) return;
    Mesh mesh = node.mesh->data();
    transform(mesh, {affine.basis});
    node.mesh = std::move(mesh);
}

class Exporter {
public:
    explicit Exporter(SceneData& scene)
        : scene_(scene), world_(scene.world), rides_(find_rides(scene)), places_(world_.id_limit(), no_index) {}

    ModelData run(NodeId first) {
        walk(first);
        // What rides on a rig comes after it. Those whose rig never comes stay where they are.
        while (!waiting_.empty()) {
            const auto ready =
                std::ranges::find_if(waiting_, [&](NodeId id) { return rigs_.contains(rides_.at(id).owner); });
            const auto next = ready == waiting_.end() ? waiting_.begin() : ready;
            const NodeId id = *next;
            waiting_.erase(next);
            walk(id);
        }
        return std::move(model_);
    }

private:
    void walk(NodeId first) {
        for (NodeId id = first; id != no_node;) {
            const bool shown = world_.drawable(id).own.visible || id == first;
            const auto ride = rides_.find(id);
            const bool waits = shown && id != first && ride != rides_.end() && !rigs_.contains(ride->second.owner);
            if (waits) waiting_.push_back(id);
            if (shown && !waits && id != root_node) add(id);
            id = world_.hierarchy().next_in_walk(id, first, shown && !waits);
        }
    }

    void seat_rider(NodeId id, ModelNode& node) const {
        const auto ride = rides_.find(id);
        if (ride == rides_.end() || !rigs_.contains(ride->second.owner)) return;
        const auto [owner, rig_node] = ride->second;
        const Affine seat = world_.placement(owner) * scene_.extras(owner).parts.pose->placements()[rig_node];
        const Transform seated = decompose(relative_to(seat, world_.placement(id)));
        if (!is_finite(seated.position + DVec3(seated.scale))) return;
        node.parent = rigs_.at(owner) + rig_node;
        node.transform = seated;
    }

    void add(NodeId id) {
        const Extras& extras = scene_.extras(id);
        ModelNode node{extras.name, places_[world_.hierarchy().parent(id)], world_.transform(id)};
        seat_rider(id, node);
        places_[id] = node.parent;
        if (const std::uint32_t place = place_in_rig(id); place != no_index) {
            model_.nodes[place].mesh = world_.looks().mesh(world_.drawable(id).mesh).mesh;
            describe_content(id, model_.nodes[place]);
            return;
        }
        node.mesh = scene_.node(id).mesh();
        describe_content(id, node);
        if (const StandIn stand_in = stand_in_of(scene_, id); stand_in.mesh) {
            node.mesh = stand_in.mesh;
            node.material = model_.add(with_adjusted_images(stand_in.material));
        }
        if (node.mesh && scene_.is_copy(id)) place_copy(node, world_.local_affine(id));
        // A model that only holds its parts adds no level, so that converting a file keeps its tree.
        const bool bare = extras.parts.model && !node.mesh && node.name.empty() && node.transform == Transform{};
        if (!bare) places_[id] = model_.add(std::move(node));
        if (!extras.parts.pose) return;
        rigs_[id] = add_rig(*extras.parts.pose, places_[id]);
        add_clips(id);
    }

    /// The exported node that a part of a posed node stands for, unless the program has taken it out of the pose.
    [[nodiscard]] std::uint32_t place_in_rig(NodeId id) const {
        const Extras& extras = scene_.extras(id);
        const auto rig = rigs_.find(extras.owner);
        if (rig == rigs_.end() || places_[id] != places_[extras.owner]) return no_index;
        const bool fixture =
            scene_.content(id).type == &type_of<Light>() || scene_.content(id).type == &type_of<Camera>();
        const bool posed = world_.drawable(id).mesh == no_mesh || world_.drawable(id).posing != no_posing;
        if (!fixture && (!posed || world_.transform(id) != Transform{})) return no_index;
        return rig->second + scene_.extras(extras.owner).parts.pose->rig().bindings()[extras.part].node;
    }

    /// Adds all its nodes as they now stand, but empty, with the skins. Returns the first.
    std::uint32_t add_rig(const Pose& pose, std::uint32_t parent) {
        const ModelData& source = pose.rig().model();
        const auto first = static_cast<std::uint32_t>(model_.nodes.size());
        const auto first_skin = static_cast<std::uint32_t>(model_.skins.size());
        const auto shifted = [](std::uint32_t index, std::uint32_t by) {
            return index == no_index ? index : index + by;
        };
        for (std::size_t at = 0; at < source.nodes.size(); ++at) {
            const ModelNode& own = source.nodes[at];
            ModelNode node{own.name, own.parent == no_index ? parent : first + own.parent, pose.local().transforms[at]};
            node.skin = shifted(own.skin, first_skin);
            node.weights_from = shifted(own.weights_from, first);
            for (const auto& [target, weight] :
                 pose.local().weights.empty() ? std::span<const TargetWeight>() : pose.local().weights[at]) {
                node.weights.resize(std::max<std::size_t>(node.weights.size(), target + 1));
                node.weights[target] = weight;
            }
            model_.add(std::move(node));
        }
        for (const Skin& skin : source.skins) {
            for (std::uint32_t& joint : model_.skins.emplace_back(skin).joints) joint += first;
        }
        return first;
    }

    /// The clips of one name in several rigs become one, which moves them all.
    void add_clips(NodeId id) {
        const Content& content = scene_.content(id);
        std::set<std::string_view> own;
        for (const SharedClip& source : scene_.extras(id).parts.pose->rig().clips()) {
            const auto factor =
                static_cast<float>(content.driver ? content.driver->duration_factor(*content.value, *source) : 1);
            const auto [known, fresh] = clips_.try_emplace(source->name, model_.clips.size());
            const bool repeated = !own.insert(source->name).second;
            Clip& clip = fresh || repeated
                             ? model_.clips.emplace_back(Clip{.name = source->name, .wraps = source->wraps})
                             : model_.clips[known->second];
            clip.seconds = std::max(clip.seconds, source->seconds * factor);
            clip.frames = std::max(clip.frames, source->frames);
            for (const Track& original : source->tracks) {
                Track& track = clip.tracks.emplace_back(original);
                track.node += rigs_.at(id);
                for (float& time : track.times) time *= factor;
                for (std::size_t at = 0; at < track.values.size() && track.interpolation == Interpolation::cubic; ++at)
                    track.values[at] /= at / track.width() % 3 == 1 ? 1 : factor;
            }
        }
    }

    void describe_content(NodeId id, ModelNode& node) {
        const Content& content = scene_.content(id);
        if (node.mesh) {
            const MaterialId material = world_.drawable(id).material;
            if (!materials_.contains(material))
                materials_[material] = model_.add(with_adjusted_images(world_.looks().material(material)));
            node.material = materials_[material];
        } else if (content.type == &type_of<Light>()) {
            node.light = static_cast<std::uint32_t>(model_.lights.size());
            model_.lights.push_back(unbox<Light>(*content.value));
        } else if (content.type == &type_of<Camera>()) {
            node.camera = static_cast<std::uint32_t>(model_.cameras.size());
            model_.cameras.push_back(to_model_camera(unbox<Camera>(*content.value)));
        }
    }

    SceneData& scene_;
    const World& world_;
    std::map<NodeId, Ride> rides_;
    std::deque<NodeId> waiting_;
    std::map<std::string, std::size_t> clips_;
    ModelData model_;
    std::vector<std::uint32_t> places_;  ///< By NodeId: the exported node that holds its children.
    std::map<MaterialId, std::uint32_t> materials_{{default_material, no_index}};
    std::map<NodeId, std::uint32_t> rigs_;  ///< The first exported node of each.
};

}  // namespace

ModelData to_model(Node top) {
    const auto [scene, first] = locate(top);
    return Exporter(scene).run(first);
}

}  // namespace dio
