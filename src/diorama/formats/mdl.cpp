#include "diorama/formats/mdl.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/importer.h"
#include "diorama/formats/mdl_layout.h"

namespace dio {
namespace mdl {
namespace {

constexpr std::uint32_t chrome = 0x02;
constexpr std::uint32_t full_bright = 0x04;
constexpr std::uint32_t additive = 0x20;
constexpr std::uint32_t masked = 0x40;

Header read_header(const Source& source) {
    BinaryReader file(source);
    if (source.bytes.starts_with("IDSQ"))
        file.fail_here("it holds only sequences; open the model whose name lacks the last two digits");
    expect_signature(file, "IDST", "a Half-Life model");
    if (const auto version = BinaryReader(file).read<std::int32_t>(); version != 10)
        file.fail_here(fmt::format("its version is {}, and only Half-Life's 10 is known", version));
    return file.read<Header>();
}

Material read_material(const BinaryReader& file, const PalettedTexture& texture, UnpackedCount& unpacked) {
    if (std::min(texture.width, texture.height) < 1 || std::max(texture.width, texture.height) > largest_image_side)
        file.at(texture.at).fail_here(fmt::format("a texture is {}x{}", texture.width, texture.height));
    BinaryReader bytes = file.at(texture.at);
    const std::string_view texels = bytes.take(std::int64_t{texture.width} * texture.height);
    unpacked.add(std::ssize(texels) / 8);
    std::array<Rgba8, 256> palette{};
    std::ranges::transform(bytes.read<std::array<std::uint8_t, 3>>(256), palette.begin(),
                           [](const auto& color) { return Rgba8{color[0], color[1], color[2]}; });
    // The key color is a strong blue, which filtering would spread into the edges.
    if ((texture.flags & masked) != 0) palette.back() = {0, 0, 0, 0};
    Image image({texture.width, texture.height});
    std::ranges::transform(texels, image.pixels().begin(),
                           [&](char texel) { return palette[static_cast<unsigned char>(texel)]; });

    Material material = painted_material(bare_name(old_name(texture.name)), share(std::move(image)));
    if ((texture.flags & masked) != 0) material.alpha = AlphaMode::mask;
    if ((texture.flags & additive) != 0) material.alpha = AlphaMode::add;
    material.unlit = (texture.flags & (full_bright | additive)) != 0;
    if ((texture.flags & chrome) != 0) make_chrome(material);
    return material;
}

class Reader {
public:
    explicit Reader(const Source& source)
        : source_(source), file_(source), header_(read_header(source)), siblings_(source), unpacked_(source) {}

    ModelData read() {
        const std::uint32_t top = model_.add(ModelNode{.transform = {.rotation = from_quake_axes}});
        const auto bones = header_.bones.read<Bone>(file_);
        std::vector<FileBone> skeleton;
        for (const Bone& bone : bones) {
            const auto [x, y, z, roll, pitch, yaw] = bone.values;
            skeleton.push_back({old_name(bone.name), bone.parent, {{x, y, z}, Quat(Vec3(roll, pitch, yaw))}});
        }
        const std::vector<std::uint32_t> joints = add_file_bones(source_, skeleton, top, model_);
        read_sequences(source_, header_, bones, joints, siblings_, model_);
        const std::vector<Affine> placed = model_.placements();
        for (const std::uint32_t joint : joints) bones_.push_back(relative_to(placed[top], placed[joint]));

        if (header_.textures.count != 0) {
            read_textures(source_);
        } else if (header_.body_parts.count > 0) {
            if (const auto other = siblings_.require(source_.path.stem().string() + "T.mdl", model_))
                read_textures(*other);
        }
        const std::uint32_t skin = joints.empty() ? no_index : model_.add_skin(joints, placed[top]);
        for (const BodyPart& part : header_.body_parts.read<BodyPart>(file_)) add_body_part(part, top, skin);
        for (int index = 0; const Attachment& attachment : header_.attachments.read<Attachment>(file_)) {
            const std::string name = old_name(attachment.name);
            const std::uint32_t bone = joints[file_.check_index(attachment.bone, joints.size(), "bone")];
            model_.add(ModelNode{.name = name.empty() ? fmt::format("attachment{}", index) : name,
                                 .parent = bone,
                                 .transform = {attachment.position, inverse(from_quake_axes)}});
            ++index;
        }
        return std::move(model_);
    }

private:
    /// Lists all but the first of some choices as variants, and returns the one that is wanted.
    std::int64_t choose(const std::string& prefix, std::int32_t count) {
        constexpr std::size_t most_variants = 65536;
        std::int64_t chosen = 0;
        for (std::int32_t index = 1; index < count && model_.variants.size() < most_variants; ++index) {
            if (same_ignoring_case(model_.variants.emplace_back(prefix + std::to_string(index)), source_.variant))
                chosen = index;
        }
        return chosen;
    }

    void read_textures(const Source& holder) {
        const BinaryReader file(holder);
        const Header header = read_header(holder);
        for (const PalettedTexture& texture : header.textures.read<PalettedTexture>(file)) {
            model_.add(read_material(file, texture, unpacked_));
            texture_sizes_.emplace_back(texture.width, texture.height);
        }
        if (header.skin_families.count < 1 || header.skin_slots < 1) return;
        const auto table = file.at(header.skin_families.at)
                               .read<std::uint16_t>(std::int64_t{header.skin_families.count} * header.skin_slots);
        const auto family = table.begin() + choose("skin", header.skin_families.count) * header.skin_slots;
        slots_.assign(family, family + header.skin_slots);
    }

    void add_body_part(const BodyPart& part, std::uint32_t top, std::uint32_t skin) {
        if (part.choices < 1) return;
        const std::string name = old_name(part.name);
        BinaryReader choices = file_.at(part.choices_at).chunk(part.choices * std::int64_t{sizeof(Choice)});
        choices.take(choose(name + ":", part.choices), sizeof(Choice));
        const auto choice = choices.read<Choice>();
        if (choice.surfaces.count == 0) return;
        unpacked_.add(std::int64_t{choice.positions} + choice.normals + choice.surfaces.count);
        position_bones_ = List{choice.positions, choice.position_bones_at}.read<std::uint8_t>(file_);
        positions_ = List{choice.positions, choice.positions_at}.read<Vec3>(file_);
        normal_bones_ = List{choice.normals, choice.normal_bones_at}.read<std::uint8_t>(file_);
        normals_ = List{choice.normals, choice.normals_at}.read<Vec3>(file_);
        std::vector<ModelSurface> surfaces;
        for (const Surface& surface : choice.surfaces.read<Surface>(file_)) {
            const auto slot = static_cast<std::size_t>(surface.skin_slot);
            const std::uint32_t material =
                slot < slots_.size() && slots_[slot] < texture_sizes_.size() ? slots_[slot] : no_index;
            Mesh mesh =
                read_mesh(file_.at(surface.commands_at), material == no_index ? Vec2(1) : texture_sizes_[material]);
            if (!mesh.positions.empty()) surfaces.push_back({checked_mesh(source_, std::move(mesh)), material});
        }
        model_.add_surfaces(model_.add(ModelNode{.name = name, .parent = top, .skin = skin}), surfaces);
    }

    /// Each command is a count of corners, negative for a fan and positive for a strip. They run clockwise.
    Mesh read_mesh(BinaryReader commands, const Vec2& texels) {
        Mesh mesh;
        const auto add = [&](const Corner& corner) {
            const std::uint32_t position = commands.check_index(corner.position, positions_.size(), "vertex");
            const std::uint32_t normal = commands.check_index(corner.normal, normals_.size(), "normal");
            const std::uint32_t bone = commands.check_index(position_bones_[position], bones_.size(), "bone");
            mesh.positions.emplace_back(bones_[bone].apply(positions_[position]));
            mesh.normals.push_back(bones_[commands.check_index(normal_bones_[normal], bones_.size(), "bone")].basis *
                                   normals_[normal]);
            mesh.uvs.push_back(Vec2(corner.x, corner.y) / texels);
            mesh.influences.emplace_back().add(bone, 1);
        };
        while (const int count = commands.read<std::int16_t>()) {
            const auto corners = commands.read<Corner>(std::abs(count));
            unpacked_.add(std::ssize(corners), 3);
            for (std::size_t at = 2; at < corners.size(); ++at) {
                const bool turned = count > 0 && at % 2 == 1;
                add(corners[count < 0 ? 0 : at - 2]);
                add(corners[turned ? at - 1 : at]);
                add(corners[turned ? at : at - 1]);
            }
        }
        join_equal_corners(mesh);
        return mesh;
    }

    const Source& source_;
    BinaryReader file_;
    Header header_;
    Siblings siblings_;
    UnpackedCount unpacked_;
    ModelData model_;
    std::vector<Affine> bones_;  ///< At rest, in the file's axes.
    std::vector<Vec2> texture_sizes_;
    std::vector<std::uint16_t> slots_;  ///< The texture of each, in the chosen family.
    /// These four are of the body part that is being read.
    std::vector<Vec3> positions_, normals_;
    std::vector<std::uint8_t> position_bones_, normal_bones_;
};

}  // namespace
}  // namespace mdl

ModelData read_mdl(const Source& source) {
    const std::string_view start = std::string_view(source.bytes).substr(0, 4);
    return start == "IDPO" || start.starts_with("MDL") ? read_with_importer(source) : mdl::Reader(source).read();
}

}  // namespace dio
