#include "diorama/formats/cal3d.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/asset/folders.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary_reader.h"
#include "diorama/formats/cal3d_files.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/image_decoding.h"
#include "diorama/formats/text_reader.h"

namespace dio::cal3d {
namespace {

struct Setting {
    std::string key;
    std::string value;
    std::size_t line;
};

std::vector<Setting> read_settings(const Source& source) {
    std::vector<Setting> settings;
    TextReader text(source);
    do {
        const std::string_view line = text.rest();
        const std::size_t sign = line.find('=');
        if (sign == std::string_view::npos || line.starts_with('#')) continue;
        std::string_view value = trimmed(line.substr(sign + 1));
        if (value.size() > 1 && value.starts_with('"') && value.ends_with('"'))
            value = value.substr(1, value.size() - 2);
        settings.push_back({lower_case(trimmed(line.substr(0, sign))), std::string(value), text.line()});
    } while (text.next_line());
    return settings;
}

/// The texture format of Cal3D's own samples: a width, a height, the bytes of a pixel, and rows from the top.
SharedImage read_raw_image(const Source& source) {
    BinaryReader file(source);
    const auto [width, height, depth] = file.read<std::array<std::uint32_t, 3>>();
    if (depth != 3 && depth != 4) source.fail_at(8, "a pixel must have 3 or 4 bytes");
    const Size size = at_place([&] { return source.name; }, [&] { return allowed_size(width, height); });
    const std::string_view bytes = file.take(std::int64_t{width} * height, depth);
    Image image(size);
    MaskedPixels({0xFF, 0xFF00, 0xFF0000, depth == 4 ? 0xFF000000 : 0}, depth).unpack(bytes, image.pixels());
    return share(std::move(image));
}

/// Most exporters wind counter-clockwise. Cal3D itself goes by the normals.
void face_outward(Mesh& mesh) {
    std::int64_t votes = 0;
    for (std::size_t at = 0; at < mesh.triangle_count(); ++at) {
        const auto [a, b, c] = mesh.triangle(at);
        votes += dot(cross(b - a, c - a), mesh.normals[mesh.vertex(3 * at)]) < 0 ? -1 : 1;
    }
    for (std::size_t at = 0; votes < 0 && at < mesh.indices.size(); at += 3)
        std::swap(mesh.indices[at], mesh.indices[at + 2]);
}

class Builder {
public:
    explicit Builder(const Source& source) : source_(source), neighbors_(source, model_) {
        model_.add(ModelNode{.transform = {.rotation = from_z_up}});
    }

    ModelData read() {
        const std::string extension = extension_of(source_.path);
        if (extension.ends_with("sf")) {
            add_skeleton(source_);
        } else if (extension.ends_with("mf")) {
            add_mesh(source_);
        } else if (extension.ends_with("af")) {
            add_skeleton(skeleton_beside());
            add_animation(source_);
        } else {
            read_cfg();
        }
        return std::move(model_);
    }

private:
    void read_cfg() {
        const std::vector<Setting> settings = read_settings(source_);
        for (const auto& [key, value, line] : settings) {
            if (key == "path") folder_ = value + '/';
            if (key != "scale") continue;
            const double scale = parse_number(value).value_or(0);
            if (!(scale > 1e-20 && scale < 1e20))
                fail("{}:{}: the scale must be a number above zero, not {}", source_.name, line, in_quotes(value));
            model_.nodes[0].transform.scale = Vec3(static_cast<float>(scale));
        }
        for (const std::string_view kind : {"skeleton", "material", "mesh", "animation"}) {
            for (const Setting& setting : settings) {
                if (setting.key == kind) add_file(setting);
            }
        }
    }

    void add_file(const Setting& setting) {
        const auto& [key, value, line] = setting;
        const auto path = neighbors_.find(in_folder(value));
        if (key == "skeleton" && !path) fail("{}:{}: the skeleton {} is missing", source_.name, line, in_quotes(value));
        if (key == "material") model_.add(path ? read_material(Source::open(*path)) : plain_material(false));
        if (!path || key == "material") return;
        at_place([&] { return fmt::format("{}:{}", source_.name, setting.line); },
                 [&] {
                     const Source file = Source::open(*path);
                     if (setting.key == "skeleton") add_skeleton(file);
                     if (setting.key == "mesh") add_mesh(file);
                     if (setting.key == "animation") add_animation(file);
                 });
    }

    /// The path setting is often the author's own.
    std::string in_folder(const std::string& name) {
        return neighbors_.try_find(folder_ + name) ? folder_ + name : name;
    }

    /// Of several, the one whose name begins most like the source's.
    Source skeleton_beside() {
        const std::string own = lower_case(source_.path.filename().string());
        std::optional<std::filesystem::path> best;
        std::ptrdiff_t longest = -1;
        for (const std::filesystem::path& file : list_files(source_.path.parent_path())) {
            const std::string name = lower_case(file.filename().string());
            const std::ptrdiff_t common = std::ranges::mismatch(own, name).in1 - own.begin();
            if ((!name.ends_with(".csf") && !name.ends_with(".xsf")) || common <= longest) continue;
            longest = common;
            best = file;
        }
        if (!best) fail("{}: its bones have no names without a skeleton; put the .csf or .xsf beside it", source_.name);
        model_.files.push_back(*best);
        return Source::open(*best);
    }

    void add_skeleton(const Source& file) {
        if (!model_.skins.empty()) fail("{}: a model has only one skeleton", file.name);
        const std::vector<Bone> bones = read_skeleton(file);
        if (bones.size() >= most_joints) fail("{}: a skeleton may have {} bones at most", file.name, most_joints - 1);
        // A bone may come before its parent. The last list is of the roots.
        std::vector<std::vector<std::size_t>> children(bones.size() + 1);
        for (std::size_t at = 0; at < bones.size(); ++at) {
            const std::int64_t parent = bones[at].parent;
            if (parent >= std::ssize(bones)) fail("{}: bone {}: its parent {} is not defined", file.name, at, parent);
            children[parent < 0 ? bones.size() : static_cast<std::size_t>(parent)].push_back(at);
        }
        // The last joint holds the vertices that no bone moves.
        Skin skin{std::vector<std::uint32_t>(bones.size() + 1), std::vector<Affine>(bones.size() + 1)};
        std::vector<std::size_t> order{bones.size()};
        for (std::size_t next = 0; next < order.size(); ++next) {
            const std::size_t parent = order[next];
            for (const std::size_t at : children[parent]) {
                skin.joints[at] =
                    model_.add({.name = bones[at].name, .parent = skin.joints[parent], .transform = bones[at].rest});
                skin.inverse_binds[at] = to_affine(bones[at].inverse_bind);
                order.push_back(at);
            }
        }
        if (order.size() <= bones.size()) fail("{}: a bone is its own ancestor", file.name);
        model_.skins.push_back(std::move(skin));
    }

    [[nodiscard]] std::size_t bone_count() const {
        return model_.skins.empty() ? 0 : model_.skins[0].joints.size() - 1;
    }

    void check_bone(std::size_t bone, const Source& file) const {
        if (bone >= bone_count())
            fail("{}: it uses bone {}, but the skeleton has only {}", file.name, bone, bone_count());
    }

    Material read_material(const Source& file) {
        const Paint paint = read_paint(file);
        Material material;
        material.name = utf8_or_western(file.path.stem().string());
        // Exporters write no real alpha, and a gloss from 0 to 1.
        material.color = {paint.diffuse.r, paint.diffuse.g, paint.diffuse.b};
        const float power = paint.shininess > 1 ? paint.shininess : 128 * paint.shininess;
        material.roughness =
            roughness_of_highlight(power, std::max({paint.specular.r, paint.specular.g, paint.specular.b}));
        if (paint.map.empty()) return material;
        const std::string name = in_folder(paint.map);
        const auto raw = extension_of(name) == ".raw" ? neighbors_.try_find(name) : std::nullopt;
        material.texture.image = raw ? read_raw_image(Source::open(*raw)) : neighbors_.image(name);
        if (material.texture.usable()) material.color = colors::white;
        return material;
    }

    void add_mesh(const Source& file) {
        std::vector<ModelSurface> surfaces;
        for (auto& [material, mesh] : read_submeshes(file)) {
            if (mesh.indices.empty()) continue;
            if (model_.skins.empty()) mesh.influences.clear();
            for (Influences& influences : mesh.influences) {
                check_bone(std::ranges::max(influences.joints), file);
                if (influences.count() == 0) influences.add(bone_count(), 1);
            }
            at_place([&] { return file.name; }, [&] { or_throw(validate(std::as_const(mesh))); });
            face_outward(mesh);
            repair_normals(mesh);
            const bool known = material >= 0 && material < std::ssize(model_.materials);
            surfaces.push_back({std::move(mesh), known ? static_cast<std::uint32_t>(material) : no_index});
        }
        const std::string name = utf8_or_western(file.path.stem().string());
        model_.add_surfaces(model_.add({.name = name, .parent = 0, .skin = model_.skins.empty() ? no_index : 0}),
                            surfaces);
    }

    void add_animation(const Source& file) {
        Clip clip = read_animation(file);
        clip.name = utf8_or_western(file.path.stem().string());
        for (Track& track : clip.tracks) {
            check_bone(track.node, file);
            track.node = model_.skins[0].joints[track.node];
        }
        model_.clips.push_back(std::move(clip));
    }

    const Source& source_;
    ModelData model_;
    Neighbors neighbors_;
    std::string folder_;
};

}  // namespace
}  // namespace dio::cal3d

namespace dio {

bool is_cal3d_cfg(const Source& source) {
    return std::ranges::any_of(cal3d::read_settings(source), [](const cal3d::Setting& setting) {
        return setting.key == "skeleton" || setting.key == "mesh";
    });
}

ModelData read_cal3d(const Source& source) { return cal3d::Builder(source).read(); }

}  // namespace dio
