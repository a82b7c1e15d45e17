#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diorama/asset/folders.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/material_losses.h"
#include "diorama/formats/posing.h"
#include "diorama/formats/smd.h"

namespace dio {
namespace smd {
namespace {

const Affine to_z_up{Mat3(1, 0, 0, 0, 0, 1, 0, -1, 0)};

bool has_triangles(const ModelNode& node) { return node.mesh && node.mesh->data().triangle_count() > 0; }

/// The angles about X, then Y, then Z. Each is found from the one before, so they hold where Y's is a right angle.
DVec3 angles_of(const glm::dmat3& turn) {
    const double z = std::atan2(turn[0].y, turn[0].x);
    const auto turned_back = [&](const DVec3& axis) {
        return DVec3(axis.x * std::cos(z) + axis.y * std::sin(z), axis.y * std::cos(z) - axis.x * std::sin(z), axis.z);
    };
    return {std::atan2(-turned_back(turn[2]).y, turned_back(turn[1]).y), std::atan2(-turn[0].z, turned_back(turn[0]).x),
            z};
}

/// The nodes that skins and clips move, as bones without scale.
class Skeleton {
public:
    explicit Skeleton(const ModelData& model) : nearest_(model.nodes.size(), -1) {
        std::set<std::uint32_t> moved;
        for (const Skin& skin : model.skins) moved.insert(skin.joints.begin(), skin.joints.end());
        for (const Clip& clip : model.clips) {
            for (const Track& track : clip.tracks) {
                if (track.kind <= TrackKind::scale) moved.insert(track.node);
            }
        }
        bool loose = moved.empty();
        for (std::uint32_t at = 0; at < model.nodes.size(); ++at) {
            const ModelNode& node = model.nodes[at];
            nearest_[at] = node.parent == no_index ? -1 : nearest_[node.parent];
            if (moved.contains(at)) {
                bones_.push_back({node.name, at, nearest_[at]});
                nearest_[at] = std::ssize(bones_) - 1;
            }
            loose = loose || (nearest_[at] < 0 && has_triangles(node) && skin_of(model, node) == nullptr);
        }
        if (loose) bones_.push_back({"root", no_index, -1});
    }

    [[nodiscard]] std::int64_t bone_of(std::uint32_t node) const {
        return nearest_[node] < 0 ? std::ssize(bones_) - 1 : nearest_[node];
    }
    [[nodiscard]] std::size_t size() const { return bones_.size(); }

    /// Up to the first frame.
    [[nodiscard]] std::string opening() const {
        std::string text = "version 1\nnodes\n";
        std::set<std::string> taken;
        for (std::size_t at = 0; at < bones_.size(); ++at) {
            std::string name = bones_[at].name.empty() ? fmt::format("bone{}", at) : on_one_line(bones_[at].name);
            std::ranges::replace(name, '"', '\'');
            // Clips find their bones by name.
            while (!taken.insert(lower_case(name)).second) name += fmt::format("_{}", at);
            text += fmt::format("{} \"{}\" {}\n", at, name, bones_[at].parent);
        }
        return text + "end\nskeleton\n";
    }

    void append_frame(std::string& text, std::size_t frame, std::span<const Affine> placements) const {
        text += fmt::format("time {}\n", frame);
        std::vector<Affine> rigid;
        for (const Bone& bone : bones_) {
            const Transform placed = bone.node == no_index ? Transform() : decompose(to_z_up * placements[bone.node]);
            rigid.push_back(to_affine(placed.position, placed.rotation, Vec3(1)));
            const Affine local = bone.parent < 0
                                     ? rigid.back()
                                     : relative_to(rigid[static_cast<std::size_t>(bone.parent)], rigid.back());
            text += std::to_string(rigid.size() - 1);
            append_position(text, local.origin, false);
            append_position(text, angles_of(local.basis), false);
            text += '\n';
        }
    }

private:
    struct Bone {
        std::string name;
        std::uint32_t node;
        std::int64_t parent;
    };

    std::vector<Bone> bones_;
    std::vector<std::int64_t> nearest_;  ///< For each node, its own bone or the first above it; else -1.
};

Material kept_material(const Material& material) {
    return {.color = material.color,
            .texture = material.texture,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .name = material.name};
}

/// A material is only an image here, so its color is painted into that.
OutputFile image_of(const Material& material, const std::filesystem::path& folder) {
    SharedImage image = material.texture.image;
    if (!material.texture.usable() || material.color != colors::white) {
        Image tinted = material.texture.usable() ? image->decoded()->image : Image({8, 8}, {255, 255, 255});
        const Vec4 tint = to_linear(material.color);
        for (Rgba8& pixel : tinted.pixels()) pixel = to_rgba8(from_linear(tint * to_linear(to_color(pixel))));
        image = share(std::move(tinted));
    }
    EncodedImage encoded = encode_image(*image);
    const std::string name =
        fmt::format("texture-{:016x}{}", std::hash<std::string>{}(encoded.bytes), encoded.extension);
    return {folder / name, std::move(encoded.bytes)};
}

void append_triangles(std::string& text, const ModelData& model, std::uint32_t node, const Mesh& mesh,
                      const Skeleton& skeleton, const std::string& image) {
    const Skin* skin = skin_of(model, model.nodes[node]);
    const Mat3 placement = model.material_of(model.nodes[node]).texture.uv_matrix();
    for (std::size_t corner = 0; corner < 3 * mesh.triangle_count(); ++corner) {
        if (corner % 3 == 0) text += image + '\n';
        const std::uint32_t vertex = mesh.vertex(corner);
        const auto [a, b, c] = mesh.triangle(corner / 3);
        const Influences influences =
            skin != nullptr ? model.nodes[node].mesh->data().influences[vertex] : Influences();
        const auto bone = [&](std::size_t at) {
            return skeleton.bone_of(skin != nullptr ? skin->joints[influences.joints[at]] : node);
        };
        text += std::to_string(bone(0));
        append_position(text, mesh.positions[vertex], false);
        append_position(
            text, mesh.normals.empty() ? normalize_or(cross(b - a, c - a), {0, 0, 1}) : mesh.normals[vertex], false);
        const Vec3 uv = placement * Vec3(mesh.uvs.empty() ? Vec2(0) : mesh.uvs[vertex], 1);
        text += fmt::format(" {} {}", uv.x, 1 - uv.y);
        if (const std::size_t links = influences.count(); links > 1) {
            text += fmt::format(" {}", links);
            for (std::size_t at = 0; at < links; ++at) text += fmt::format(" {} {}", bone(at), influences.weights[at]);
        }
        text += '\n';
    }
}

/// `bare` has no meshes, which would be deformed in vain.
std::string frames_of(const ModelData& bare, const Clip& clip, const Skeleton& skeleton) {
    const auto steps = static_cast<std::size_t>(std::round(clip.seconds * 30));
    if (static_cast<double>(steps) * static_cast<double>(skeleton.size() + 1) > most_unpacked_values)
        fail("clip {} needs more than {} keys", in_quotes(clip.name), most_unpacked_values);
    std::string text = skeleton.opening();
    for (std::size_t step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / std::max(static_cast<double>(steps), 1.0);
        skeleton.append_frame(text, step, posed(bare, &clip, clip.seconds * share).placements());
    }
    return text + "end\n";
}

std::string clip_file_name(const std::filesystem::path& path, std::string name, std::set<std::string>& taken) {
    std::ranges::replace_if(
        name,
        [](char letter) {
            return static_cast<unsigned char>(letter) <= ' ' ||
                   std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
        },
        '_');
    name = path.stem().string() + "_" + name.substr(0, 100);
    if (!taken.insert(lower_case(name)).second) name += fmt::format("_{}", taken.size());
    taken.insert(lower_case(name));
    return name + ".smd";
}

void warn_of_what_is_lost(const ModelData& model, const std::filesystem::path& path) {
    warn_of_losses(model, kept_material, path);
    std::set<std::string_view> lost;
    for (const ModelNode& node : model.nodes) {
        if (!node.mesh) continue;
        if (node.mesh->data().topology != Topology::triangles) lost.insert("lines and points");
        if (!node.mesh->data().targets.empty()) lost.insert("morph targets");
        if (!node.mesh->data().colors.empty()) lost.insert("vertex colors");
    }
    for (const Clip& clip : model.clips) {
        if (std::ranges::any_of(clip.tracks, [](const Track& track) {
                return track.kind == TrackKind::scale && track.times.size() > 1;
            }))
            lost.insert("changes of scale");
    }
    if (!lost.empty()) warn("{}: SMD cannot hold these: {}", on_one_line(path.string()), fmt::join(lost, ", "));
}

}  // namespace
}  // namespace smd

std::vector<OutputFile> write_smd(const ModelData& model, const std::filesystem::path& path) {
    const bool has_mesh = std::ranges::any_of(model.nodes, smd::has_triangles);
    if (!has_mesh && model.clips.empty()) fail("there is no triangle or clip to save, and SMD holds nothing else");
    smd::warn_of_what_is_lost(model, path);
    const smd::Skeleton skeleton(model);
    ModelData bare = model;
    for (ModelNode& node : bare.nodes) node.mesh = {};
    if (!has_mesh && model.clips.size() == 1) return only(path, smd::frames_of(bare, model.clips[0], skeleton));

    std::vector<OutputFile> files;
    std::set<std::string> taken;
    for (const Clip& clip : model.clips) {
        if (std::ranges::none_of(clip.tracks, [](const Track& track) { return track.kind <= TrackKind::scale; }))
            continue;
        std::string frames = smd::frames_of(bare, clip, skeleton);
        const std::filesystem::path file = path.parent_path() / smd::clip_file_name(path, clip.name, taken);
        // Only what an earlier save of this skeleton under this name has left is replaced.
        if (is_file(file) && !(is_file(path) && read_file(file).value_or("").starts_with(skeleton.opening())))
            fail("{} is in the way of a clip; choose another name", in_quotes(file.filename().string()));
        files.push_back({file, std::move(frames)});
    }
    const std::vector<Affine> placements = model.placements();
    const LocalPose pose = rest_pose(model);
    std::string text = skeleton.opening();
    skeleton.append_frame(text, 0, placements);
    text += "end\ntriangles\n";
    std::map<std::uint32_t, std::string> images;
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        if (!smd::has_triangles(model.nodes[node])) continue;
        std::string& image = images[model.nodes[node].material];
        if (image.empty()) {
            OutputFile file = smd::image_of(model.material_of(model.nodes[node]), path.parent_path());
            image = file.path.filename().string();
            if (taken.insert(image).second) files.push_back(std::move(file));
        }
        const auto [shared, placement] = posed_mesh(model, node, pose, placements);
        Mesh mesh = shared->data();
        transform(mesh, smd::to_z_up * placement);
        smd::append_triangles(text, model, node, mesh, skeleton, image);
    }
    files.push_back({path, text + "end\n"});
    return files;
}

}  // namespace dio
