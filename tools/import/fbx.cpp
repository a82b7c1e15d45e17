// Assimp splits an FBX node that has pivots into a chain of up to 17, and leaves axes and units as they are.
#include <algorithm>
#include <map>

#include "answer.h"
#include "assimp_file.h"
#include "formats.h"

namespace dio::importer {
namespace {

/// Such as "PreRotation"; empty for a node of the file's own.
std::string_view link_role(const Node& node) {
    constexpr std::string_view mark = "_$AssimpFbx$_";
    const std::size_t at = node.name.rfind(mark);
    return at == std::string::npos ? "" : std::string_view(node.name).substr(at + mark.size());
}

Quat rotation_key(const Track& track, std::size_t key) {
    const float* xyzw = &track.values[4 * key];
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

void apply_track(const Track& track, float time, Transform& pose) {
    const auto later = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const std::size_t from = later == 0 ? 0 : later - 1;
    const std::size_t to = std::min(later, track.times.size() - 1);
    const float share = unit((time - track.times[from]) / (track.times[to] - track.times[from]));
    if (track.kind == TrackKind::rotation) {
        pose.rotation = slerp(rotation_key(track, from), rotation_key(track, to), share);
        return;
    }
    const auto key = [&](std::size_t at) { return read_value<Vec3>(bytes_of(std::span(track.values)), 12 * at); };
    if (track.kind == TrackKind::position) pose.position = lerp(key(from), key(to), share);
    if (track.kind == TrackKind::scale) pose.scale = lerp(key(from), key(to), share);
}

struct Chain {
    std::vector<std::uint32_t> links;  ///< From the top; they place the node.
    Affine geometry;                   ///< Moves its meshes only.
    Quat post_rotation = no_rotation;
    bool has_pivot = false;
};

Chain chain_above(const Answer& answer, std::uint32_t node) {
    Chain chain;
    for (std::uint32_t at = answer.nodes[node].parent; at != no_index; at = answer.nodes[at].parent) {
        const std::string_view role = link_role(answer.nodes[at]);
        const bool geometric = role.starts_with("Geometric");
        if (role.empty() || (geometric && role.ends_with("Inverse"))) break;
        if (geometric) chain.geometry = to_affine(answer.nodes[at].transform) * chain.geometry;
        if (!geometric) chain.links.insert(chain.links.begin(), at);
        if (role == "PostRotation") chain.post_rotation = answer.nodes[at].transform.rotation;
        chain.has_pivot = chain.has_pivot || role == "RotationPivot";
    }
    return chain;
}

/// Where in a clip the tracks of each node are.
using TrackPlaces = std::map<std::uint32_t, std::vector<std::size_t>>;

Affine chain_pose(const Answer& answer, const Chain& chain, const Clip& clip, TrackPlaces& places, float time) {
    Affine pose;
    for (const std::uint32_t link : chain.links) {
        Transform transform = answer.nodes[link].transform;
        for (const std::size_t track : places[link]) apply_track(clip.tracks[track], time, transform);
        pose = pose * to_affine(transform);
    }
    return pose;
}

void join_tracks(const Answer& answer, const Chain& chain, std::uint32_t node, Clip& clip, TrackPlaces& places) {
    // The node's own track holds the whole chain already, but with the post-rotation the wrong way round.
    for (const std::size_t place : places[node]) {
        Track& track = clip.tracks[place];
        if (track.kind != TrackKind::rotation) continue;
        Track mended{node, TrackKind::rotation};
        for (std::size_t key = 0; key < track.times.size(); ++key)
            mended.add(track.times[key], rotation_key(track, key) * chain.post_rotation * chain.post_rotation);
        track = std::move(mended);
    }
    std::vector<float> times;
    for (const std::uint32_t link : chain.links) {
        for (const std::size_t track : places[link])
            times.insert(times.end(), clip.tracks[track].times.begin(), clip.tracks[track].times.end());
    }
    if (times.empty()) return;
    arrange_times(times, chain.has_pivot);
    std::vector<Affine> poses(times.size());
    std::ranges::transform(times, poses.begin(),
                           [&](float time) { return chain_pose(answer, chain, clip, places, time); });
    add_tracks(clip, node, times, poses);
}

void move_geometry(Answer& answer, std::uint32_t node, const Affine& geometry) {
    if (geometry == Affine{} || answer.nodes[node].parts.empty()) return;
    const auto child = static_cast<std::uint32_t>(answer.nodes.size());
    std::vector<std::uint32_t> parts = std::exchange(answer.nodes[node].parts, {});
    for (const std::uint32_t part : parts) {
        Skin& skin = answer.parts.at(part).skin;
        for (std::size_t at = 0; at < skin.joints.size(); ++at) {
            if (skin.joints[at] != no_index) skin.inverse_binds[at] = skin.inverse_binds[at] * geometry;
        }
    }
    answer.nodes.push_back({"", node, decompose(geometry), std::move(parts)});
    for (Clip& clip : answer.clips) {
        for (Track& track : clip.tracks) {
            if (track.node == node && track.kind == TrackKind::weights) track.node = child;
        }
    }
}

/// Bones keep the names and the parents that the artist gave them, so that clips play on other files' skeletons.
void join_chains(Answer& answer) {
    std::vector<TrackPlaces> places(answer.clips.size());
    for (std::size_t clip = 0; clip < places.size(); ++clip) {
        const std::vector<Track>& tracks = answer.clips[clip].tracks;
        for (std::size_t at = 0; at < tracks.size(); ++at) places[clip][tracks[at].node].push_back(at);
    }
    for (std::uint32_t node = 0, count = answer.nodes.size(); node < count; ++node) {
        if (!link_role(answer.nodes[node]).empty()) continue;
        const Chain chain = chain_above(answer, node);
        move_geometry(answer, node, chain.geometry);
        if (chain.links.empty()) continue;
        TrackPlaces none;
        answer.nodes[node].transform = decompose(chain_pose(answer, chain, {}, none, 0));
        for (std::size_t clip = 0; clip < places.size(); ++clip)
            join_tracks(answer, chain, node, answer.clips[clip], places[clip]);
    }
    std::vector<bool> links;
    links.reserve(answer.nodes.size());
    for (const Node& node : answer.nodes) links.push_back(!link_role(node).empty());
    remove_nodes(answer, links);
}

Mat3 stated_axes(const aiMetadata& settings) {
    Mat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        axes[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    return determinant(axes) == 0 ? Mat3(1) : axes;
}

}  // namespace

Answer read_fbx(const std::string& name, std::string bytes) {
    const aiScene& scene = read_scene(name, std::move(bytes));
    Answer answer = convert(scene);
    join_chains(answer);
    float centimeters = 1;
    scene.mMetaData->Get("UnitScaleFactor", centimeters);
    set_space(answer, stated_axes(*scene.mMetaData), centimeters / 100.0);
    return answer;
}

}  // namespace dio::importer
