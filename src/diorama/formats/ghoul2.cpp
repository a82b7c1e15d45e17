#include "diorama/formats/ghoul2.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/ghoul2_skeleton.h"

namespace dio {
namespace ghoul2 {
namespace {

constexpr std::uint32_t tag_flag = 1;
constexpr std::uint32_t hidden_flag = 2;

struct MeshHeader {
    std::array<char, 64> name, skeleton;
    std::int32_t unused, bones, levels, levels_at, surfaces, labels_at, end;
};

struct Label {
    std::array<char, 64> name;
    std::uint32_t flags;
    std::array<char, 64> shader;
};

/// Its offsets count from its start.
struct Surface {
    std::int32_t unused, index, file_at, vertices, vertices_at, triangles, triangles_at, bones, bones_at, end;
};

struct Vertex {
    Vec3 normal, position;
    std::uint32_t packed;
    std::array<std::uint8_t, 4> low_bits;  ///< Of the weights.
};

Influences influences_of(const BinaryReader& file, const Vertex& vertex, const std::vector<std::int32_t>& bones,
                         std::size_t joints) {
    Influences influences;
    const unsigned last = vertex.packed >> 30U;
    float rest = 1;
    for (unsigned at = 0; at <= last; ++at) {
        const std::int32_t bone = bones[file.check_index((vertex.packed >> (5 * at)) & 31U, bones.size(), "bone")];
        const float weight =
            static_cast<float>(vertex.low_bits[at] + 256 * ((vertex.packed >> (20 + 2 * at)) & 3U)) / 1023;
        influences.add(file.check_index(bone, joints, "bone"), at == last ? rest : weight);
        rest -= weight;
    }
    return influences;
}

Mesh read_mesh(const BinaryReader& file, std::int64_t start, std::size_t joints, UnpackedCount& unpacked) {
    const auto surface = file.at(start).read<Surface>();
    const auto bones = file.at(start + surface.bones_at).read<std::int32_t>(std::min(surface.bones, 32));
    unpacked.add(surface.vertices);
    unpacked.add(surface.triangles);
    Mesh mesh;
    BinaryReader vertices = file.at(start + surface.vertices_at);
    for (const Vertex& vertex : vertices.read<Vertex>(surface.vertices)) {
        mesh.positions.push_back(vertex.position);
        mesh.normals.push_back(vertex.normal);
        if (joints > 0) mesh.influences.push_back(influences_of(vertices, vertex, bones, joints));
    }
    mesh.uvs = vertices.read<Vec2>(surface.vertices);
    const BinaryReader triangles = file.at(start + surface.triangles_at);
    for (const auto& [a, b, c] : BinaryReader(triangles).read<std::array<std::int32_t, 3>>(surface.triangles)) {
        for (const std::int32_t vertex : {a, c, b})
            mesh.indices.push_back(triangles.check_index(vertex, mesh.positions.size(), "vertex"));
    }
    repair_normals(mesh);
    return mesh;
}

/// A tag is a right triangle, with its origin at the third vertex and X toward the first.
Affine frame_of_tag(const std::vector<Vec3>& corners) {
    const Vec3 x = normalize_or(corners[0] - corners[2], {1, 0, 0});
    const Vec3 z = normalize_or(cross(x, corners[1] - corners[0]), {0, 0, 1});
    return {Mat3(x, cross(z, x), z) * glm::mat3_cast(inverse(from_z_up)), corners[2]};
}

/// The joints of the skeleton that a mesh names; none if it has none that fits.
std::vector<std::uint32_t> add_named_skeleton(const Source& source, const MeshHeader& header, std::uint32_t top,
                                              ModelData& model) {
    const std::string name = old_name(header.skeleton);
    if (name.empty() || name.starts_with('*')) return {};
    Neighbors neighbors(source, model);
    std::optional<std::filesystem::path> path;
    // An unpacked game names it from a root somewhere above.
    for (const char* up : {"", "../../", "../../../", "../../../../"}) {
        if (!path) path = neighbors.try_find(up + name + ".gla");
    }
    if (!path) path = neighbors.find(name + ".gla");
    if (!path) return {};
    std::vector<std::uint32_t> joints = add_skeleton(Source::open(*path), top, model);
    if (std::ssize(joints) == header.bones) return joints;
    warn("{}: it is bound to {} bones, but {} has {}; it will not move", source.name, header.bones, in_quotes(name),
         joints.size());
    model.nodes.resize(top + 1);
    model.clips.clear();
    return {};
}

}  // namespace
}  // namespace ghoul2

ModelData read_gla(const Source& source) {
    ModelData model;
    ghoul2::add_skeleton(source, model.add(ModelNode{.transform = {.rotation = from_z_up}}), model);
    return model;
}

ModelData read_glm(const Source& source) {
    BinaryReader file = ghoul2::open_file(source, "2LGM");
    const auto header = file.read<ghoul2::MeshHeader>();
    const auto labels_at = static_cast<std::int64_t>(file.offset());
    const auto labels = file.read<std::int32_t>(header.surfaces);
    const std::int64_t finest_at = header.levels_at + std::int64_t{4};
    const auto surfaces = file.at(finest_at).read<std::int32_t>(header.surfaces);

    ModelData model;
    const std::uint32_t top = model.add(ModelNode{.transform = {.rotation = from_z_up}});
    const std::vector<std::uint32_t> joints = ghoul2::add_named_skeleton(source, header, top, model);
    const std::vector<Affine> placed = model.placements();
    const std::uint32_t skin = joints.empty() ? no_index : model.add_skin(joints, placed[top]);
    const SkinFile shaders(Siblings(source), source.path.stem().string(), source.variant, model);
    PaintedMaterials materials(source, model);
    UnpackedCount unpacked(source);
    for (std::size_t at = 0; at < surfaces.size(); ++at) {
        auto label = file.at(labels_at + labels[at]).read<ghoul2::Label>();
        const std::string name = old_name(label.name);
        Mesh mesh = ghoul2::read_mesh(file, finest_at + surfaces[at], joints.size(), unpacked);
        if (mesh.indices.empty() || mesh.positions.size() < 3) continue;
        if ((label.flags & ghoul2::tag_flag) != 0) {
            const std::uint32_t bone = joints.empty() ? top : joints[mesh.influences[2].joints[0]];
            const Affine frame = relative_to(placed[bone], placed[top] * ghoul2::frame_of_tag(mesh.positions));
            model.add(ModelNode{.name = name, .parent = bone, .transform = decompose(frame)});
            continue;
        }
        const auto shader = shaders.shader_of(name, shader_name(label.shader));
        if (!shader || (label.flags & ghoul2::hidden_flag) != 0) continue;
        const SharedMesh shared = checked_mesh(source, std::move(mesh));
        const std::uint32_t material = materials.of(*shader == "[nomaterial]" ? "" : *shader);
        model.add(ModelNode{.name = name, .parent = top, .mesh = shared, .material = material, .skin = skin});
    }
    return model;
}

}  // namespace dio
