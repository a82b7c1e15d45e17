#include "diorama/formats/ms3d.h"

#include <algorithm>
#include <set>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"

namespace dio {
namespace ms3d {
namespace {

struct Vertex {
    Vec3 position;
    std::array<std::int8_t, 4> bones{-1, -1, -1, -1};
    std::array<std::uint8_t, 3> weights{};  ///< The fourth is what they leave.
};

struct Face {
    std::array<std::uint16_t, 3> vertices;
    std::array<Vec3, 3> normals;
    Vec3 u, v;
    std::uint8_t smoothing;
};

struct Group {
    std::string name;
    std::vector<std::uint16_t> faces;
    std::int8_t material;
};

struct Finish {
    std::array<char, 32> name;
    Vec4 ambient, diffuse, specular, emissive;
    float shininess, opacity;
};

/// Relative to the joint's rest pose.
struct Key {
    float seconds;
    Vec3 value;
};

struct Keys {
    std::vector<Key> turns;
    std::vector<Key> shifts;
};

class Reader {
public:
    explicit Reader(const Source& source) : source_(source), file_(source), neighbors_(source, model_) {}

    ModelData read() {
        expect_signature(file_, "MS3D000000", "MS3D");
        if (const auto version = file_.read<std::int32_t>(); version != 3 && version != 4)
            source_.fail_at(10, fmt::format("its version is {}, and only 3 and 4 are known", version));
        read_geometry();
        const int materials = count();
        find_stand_in(materials);
        for (int left = materials; left > 0; --left) model_.add(read_material());
        if (file_.left() > 0) read_joints();
        if (!bones_.empty() && file_.left() > 0) {
            if (const Result<> tail = attempt([&] { read_tail(); }); !tail)
                warn("{}; each vertex follows one joint only", tail.error().message);
        }
        build();
        return std::move(model_);
    }

private:
    std::uint16_t count() { return file_.read<std::uint16_t>(); }

    void read_geometry() {
        vertices_.resize(count());
        for (Vertex& vertex : vertices_) {
            file_.take(1);
            vertex.position = file_.read<Vec3>();
            vertex.bones[0] = file_.read<std::int8_t>();
            file_.take(1);
        }
        faces_.resize(count());
        for (Face& face : faces_) {
            file_.take(2);
            for (std::uint16_t& vertex : face.vertices)
                vertex = static_cast<std::uint16_t>(file_.check_index(count(), vertices_.size(), "vertex"));
            face.normals = file_.read<std::array<Vec3, 3>>();
            face.u = file_.read<Vec3>();
            face.v = file_.read<Vec3>();
            face.smoothing = file_.read<std::uint8_t>();
            file_.take(1);
        }
        groups_.resize(count());
        for (Group& group : groups_) {
            file_.take(1);
            group.name = old_name(file_.padded_text(32));
            group.faces = file_.read<std::uint16_t>(count());
            group.material = file_.read<std::int8_t>();
        }
    }

    void find_stand_in(int materials) {
        std::set<std::string> missing;
        BinaryReader list = file_;
        for (int left = materials; left > 0; --left) {
            list.take(sizeof(Finish) + 1);
            for (int image = 0; image < 2; ++image) {
                const std::string name(trimmed(list.padded_text(128)));
                if (!name.empty() && !neighbors_.try_image(name)) missing.insert(name);
            }
        }
        if (missing.size() != 1) return;
        if (const auto spare = Siblings(source_).spare_image(*missing.begin(), model_))
            stand_in_ = neighbors_.image(*spare);
    }

    SharedImage read_image() {
        const std::string_view name = trimmed(file_.padded_text(128));
        if (name.empty()) return nullptr;
        return stand_in_ && !neighbors_.try_image(name) ? stand_in_ : neighbors_.image(name);
    }

    Material read_material() {
        constexpr unsigned sphere_mapped = 0x80;
        const auto finish = file_.read<Finish>();
        const auto mode = file_.read<std::uint8_t>();
        Material material = painted_material(old_name(finish.name), read_image());
        if (!material.texture.usable()) {
            material.color = clamped_color(finish.diffuse);
            material.emissive = clamped_color(finish.emissive);
        }
        // Exporters that know no opacity leave it zero.
        if (finish.opacity > 0 && finish.opacity < 1) material.color.a = finish.opacity;
        material.roughness = roughness_of_highlight(finish.shininess, dot(Vec3(finish.specular), Vec3(1.0F / 3)));
        use_texture_alpha(material);
        use_opacity_texture(material, Texture{read_image()});
        if ((mode & sphere_mapped) != 0) make_chrome(material);
        return material;
    }

    void read_joints() {
        const auto rate = file_.read<float>();
        if (rate >= 0.01F && rate <= 1e4F) rate_ = rate;
        file_.take(4);
        frames_ = file_.read<std::int32_t>();
        std::vector<std::string> parents;
        std::map<std::string, std::int64_t> places;
        for (int left = count(); left > 0; --left) {
            file_.take(1);
            FileBone& bone = bones_.emplace_back(FileBone{old_name(file_.padded_text(32))});
            parents.push_back(old_name(file_.padded_text(32)));
            places.emplace(bone.name, std::ssize(bones_) - 1);
            bone.transform.rotation = Quat(file_.read<Vec3>());
            bone.transform.position = file_.read<Vec3>();
            const auto [turns, shifts] = file_.read<std::array<std::uint16_t, 2>>();
            Keys& keys = keys_.emplace_back();
            keys.turns = file_.read<Key>(turns);
            keys.shifts = file_.read<Key>(shifts);
        }
        for (std::size_t at = 0; at < bones_.size(); ++at) {
            const auto parent = places.find(parents[at]);
            if (!parents[at].empty() && parent != places.end() && std::cmp_not_equal(parent->second, at))
                bones_[at].parent = parent->second;
        }
    }

    void skip_comments() {
        file_.take(4);
        for (int kind = 0; kind < 3; ++kind) {
            for (auto left = file_.read<std::int32_t>(); left > 0; --left) {
                file_.take(4);
                file_.take(file_.read<std::int32_t>());
            }
        }
        if (file_.read<std::int32_t>() == 0) return;
        // The model's own comment has an index before its length in some files, and not in others.
        auto length = file_.read<std::int32_t>();
        if (length == 0 && file_.left() >= 4 && BinaryReader(file_).read<std::int32_t>() > 3)
            length = file_.read<std::int32_t>();
        file_.take(length);
    }

    void read_tail() {
        skip_comments();
        if (file_.left() == 0) return;
        const auto version = file_.read<std::int32_t>();
        if (version < 1 || version > 3)
            file_.fail_here(fmt::format("its extra weights have the unknown version {}", version));
        const std::int64_t unused = std::int64_t{4} * (version - 1);
        BinaryReader list = file_.chunk(std::ssize(vertices_) * (6 + unused));
        for (Vertex& vertex : vertices_) {
            for (std::int8_t& bone : std::span(vertex.bones).subspan(1)) bone = list.read<std::int8_t>();
            vertex.weights = list.read<std::array<std::uint8_t, 3>>();
            list.take(unused);
            // The first version is said to count to 255, but MilkShape itself counts to 100.
            if (vertex.weights[0] + vertex.weights[1] + vertex.weights[2] > 103) full_weight_ = 255;
        }
    }

    /// What no joint holds follows the one after the last, which is the model itself.
    [[nodiscard]] Influences influences_of(const Vertex& vertex) const {
        const auto [first, second, third] = vertex.weights;
        const int sum = first + second + third;
        const std::array<int, 4> weights{sum == 0 ? 1 : first, second, third, sum == 0 ? 0 : full_weight_ - sum};
        Influences influences;
        for (std::size_t at = 0; at < weights.size(); ++at) {
            const auto bone = static_cast<std::uint8_t>(vertex.bones[at]);
            if (bone != 255 && bone < bones_.size()) influences.add(bone, static_cast<float>(weights[at]));
        }
        if (influences.count() == 0) influences.add(bones_.size(), 1);
        return influences;
    }

    [[nodiscard]] Mesh mesh_of(const Group& group) const {
        Mesh mesh;
        std::vector<std::uint32_t> masks;
        for (const std::uint16_t index : group.faces) {
            const Face& face = faces_[file_.check_index(index, faces_.size(), "triangle")];
            masks.push_back(face.smoothing == 0 ? 0 : 1U << (face.smoothing % 32U));
            for (int corner = 0; const std::uint16_t vertex : face.vertices) {
                mesh.positions.push_back(vertices_[vertex].position);
                mesh.uvs.emplace_back(face.u[corner], face.v[corner]);
                if (!bones_.empty()) mesh.influences.push_back(influences_of(vertices_[vertex]));
                ++corner;
            }
            mesh.normals.insert(mesh.normals.end(), face.normals.begin(), face.normals.end());
        }
        if (std::ranges::none_of(mesh.normals, is_direction)) mesh.normals = normals_by_groups(mesh.positions, masks);
        join_equal_corners(mesh);
        return mesh;
    }

    void add_clip(std::span<const std::uint32_t> joints) {
        Clip clip = framed_clip(bare_name(source_.path.string()),
                                static_cast<std::size_t>(std::clamp(frames_, 1, 1'000'000)), rate_, false);
        const auto add = [&](std::uint32_t node, TrackKind kind, const std::vector<Key>& keys, const auto& value_of) {
            Track track{node, kind};
            for (const Key& key : keys) {
                // The timeline starts at frame 1.
                const float seconds = std::max(key.seconds - 1 / rate_, 0.0F);
                if (track.times.empty() || seconds >= track.times.back()) track.add(seconds, value_of(key.value));
            }
            if (!keys.empty()) clip.tracks.push_back(std::move(track));
        };
        for (std::size_t at = 0; at < joints.size(); ++at) {
            const Transform& rest = bones_[at].transform;
            add(joints[at], TrackKind::position, keys_[at].shifts,
                [&](const Vec3& shift) { return Vec3(rest.position) + rest.rotation * shift; });
            add(joints[at], TrackKind::rotation, keys_[at].turns,
                [&](const Vec3& angles) { return rest.rotation * Quat(angles); });
        }
        if (!clip.tracks.empty()) model_.clips.push_back(std::move(clip));
    }

    void build() {
        std::uint32_t top = no_index;
        std::uint32_t skin = no_index;
        if (!bones_.empty()) {
            top = model_.add(ModelNode{});
            std::vector<std::uint32_t> joints = add_file_bones(source_, bones_, top, model_);
            add_clip(joints);
            const auto is_loose = [&](const Vertex& vertex) {
                return influences_of(vertex).joints[0] == bones_.size();
            };
            if (std::ranges::any_of(vertices_, is_loose)) joints.push_back(top);
            if (!faces_.empty()) skin = model_.add_skin(std::move(joints));
        }
        UnpackedCount unpacked(source_);
        const std::size_t materials = model_.materials.size();
        for (const Group& group : groups_) {
            if (group.faces.empty()) continue;
            unpacked.add(std::ssize(group.faces), 3);
            const auto material = static_cast<std::uint8_t>(group.material);
            const SharedMesh mesh = checked_mesh(source_, mesh_of(group));
            model_.add(ModelNode{.name = group.name,
                                 .parent = top,
                                 .mesh = mesh,
                                 .material = material != 255 && material < materials ? material : no_index,
                                 .skin = skin});
        }
    }

    const Source& source_;
    BinaryReader file_;
    ModelData model_;
    Neighbors neighbors_;
    SharedImage stand_in_;  ///< For the one image that is missing.
    std::vector<Vertex> vertices_;
    std::vector<Face> faces_;
    std::vector<Group> groups_;
    std::vector<FileBone> bones_;
    std::vector<Keys> keys_;  ///< Of each bone.
    float rate_ = 24;
    std::int32_t frames_ = 1;
    int full_weight_ = 100;
};

}  // namespace
}  // namespace ms3d

ModelData read_ms3d(const Source& source) { return ms3d::Reader(source).read(); }

}  // namespace dio
