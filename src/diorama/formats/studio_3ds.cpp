#include "diorama/formats/studio_3ds.h"

#include <algorithm>
#include <set>

#include "diorama/formats/face_mesh.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/studio_3ds_keyframer.h"
#include "diorama/formats/studio_3ds_mesh.h"

namespace dio {
namespace studio {
namespace {

struct MeshObject {
    std::string name;
    StoredMesh stored;
    bool used = false;
    std::vector<ModelSurface> keyed_surfaces{};  ///< Its instances share them.
};

/// A light or a camera.
struct AimedObject {
    std::string name{};
    Vec3 position{0};
    Vec3 target{0};
    float roll = 0;  ///< Degrees.
    std::optional<Light> light{};
    std::optional<ModelCamera> camera{};
};

Transform aimed(const Vec3& position, const Vec3& target, float roll) {
    return {position,
            rotation_toward(normalize_or(position - target, {0, 0, 1}), {0, 0, 1}) * rotation_about({0, 0, -1}, roll)};
}

float within(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

AimedObject read_light(std::string name, BinaryReader body) {
    AimedObject object{.name = std::move(name)};
    object.position = object.target = body.read<Vec3>();
    Light light;
    for_each_chunk(body, [&](Id id, BinaryReader contents) {
        light.color = color_in(id, contents).value_or(light.color);
        if (id == Id::light_multiplier) light.intensity *= within(contents.read<float>(), 0, 1000);
        if (id == Id::light_off) light.intensity = 0;
        if (id != Id::spot) return;
        object.target = contents.read<Vec3>();
        const auto [bright, whole] = contents.read<std::array<float, 2>>();
        light.kind = LightKind::spot;
        light.cone = within(whole / 2, 0.1F, 90);
        light.softness = within(1 - bright / whole, 0, 1);
    });
    // One that gives no light would still switch off the default lights.
    if (light.intensity > 0 && light.color != colors::black) object.light = light;
    return object;
}

AimedObject read_camera(std::string name, BinaryReader body) {
    AimedObject object{.name = std::move(name)};
    object.position = body.read<Vec3>();
    object.target = body.read<Vec3>();
    object.roll = body.read<float>();
    // The angle across a 4:3 picture is 2400 over the lens' millimeters.
    const float across = within(2400 / within(body.read<float>(), 1, 1e5F), 0.1F, 160);
    object.camera = {.fov = degrees(2 * std::atan(0.75F * std::tan(radians(across / 2))))};
    return object;
}

/// Whether it is a light's or a camera's own node, and at the top.
bool is_free_eye(const KeyedNode& node) {
    return node.parent < 0 &&
           (node.kind == Id::camera_node || node.kind == Id::light_node || node.kind == Id::spot_node);
}

float seconds_at(double frame) { return static_cast<float>(frame / frames_a_second); }

class Reader {
public:
    explicit Reader(const Source& source) : source_(source), neighbors_(source, model_), unpacked_(source) {}

    ModelData read() {
        BinaryReader file(source_);
        const auto kind = file.read<Id>();
        if (kind != Id::scene && kind != Id::project && kind != Id::library)
            source_.fail_at(0, "it does not begin as a 3DS file does");
        // Exporters get this size wrong. The chunks within tell whether the file is whole.
        const std::size_t size = file.read<std::uint32_t>() - std::size_t{6};
        for_each_chunk(file.chunk(static_cast<std::int64_t>(size == 0 ? file.left() : std::min(size, file.left()))),
                       [&](Id id, const BinaryReader& contents) {
                           if (id == Id::editor)
                               for_each_chunk(contents,
                                              [&](Id inner, const BinaryReader& body) { read_entry(inner, body); });
                           if (id == Id::keyframer) keyframer_ = read_keyframer(contents);
                           read_entry(id, contents);
                       });
        if (meshes_.empty() && aimed_.empty() && keyframer_.nodes.empty() && model_.materials.empty())
            source_.fail_at(source_.bytes.size(), "the file ends without any object");
        build();
        return std::move(model_);
    }

private:
    void read_entry(Id id, BinaryReader body) {
        if (id == Id::material) {
            const std::uint32_t material = model_.add(read_material(body, neighbors_));
            materials_.emplace(model_.materials[material].name, material);
        }
        if (id != Id::object) return;
        const std::string name = old_name(body.zero_ended_text());
        for_each_chunk(body, [&](Id kind, const BinaryReader& contents) {
            if (kind == Id::light) aimed_.push_back(read_light(name, contents));
            if (kind == Id::camera) aimed_.push_back(read_camera(name, contents));
            if (kind != Id::mesh) return;
            StoredMesh stored = read_stored_mesh(contents);
            namesakes_[name].meshes.push_back(meshes_.size());
            meshes_.push_back({name, std::move(stored)});
        });
    }

    std::uint32_t material_of(const StoredMesh& mesh, std::uint32_t entry) {
        const auto found = entry == no_index ? materials_.end() : materials_.find(mesh.materials[entry]);
        if (found != materials_.end()) return found->second;
        if (plain_ == no_index) plain_ = model_.add(plain_material(false));
        return plain_;
    }

    std::vector<ModelSurface> surfaces_of(const StoredMesh& stored, bool keyed,
                                          std::span<const StoredMesh* const> targets = {}) {
        unpacked_.add(3 * std::ssize(stored.faces), std::ssize(targets) + 1);
        std::vector<ModelSurface> surfaces;
        for (auto& [entry, mesh] : split_by_material(stored, keyed, targets)) {
            const std::uint32_t material = material_of(stored, entry);
            surfaces.push_back({checked_mesh(source_, std::move(mesh)), material});
        }
        return surfaces;
    }

    /// Names are cut to ten letters, so several meshes may share one. Their nodes then come in the same order.
    MeshObject* next_mesh_named(const std::string& name) {
        const auto found = namesakes_.find(name);
        if (found == namesakes_.end()) return nullptr;
        auto& [meshes, taken] = found->second;
        return &meshes_[meshes[std::min(taken++, meshes.size() - 1)]];
    }

    /// The shapes that a node's keys name, and the track that shows them.
    std::vector<const StoredMesh*> add_morph_track(const Curve& curve, const StoredMesh& own, std::uint32_t node) {
        std::vector<const StoredMesh*> targets;
        std::map<std::string, float> numbers;
        Track track{node, TrackKind::frame};
        for (const Curve::Key& key : curve.keys()) {
            const auto found = namesakes_.find(key.object);
            MeshObject* shape = found == namesakes_.end() ? nullptr : &meshes_[found->second.meshes[0]];
            if (shape == nullptr || shape->stored.positions.size() != own.positions.size()) continue;
            const auto [number, added] = numbers.emplace(key.object, static_cast<float>(targets.size()));
            if (added) targets.push_back(&shape->stored);
            shape->used = true;
            track.add(seconds_at(key.frame), std::array{number->second});
        }
        if (!targets.empty()) clip_.tracks.push_back(std::move(track));
        return targets;
    }

    void add_keyed_mesh(const KeyedNode& keyed, std::uint32_t node) {
        MeshObject* object = next_mesh_named(keyed.object);
        if (object == nullptr || keyed.position.keys().empty()) return;
        object->used = true;
        // The pivot moves the mesh, and not the node's children.
        if (keyed.pivot != Vec3(0)) node = model_.add(ModelNode{.parent = node, .transform = {-keyed.pivot}});
        const std::vector<const StoredMesh*> targets = add_morph_track(keyed.morph, object->stored, node);
        if (targets.empty() && object->keyed_surfaces.empty())
            object->keyed_surfaces = surfaces_of(object->stored, true);
        model_.add_surfaces(node,
                            targets.empty() ? object->keyed_surfaces : surfaces_of(object->stored, true, targets));
    }

    void add_tracks(const KeyedNode& keyed, std::uint32_t node) {
        const auto add = [&](TrackKind kind, const Curve& curve, const auto& value_at) {
            if (!curve.moves()) return;
            Track& track = clip_.tracks.emplace_back(Track{node, kind});
            for (const double frame : curve.samples(unpacked_)) track.add(seconds_at(frame), value_at(frame));
        };
        add(TrackKind::position, keyed.position, [&](double frame) { return keyed.position.value_at(frame, Vec3(0)); });
        add(TrackKind::rotation, keyed.rotation, [&](double frame) { return keyed.rotation.turn_at(frame); });
        add(TrackKind::scale, keyed.scale, [&](double frame) { return keyed.scale.value_at(frame, Vec3(1)); });
    }

    /// Whether a camera has the middle or a corner of any mesh before it. One that has not would open on an empty
    /// picture.
    [[nodiscard]] bool sees_anything(const AimedObject& object) const {
        constexpr std::size_t most_tries = 4096;
        const float least = std::cos(radians(object.camera.value_or(ModelCamera()).fov / 2));
        const Vec3 ahead = normalize_or(object.target - object.position, {0, 0, -1});
        const auto in_view = [&](const Vec3& point) {
            return dot(point - object.position, ahead) >= least * distance(point, object.position);
        };
        for (std::size_t tried = 0; tried < most_tries && !meshes_.empty(); ++tried) {
            const std::vector<Vec3>& points = meshes_[tried * meshes_.size() / most_tries].stored.positions;
            if (!points.empty() && in_view(points[tried * 7919 % points.size()])) return true;
        }
        return meshes_.empty();
    }

    /// `eye` and `target` are its nodes in the keyframer, and may have no keys.
    void add_aim_tracks(const AimedObject& object, const KeyedNode& eye, const KeyedNode& target, std::uint32_t node) {
        std::set<double> frames;
        for (const Curve* curve : {&eye.position, &eye.roll, &target.position}) {
            for (const double frame : curve->moves() ? curve->samples(unpacked_) : std::vector<double>())
                frames.insert(frame);
        }
        if (frames.empty() || eye.parent >= 0 || target.parent >= 0) return;
        Track positions{node, TrackKind::position};
        Track rotations{node, TrackKind::rotation};
        for (const double frame : frames) {
            const Vec3 position = eye.position.value_at(frame, object.position);
            const float roll = eye.roll.value_at(frame, Vec3(object.roll)).x;
            positions.add(seconds_at(frame), position);
            rotations.add(seconds_at(frame),
                          aimed(position, target.position.value_at(frame, object.target), roll).rotation);
        }
        clip_.tracks.push_back(std::move(positions));
        clip_.tracks.push_back(std::move(rotations));
    }

    /// `nodes` are those of the keyframer's objects.
    void add_aimed_objects(std::uint32_t top, std::span<const std::uint32_t> nodes) {
        const KeyedNode unkeyed;
        std::map<std::pair<std::string, bool>, const KeyedNode*> keyed;
        for (const KeyedNode& node : keyframer_.nodes) {
            if (node.kind > Id::object_node)
                keyed.emplace(
                    std::pair(node.object, node.kind == Id::camera_target_node || node.kind == Id::spot_target_node),
                    &node);
        }
        const std::vector<Affine> placed = model_.placements();
        for (const AimedObject& object : aimed_) {
            const KeyedNode& eye = *keyed.try_emplace({object.name, false}, &unkeyed).first->second;
            const KeyedNode& target = *keyed.try_emplace({object.name, true}, &unkeyed).first->second;
            ModelNode node{
                .name = object.name, .parent = top, .transform = aimed(object.position, object.target, object.roll)};
            if (const std::uint32_t parent = eye.parent < 0 ? no_index : nodes[static_cast<std::size_t>(eye.parent)];
                parent != no_index && std::isnormal(determinant(placed[parent].basis))) {
                node.parent = parent;
                node.transform = decompose(relative_to(placed[parent], placed[top] * to_affine(node.transform)));
            }
            if (object.light) {
                node.light = static_cast<std::uint32_t>(model_.lights.size());
                model_.lights.push_back(*object.light);
            } else if (object.camera && sees_anything(object)) {
                node.camera = static_cast<std::uint32_t>(model_.cameras.size());
                model_.cameras.push_back(*object.camera);
            }
            // What hangs from it in the keyframer turns with it.
            const std::uint32_t own =
                is_free_eye(eye) ? nodes[static_cast<std::size_t>(&eye - keyframer_.nodes.data())] : no_index;
            if (own != no_index) model_.nodes[own] = node;
            add_aim_tracks(object, eye, target, own != no_index ? own : model_.add(std::move(node)));
        }
    }

    /// Returns the node of each of the keyframer's, or no_index where that is a light's or a camera's and has no
    /// children.
    std::vector<std::uint32_t> add_keyed_objects(std::uint32_t top) {
        const std::vector<KeyedNode>& all = keyframer_.nodes;
        std::set<std::int64_t> parents;
        for (const KeyedNode& node : all) parents.insert(node.parent);
        std::map<std::int64_t, std::int64_t> kept;
        for (std::int64_t at = 0; const KeyedNode& node : all) {
            if (node.kind == Id::object_node || parents.contains(at)) kept.emplace(at, std::ssize(kept));
            ++at;
        }
        std::vector<FileBone> bones;
        for (const auto& [at, place] : kept) {
            const KeyedNode& node = all[static_cast<std::size_t>(at)];
            bones.push_back(
                {node.instance.empty() ? node.object : node.instance,
                 node.parent < 0 ? -1 : kept.at(node.parent),
                 {node.position.value_at(0, Vec3(0)), node.rotation.turn_at(0), node.scale.value_at(0, Vec3(1))}});
        }
        const std::vector<std::uint32_t> added = add_file_bones(source_, bones, top, model_);
        std::vector<std::uint32_t> nodes(all.size(), no_index);
        for (const auto& [at, place] : kept) {
            const KeyedNode& keyed = all[static_cast<std::size_t>(at)];
            const std::uint32_t node = nodes[static_cast<std::size_t>(at)] = added[static_cast<std::size_t>(place)];
            if (!is_free_eye(keyed)) add_tracks(keyed, node);
            if (keyed.kind == Id::object_node) add_keyed_mesh(keyed, node);
        }
        return nodes;
    }

    /// A file without a camera is first seen from the front, which its lights may leave dark.
    void add_fill_light(std::uint32_t top) {
        constexpr float enough = 0.25F;
        if (model_.lights.empty() || !model_.cameras.empty()) return;
        Aabb box;
        for (const MeshObject& object : meshes_) {
            for (const Vec3& position : object.stored.positions) box.add(position);
        }
        if (box.empty()) return;
        const Vec3 front = normalize(Vec3(0.4F, -1, 0.5F));
        float light_on_front = 0;
        for (const AimedObject& object : aimed_) {
            if (!object.light) continue;
            const Light& light = *object.light;
            const Vec3 toward = normalize_or(object.position - Vec3(box.center()), front);
            if (light.kind == LightKind::spot && angle_between(toward, object.position - object.target) > light.cone)
                continue;
            light_on_front += std::max(dot(toward, front), 0.0F) * light.intensity *
                              dot(Vec3(to_linear(light.color)), Vec3(1.0F / 3));
        }
        if (light_on_front >= enough) return;
        model_.lights.push_back({.kind = LightKind::parallel, .intensity = 0.6F, .direction = -front});
        model_.add(ModelNode{
            .name = "fill light", .parent = top, .light = static_cast<std::uint32_t>(model_.lights.size() - 1)});
    }

    void build() {
        const std::uint32_t top = model_.add(ModelNode{.transform = {.rotation = from_z_up}});
        const std::vector<std::uint32_t> nodes = add_keyed_objects(top);
        for (const MeshObject& object : meshes_) {
            if (!object.used)
                model_.add_surfaces(model_.add(ModelNode{.name = object.name, .parent = top}),
                                    surfaces_of(object.stored, false));
        }
        add_aimed_objects(top, nodes);
        add_fill_light(top);
        // They are what lit its lightmaps.
        if (std::ranges::any_of(model_.materials,
                                [](const Material& material) { return material.lightmap.usable(); })) {
            for (Light& light : model_.lights) light.baked = true;
        }
        if (clip_.tracks.empty()) return;
        auto last = static_cast<long>(keyframer_.last_frame);
        for (const Track& track : clip_.tracks)
            last = std::max(last, std::lround(track.times.back() * frames_a_second));
        model_.clips.push_back(
            framed_clip(bare_name(source_.path.string()), static_cast<std::size_t>(last) + 1, frames_a_second, false));
        model_.clips.back().tracks = std::move(clip_.tracks);
    }

    struct Namesakes {
        std::vector<std::size_t> meshes;
        std::size_t taken = 0;
    };

    const Source& source_;
    ModelData model_;
    Neighbors neighbors_;
    UnpackedCount unpacked_;
    std::map<std::string, std::uint32_t> materials_;
    std::uint32_t plain_ = no_index;
    std::vector<MeshObject> meshes_;
    std::map<std::string, Namesakes> namesakes_;
    std::vector<AimedObject> aimed_;
    Keyframer keyframer_;
    Clip clip_;
};

}  // namespace
}  // namespace studio

ModelData read_3ds(const Source& source) { return studio::Reader(source).read(); }

}  // namespace dio
