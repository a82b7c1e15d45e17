#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/md2.h"
#include "diorama/formats/md2_layout.h"

namespace dio {
namespace md2 {
namespace {

Faces read_faces(const BinaryReader& file, const Header& header, VertexPools& pools) {
    const Vec2 size(std::max(header.skin_width, 1), std::max(header.skin_height, 1));
    for (const auto& [x, y] : file.at(header.uvs_at).read<Texel>(header.uvs)) pools.uvs.push_back(Vec2(x, y) / size);
    Faces faces;
    const BinaryReader list = file.at(header.triangles_at);
    for (const Face& face : BinaryReader(list).read<Face>(header.triangles)) {
        for (const std::size_t corner : {0U, 2U, 1U}) {
            faces.corners.push_back(
                list.check_index(face.vertices[corner], static_cast<std::size_t>(header.vertices), "vertex"));
            if (!pools.uvs.empty()) faces.uvs.corners.push_back(face.uvs[corner]);
        }
        faces.sizes.push_back(3);
    }
    faces.normals.by_position = true;
    return faces;
}

/// Its positions and normals are whole, not offsets.
MorphTarget read_frame(BinaryReader bytes, std::int32_t vertices) {
    const auto frame = bytes.read<Frame>();
    if (!is_finite(frame.offset + 255.0F * frame.scale)) bytes.fail_here("a frame's scale or offset is not finite");
    const auto& directions = normal_table();
    MorphTarget shape{old_name(frame.name)};
    for (const auto& [steps, normal] : bytes.read<Vertex>(vertices)) {
        shape.positions.push_back(frame.offset + frame.scale * Vec3(steps[0], steps[1], steps[2]));
        shape.normals.push_back(directions[normal % directions.size()]);
    }
    return shape;
}

std::vector<Vec3> normals_of_faces(const std::vector<Vec3>& positions, const std::vector<std::uint32_t>& corners) {
    std::vector<Vec3> normals(positions.size(), Vec3(0));
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        const Vec3& first = positions[corners[at]];
        const Vec3 normal = cross(positions[corners[at + 1]] - first, positions[corners[at + 2]] - first);
        for (std::size_t corner = at; corner < at + 3; ++corner) normals[corners[corner]] += normal;
    }
    for (Vec3& normal : normals) normal = normalize_or(normal, {0, 0, 1});
    return normals;
}

/// Many exporters leave the normals zero, or in other axes.
bool has_sound_normals(const MorphTarget& shape, const std::vector<std::uint32_t>& corners) {
    const std::vector<Vec3> expected = normals_of_faces(shape.positions, corners);
    double agreement = 0;
    for (const std::uint32_t vertex : corners) agreement += dot(expected[vertex], shape.normals[vertex]);
    return agreement > 0.7 * static_cast<double>(corners.size());
}

void read_frames(const BinaryReader& file, const Header& header, const Faces& faces, VertexPools& pools) {
    BinaryReader list = file.at(header.frames_at);
    bool sound = true;
    for (std::int32_t frame = 0; frame < header.frames; ++frame) {
        MorphTarget& shape = pools.targets.emplace_back(read_frame(list.chunk(header.frame_bytes), header.vertices));
        if (frame == 0) sound = has_sound_normals(shape, faces.corners);
        if (!sound) shape.normals = normals_of_faces(shape.positions, faces.corners);
    }
    const MorphTarget rest = pools.targets.front();
    pools.positions.assign(rest.positions.begin(), rest.positions.end());
    pools.normals = rest.normals;
    for (MorphTarget& target : pools.targets) {
        for (std::size_t at = 0; at < rest.positions.size(); ++at) {
            target.positions[at] -= rest.positions[at];
            target.normals[at] -= rest.normals[at];
        }
    }
    if (pools.targets.size() == 1) pools.targets.clear();
}

/// The name of the image to use, which may be empty. Lists the others as variants.
std::string choose_skin(const Source& source, const Siblings& siblings, const std::vector<SkinName>& named,
                        ModelData& model) {
    std::vector<std::string> skins;
    for (const SkinName& field : named) {
        if (std::string name = field_text(field); !name.empty()) skins.push_back(std::move(name));
    }
    if (skins.empty()) skins = siblings.own_images();
    if (skins.empty()) return {};
    std::map<std::string, std::string> others;
    for (const std::string& skin : skins) {
        if (bare_name(skin) != bare_name(skins[0]) && others.emplace(lower_case(bare_name(skin)), skin).second)
            model.variants.push_back(bare_name(skin));
    }
    const auto wanted = others.find(lower_case(source.variant));
    return wanted == others.end() ? siblings.image_for(skins[0]) : wanted->second;
}

ModelData read(const Source& source) {
    BinaryReader file(source);
    expect_signature(file, signature, "MD2");
    const auto header = file.read<Header>();
    if (header.version != 8) source.fail_at(4, fmt::format("its version is {}, and only 8 is known", header.version));
    if (header.frames < 1 || header.vertices < 1) source.fail_at(24, "it has no frames or no vertices");
    VertexPools pools;
    Faces faces = read_faces(file, header, pools);
    UnpackedCount(source).add(std::ssize(faces.corners) + header.vertices, header.frames);
    read_frames(file, header, faces, pools);

    ModelData model;
    const std::string stem = old_name(source.path.stem().string());
    const Siblings siblings(source);
    const std::string skin =
        choose_skin(source, siblings, file.at(header.skins_at).read<SkinName>(header.skins), model);
    const std::uint32_t material = PaintedMaterials(source, model).of(skin);
    const std::uint32_t node = model.add(ModelNode{.name = stem, .transform = {.rotation = from_quake_axes}});
    model.add_surfaces(node, std::array{FaceMesher(pools).build(std::move(faces), material)});

    std::vector<std::string> names;
    names.reserve(pools.targets.size());
    for (const MorphTarget& target : pools.targets) names.push_back(target.name);
    for (const FrameRange& range : ranges_from_names(names, stem))
        model.clips.emplace_back(range.empty_clip()).tracks.push_back(range.frame_track(node, names.size()));
    return model;
}

}  // namespace
}  // namespace md2

ModelData read_md2(const Source& source) { return md2::read(source); }

}  // namespace dio
