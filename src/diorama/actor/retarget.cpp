#include "diorama/actor/retarget.h"

#include <algorithm>
#include <glm/gtx/quaternion.hpp>
#include <map>
#include <set>

#include "diorama/actor/clip_tools.h"
#include "diorama/asset/sampling.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

std::string bare_name(std::string_view name) { return lower_case(name.substr(name.find_last_of(":|") + 1)); }

bool holds_still(const Track& track) {
    const Vec3 first = vector_at(track, {track.times.front()});
    return std::ranges::all_of(
        track.times, [&](float time) { return nearly_equal(vector_at(track, {time}), first, 1e-4 * length(first)); });
}

class Retargeter {
public:
    Retargeter(const ModelData& source, const ModelData& target, std::span<const BoneMatch> matches)
        : source_(source), target_(target), from_(source), to_(target), partners_(source.nodes.size(), no_index) {
        std::map<std::string, std::uint32_t> bare;
        for (std::uint32_t node = 0; node < target.nodes.size(); ++node)
            bare.emplace(bare_name(target.nodes[node].name), node);
        for (std::uint32_t node = 0; node < source.nodes.size(); ++node) {
            const std::string& name = source.nodes[node].name;
            const auto similar = bare.find(bare_name(name));
            if (name.empty() || similar == bare.end()) continue;
            partners_[node] = to_.find(name) != no_index ? to_.find(name) : similar->second;
        }
        for (const auto& [from, to] : matches) {
            std::ranges::replace(partners_, to_.bone(to), no_index);
            partners_[from_.bone(from)] = to_.bone(to);
        }
        compare_bones();
    }

    Retargeted run() const {
        Retargeted result;
        std::set<std::uint32_t> unmatched;
        bool any = false;
        for (const Clip& clip : source_.clips) {
            Clip& made = result.clips.emplace_back(Clip{clip.name, clip.seconds, clip.frames, clip.wraps});
            for (Track track : clip.tracks) {
                if (partners_[track.node] == no_index) {
                    unmatched.insert(track.node);
                    continue;
                }
                any = true;
                if (track.kind == TrackKind::position && !is_root(track.node) && holds_still(track)) continue;
                if (track.kind == TrackKind::position) move_positions(track);
                if (track.kind == TrackKind::rotation && !same_axes_) move_rotations(track);
                if (track.kind == TrackKind::scale && has_rest_) move_scales(track);
                track.node = partners_[track.node];
                made.tracks.push_back(std::move(track));
            }
            or_throw(validate(made));
        }
        for (const std::uint32_t node : unmatched) result.unmatched_bones.push_back(source_.nodes[node].name);
        if (!any) fail("the actor has none of the bones that its clips move: {}", listed_names(result.unmatched_bones));
        return result;
    }

private:
    /// The nearest node above one of the source that has a partner.
    [[nodiscard]] std::uint32_t paired_parent(std::uint32_t node) const {
        do {
            node = source_.nodes[node].parent;
        } while (node != no_index && partners_[node] == no_index);
        return node;
    }
    [[nodiscard]] bool is_root(std::uint32_t node) const { return paired_parent(node) == no_index; }

    /// Finds out whether the skeletons have their bones' axes alike, how their sizes compare, and how their rests
    /// differ.
    void compare_bones() {
        std::vector<std::pair<double, double>> ratios;  // In the models' spaces, and in the parents'.
        std::vector<std::pair<Vec3, Vec3>> headings(source_.nodes.size(), {Vec3(0), Vec3(0)});
        std::size_t parallel = 0;
        std::size_t equal = 0;
        for (std::uint32_t node = 0; node < source_.nodes.size(); ++node) {
            if (partners_[node] == no_index || is_root(node)) continue;
            const std::uint32_t parent = paired_parent(node);
            const DVec3 theirs = from_.placement(node).origin - from_.placement(parent).origin;
            const DVec3 ours = to_.placement(partners_[node]).origin - to_.placement(partners_[parent]).origin;
            const DVec3& their_local = source_.nodes[node].transform.position;
            const DVec3& our_local = target_.nodes[partners_[node]].transform.position;
            if (length(theirs) * length(ours) * length(their_local) * length(our_local) == 0) continue;
            ratios.emplace_back(length(ours) / length(theirs), length(our_local) / length(their_local));
            parallel += angle_between(their_local, our_local) < 5 ? 1 : 0;
            equal += distance(their_local, our_local) < 0.01 * length(our_local) ? 1 : 0;
            headings[parent].first += normalize(ours);
            headings[parent].second += normalize(theirs);
        }
        if (!ratios.empty()) {
            std::ranges::sort(ratios);
            std::tie(size_, local_size_) = ratios[ratios.size() / 2];
        }
        // A file of clips alone has some frame for its rest pose, in which a few bones may be out of place.
        has_rest_ = std::ranges::any_of(source_.nodes, [](const ModelNode& node) { return node.mesh != nullptr; });
        same_axes_ = has_rest_ ? equal == ratios.size() && equal > 0 : 5 * parallel >= 4 * ratios.size();

        // Each of our bones is turned to point as theirs does at rest, as from an A to a T.
        alignments_.resize(source_.nodes.size(), no_rotation);
        for (std::uint32_t node = 0; node < source_.nodes.size(); ++node) {
            const auto& [ours, theirs] = headings[node];
            if (length(ours) > 0.9F && length(theirs) > 0.9F && !is_root(node)) {
                alignments_[node] = glm::rotation(normalize(ours), normalize(theirs));
            } else if (!is_root(node)) {
                alignments_[node] = alignments_[paired_parent(node)];
            }
        }
    }

    /// So that each of our bones turns in the model's space as theirs does.
    void move_rotations(Track& track) const {
        const std::uint32_t node = track.node;
        const std::uint32_t partner = partners_[node];
        const Quat their_frame = rotation_of(from_.frame(node).basis);
        const Quat our_frame = rotation_of(to_.frame(partner).basis);
        const Quat above = is_root(node) ? no_rotation : alignments_[paired_parent(node)];
        const Quat before = conjugate(above * our_frame) * their_frame;
        const Quat after = conjugate(their_frame * source_.nodes[node].transform.rotation) * alignments_[node] *
                           our_frame * target_.nodes[partner].transform.rotation;
        for_each_value(track, [&](std::span<float> value, float /*time*/, bool /*is_slope*/) {
            const Quat made = before * Quat(value[3], value[0], value[1], value[2]) * after;
            std::ranges::copy(std::array{made.x, made.y, made.z, made.w}, value.begin());
        });
    }

    void move_positions(Track& track) const {
        const std::uint32_t partner = partners_[track.node];
        const Mat3 map =
            same_axes_ ? Mat3(static_cast<float>(local_size_))
                       : inverse(to_.frame(partner).basis) * from_.frame(track.node).basis * static_cast<float>(size_);
        const bool relative = has_rest_ || (!same_axes_ && !is_root(track.node));
        const Vec3 their_rest = relative ? source_.nodes[track.node].transform.position : DVec3(0);
        const Vec3 our_rest = relative ? target_.nodes[partner].transform.position : DVec3(0);
        for_each_value(track, [&](std::span<float> value, float /*time*/, bool is_slope) {
            const Vec3 given(value[0], value[1], value[2]);
            const Vec3 made = is_slope ? map * given : our_rest + map * (given - their_rest);
            std::ranges::copy(std::array{made.x, made.y, made.z}, value.begin());
        });
    }

    void move_scales(Track& track) const {
        const Vec3 factor =
            target_.nodes[partners_[track.node]].transform.scale / source_.nodes[track.node].transform.scale;
        for_each_value(track, [&](std::span<float> value, float /*time*/, bool /*is_slope*/) {
            for (int axis = 0; axis < 3 && is_finite(factor); ++axis) value[axis] *= factor[axis];
        });
    }

    const ModelData& source_;
    const ModelData& target_;
    Skeleton from_;
    Skeleton to_;
    std::vector<std::uint32_t> partners_;  ///< These two are by the source's nodes.
    std::vector<Quat> alignments_;
    double size_ = 1;
    double local_size_ = 1;
    bool has_rest_ = false;
    bool same_axes_ = false;
};

}  // namespace

Retargeted retarget(const ModelData& source, const ModelData& target, std::span<const BoneMatch> matches) {
    return Retargeter(source, target, matches).run();
}

}  // namespace dio
