#include "answer.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace dio::importer {
namespace {

constexpr std::string_view shear_mark = "\1shear";

/// The rotation after which a basis has its columns at right angles, by Jacobi's method.
glm::dmat3 unshearing_turn(const Mat3& basis) {
    glm::dmat3 turn(1);
    for (int step = 0; step < 24; ++step) {
        const glm::dmat3 turned = glm::dmat3(basis) * turn;
        const int a = step % 3;
        const int b = (step + 1) % 3;
        const double across = dot(turned[a], turned[b]);
        const double angle =
            across == 0 ? 0 : std::atan(2 * across / (dot(turned[a], turned[a]) - dot(turned[b], turned[b]))) / 2;
        const DVec3 first = turn[a];
        turn[a] = std::cos(angle) * first + std::sin(angle) * turn[b];
        turn[b] = std::cos(angle) * turn[b] - std::sin(angle) * first;
    }
    return turn;
}

void settle_shears(Answer& answer) {
    std::vector<bool> dropped(answer.nodes.size());
    for (const Clip& clip : answer.clips) {
        for (const Track& track : clip.tracks) {
            Node& node = answer.nodes[track.node];
            const Node& above = answer.nodes.at(node.parent);
            if (track.kind == TrackKind::weights || above.name != shear_mark || dropped[node.parent]) continue;
            node.transform = decompose(to_affine(above.transform) * to_affine(node.transform));
            dropped[node.parent] = true;
        }
    }
    remove_nodes(answer, dropped);
    for (Node& node : answer.nodes) {
        if (node.name == shear_mark) node.name.clear();
    }
}

void weld(Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (mesh.indices.empty()) return;
    std::vector<meshopt_Stream> streams;
    const auto add = [&](const auto& list) {
        if (!list.empty()) streams.push_back({list.data(), sizeof(list[0]), sizeof(list[0])});
    };
    for_each_stream(mesh, [&](std::string_view /*name*/, const auto& list) { add(list); });
    add(mesh.influences);
    // There may be more targets than the library takes streams.
    std::vector<std::size_t> movements(mesh.targets.empty() ? 0 : count);
    for (const MorphTarget& target : mesh.targets) {
        for (std::size_t at = 0; at < target.positions.size(); ++at) {
            const std::string_view offset = bytes_of(std::span(&target.positions[at], 1));
            movements[at] = 31 * movements[at] + std::hash<std::string_view>{}(offset);
        }
    }
    add(movements);

    // The library insists on whole triangles.
    const std::size_t corners = mesh.indices.size();
    mesh.indices.resize((corners + 2) / 3 * 3, mesh.indices[0]);
    std::vector<std::uint32_t> places(count);
    const std::size_t unique = meshopt_generateVertexRemapMulti(places.data(), mesh.indices.data(), mesh.indices.size(),
                                                                count, streams.data(), streams.size());
    mesh.indices.resize(corners);
    for (std::uint32_t& index : mesh.indices) index = places[index];
    for_each_vertex_list(mesh, [&]<class T>(std::string_view /*name*/, std::vector<T>& list) {
        std::vector<T> kept(list.empty() ? 0 : unique);
        for (std::size_t at = 0; at < list.size(); ++at) {
            if (places[at] != no_index) kept[places[at]] = list[at];
        }
        list = std::move(kept);
    });
}

/// Keeps the items that some index leads to, and renumbers the indices.
template <class T>
void keep_used(std::vector<T>& items, const std::vector<std::uint32_t*>& indices) {
    std::vector<std::uint32_t> places(items.size(), no_index);
    std::vector<T> kept;
    for (std::uint32_t* index : indices) {
        if (*index == no_index) continue;
        if (places.at(*index) == no_index) {
            places[*index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(std::move(items[*index]));
        }
        *index = places[*index];
    }
    items = std::move(kept);
}

void shorten(Track& track) {
    const std::size_t width = track.width();
    if (!std::equal(track.values.begin() + static_cast<std::ptrdiff_t>(width), track.values.end(),
                    track.values.begin()))
        return;
    track.times.resize(1);
    track.values.resize(width);
}

}  // namespace

std::uint32_t add_node(Answer& answer, std::string name, std::uint32_t parent, const Affine& placement) {
    Affine own = placement;
    if (is_sheared(placement)) {
        const Mat3 turn(unshearing_turn(placement.basis));
        answer.nodes.push_back({std::string(shear_mark), parent, decompose(placement * Affine{turn})});
        parent = static_cast<std::uint32_t>(answer.nodes.size() - 1);
        own = {transpose(turn)};
    }
    answer.nodes.push_back({std::move(name), parent, decompose(own)});
    return static_cast<std::uint32_t>(answer.nodes.size() - 1);
}

void set_space(Answer& answer, const Mat3& axes, double meters) {
    const auto scale = static_cast<float>(meters);
    if (!std::isnormal(scale) || scale < 0) throw Error("its unit of length is not above zero");
    answer.nodes.at(0).transform = decompose(Affine{axes * scale} * to_affine(answer.nodes.at(0).transform));
    for (Light& light : answer.lights) {
        // Blender's watts are for meters already.
        if (light.attenuation != Vec3(0, 0, 1)) light.attenuation /= Vec3(1, scale, scale * scale);
    }
    for (ModelCamera& camera : answer.cameras) {
        camera.height *= scale;
        camera.near_plane *= scale;
        camera.far_plane *= scale;
    }
}

void remove_nodes(Answer& answer, const std::vector<bool>& removed) {
    std::vector<std::uint32_t> places(answer.nodes.size());
    std::vector<Node> kept;
    for (std::size_t at = 0; at < places.size(); ++at) {
        Node& node = answer.nodes[at];
        if (node.parent != no_index) node.parent = places[node.parent];
        places[at] = removed[at] ? node.parent : static_cast<std::uint32_t>(kept.size());
        if (!removed[at]) kept.push_back(std::move(node));
    }
    answer.nodes = std::move(kept);
    for (Part& part : answer.parts) {
        for (std::uint32_t& joint : part.skin.joints) joint = joint == no_index ? joint : places[joint];
    }
    for (Clip& clip : answer.clips) {
        std::erase_if(clip.tracks, [&](const Track& track) { return removed[track.node]; });
        for (Track& track : clip.tracks) track.node = places[track.node];
    }
}

void add_tracks(Clip& clip, std::uint32_t node, std::span<const float> times, std::span<const Affine> poses) {
    Track positions{node, TrackKind::position};
    Track rotations{node, TrackKind::rotation};
    Track scales{node, TrackKind::scale};
    for (std::size_t at = 0; at < times.size(); ++at) {
        const Transform pose = decompose(poses[at]);
        positions.add(times[at], Vec3(pose.position));
        rotations.add(times[at], pose.rotation);
        scales.add(times[at], pose.scale);
    }
    clip.tracks.insert(clip.tracks.end(), {positions, rotations, scales});
}

void arrange_times(std::vector<float>& times, bool fill) {
    std::erase_if(times, [](float time) { return !std::isfinite(time); });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    if (!fill) return;
    for (std::size_t at = 1, count = times.size(); at < count; ++at) {
        const float gap = times[at] - times[at - 1];
        const int steps = static_cast<int>(std::min(30 * gap + 0.5F, 300.0F));
        for (int step = 1; step < steps; ++step)
            times.push_back(times[at - 1] + gap * static_cast<float>(step) / static_cast<float>(steps));
    }
    arrange_times(times, false);
}

void compact(Answer& answer) {
    settle_shears(answer);
    std::vector<std::uint32_t*> indices;
    for (Node& node : answer.nodes) {
        for (std::uint32_t& part : node.parts) indices.push_back(&part);
    }
    keep_used(answer.parts, indices);
    indices.clear();
    for (Part& part : answer.parts) indices.push_back(&part.material);
    keep_used(answer.surfaces, indices);
    indices.clear();
    for (Surface& surface : answer.surfaces) {
        for (Map& map : surface.maps) indices.push_back(&map.embedded);
    }
    keep_used(answer.images, indices);

    for (Part& part : answer.parts) weld(part.mesh);
    for (Clip& clip : answer.clips) {
        std::erase_if(clip.tracks, [](const Track& track) { return track.times.empty() || track.values.empty(); });
        for (Track& track : clip.tracks) {
            clip.frames = std::max(clip.frames, static_cast<std::uint32_t>(track.times.size()));
            shorten(track);
        }
    }
    std::erase_if(answer.clips, [](const Clip& clip) { return clip.tracks.empty(); });
}

}  // namespace dio::importer
