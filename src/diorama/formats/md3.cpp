#include "diorama/formats/md3.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/animation_list.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"

namespace dio {
namespace md3 {
namespace {

using Name = std::array<char, 64>;

struct Header {
    std::int32_t version;
    Name name;
    std::int32_t flags, frames, tags, surfaces, skins;
    std::int32_t frames_at, tags_at, surfaces_at, end;
};

struct Frame {
    std::array<float, 10> bounds;
    std::array<char, 16> name;
};

struct Tag {
    Name name;
    Vec3 origin;
    Mat3 axes;
};

/// Its offsets count from its start.
struct Surface {
    std::int32_t signature;
    Name name;
    std::int32_t flags, frames, shaders, vertices, triangles;
    std::int32_t triangles_at, shaders_at, uvs_at, vertices_at, end;
};

struct Vertex {
    std::array<std::int16_t, 3> steps;
    std::uint8_t polar, azimuth;

    [[nodiscard]] Vec3 position() const { return Vec3(steps[0], steps[1], steps[2]) / 64.0F; }
    [[nodiscard]] Vec3 normal() const {
        static const std::array<Vec2, 256> circle = [] {
            std::array<Vec2, 256> points{};
            for (std::size_t at = 0; at < points.size(); ++at)
                points[at] = rotate(Vec2(1, 0), static_cast<float>(at) * 360 / 256);
            return points;
        }();
        return {circle[azimuth] * circle[polar].y, circle[polar].x};
    }
};

/// One file of a model.
class Part {
public:
    Part(const Source& source, const Siblings& siblings, ModelData& model)
        : source_(source),
          siblings_(siblings),
          model_(model),
          stem_(old_name(source.path.stem().string())),
          file_(source),
          unpacked_(source) {
        expect_signature(file_, "IDP3", "MD3");
        header_ = file_.read<Header>();
        if (header_.version != 15)
            source.fail_at(4, fmt::format("its version is {}, and only 15 is known", header_.version));
        if (header_.frames < 1) source.fail_at(76, "it has no frames");
        for (const Frame& frame : file_.at(header_.frames_at).read<Frame>(header_.frames))
            frame_names_.push_back(old_name(frame.name));
        tags_ = file_.at(header_.tags_at).read<Tag>(std::int64_t{header_.tags} * header_.frames);
    }

    /// Adds its surfaces and tags as they stand in one frame.
    void add_nodes(std::uint32_t parent, std::size_t rest, std::string_view variant, PaintedMaterials& materials,
                   std::initializer_list<std::string_view> unwanted_tags = {}) {
        node_ = model_.add(ModelNode{.name = stem_, .parent = parent, .transform = {.rotation = from_quake_axes}});
        const SkinFile skin(siblings_, stem_, variant, model_);
        std::int64_t start = header_.surfaces_at;
        for (std::int32_t index = 0; index < header_.surfaces; ++index) {
            const auto surface = file_.at(start).read<Surface>();
            if (std::cmp_less(surface.end, sizeof(Surface)))
                file_.at(start).fail_here("a surface is smaller than its header");
            const std::string name = old_name(surface.name);
            const auto shader = skin.shader_of(name, own_shader(surface, start));
            if (shader && surface.triangles != 0) {
                const SharedMesh mesh = checked_mesh(source_, read_mesh(surface, start, rest));
                const std::uint32_t material =
                    materials.of(header_.surfaces == 1 || shader->empty() ? siblings_.image_for(*shader) : *shader);
                model_.add(ModelNode{
                    .name = name, .parent = node_, .mesh = mesh, .material = material, .weights_from = node_});
            }
            start += surface.end;
        }
        for (std::size_t tag = 0; std::cmp_less(tag, header_.tags); ++tag) {
            const std::string name = old_name(tags_[tag].name);
            if (std::ranges::count(unwanted_tags, lower_case(name)) == 0)
                tag_nodes_[tag] = model_.add(ModelNode{.name = name, .parent = node_, .transform = tag_at(tag, rest)});
        }
    }

    /// Throws if it has no such tag.
    [[nodiscard]] std::uint32_t tag_node(std::string_view name) const {
        for (const auto& [tag, node] : tag_nodes_) {
            if (same_ignoring_case(model_.nodes[node].name, name)) return node;
        }
        fail("{}: it has no {} to join the next part to", source_.name, name);
    }

    void add_tracks(const FrameRange& range, Clip& clip) {
        if (frames() == 1) return;
        unpacked_.add(range.count, header_.tags + std::int64_t{1});
        for (const auto& [tag, node] : tag_nodes_) {
            std::vector<Transform> poses;
            poses.reserve(clip.frames);
            for (std::int64_t step = 0; step < range.count; ++step)
                poses.push_back(tag_at(tag, range.frame(step, frames())));
            add_frames(clip, node, poses);
        }
        if (header_.surfaces > 0) clip.tracks.push_back(range.frame_track(node_, frames()));
    }

    /// The first frame of the range with this name; else 0.
    [[nodiscard]] std::size_t start_of(std::span<const FrameRange> ranges, std::string_view name) const {
        const auto found = std::ranges::find(ranges, name, &FrameRange::name);
        return found == ranges.end() ? 0 : found->frame(0, frames());
    }

    /// Exporters mostly fill the frames' names with their own, or with one word and a number.
    [[nodiscard]] std::vector<FrameRange> own_ranges() const {
        if (frames() == 1) return {};
        std::vector<FrameRange> ranges = ranges_from_names(frame_names_, stem_);
        if (ranges.size() == 1 || 2 * ranges.size() > frames()) ranges = {{.name = stem_, .count = header_.frames}};
        for (FrameRange& range : ranges) range.rate = 15;
        return ranges;
    }

private:
    [[nodiscard]] std::size_t frames() const { return frame_names_.size(); }

    [[nodiscard]] Transform tag_at(std::size_t tag, std::size_t frame) const {
        const Tag& found = tags_[frame * static_cast<std::size_t>(header_.tags) + tag];
        const float volume = determinant(found.axes);
        const Quat turn = volume > 1e-9F && volume < 1e9F ? decompose({found.axes}).rotation : no_rotation;
        // What hangs here has a top node that turns from Quake's axes, which this undoes.
        return {found.origin, turn * inverse(from_quake_axes)};
    }

    [[nodiscard]] std::string own_shader(const Surface& surface, std::int64_t start) const {
        return surface.shaders < 1 ? "" : shader_name(file_.at(start + surface.shaders_at).read<Name>());
    }

    [[nodiscard]] Mesh read_mesh(const Surface& surface, std::int64_t start, std::size_t rest) {
        unpacked_.add(surface.vertices, header_.frames);
        unpacked_.add(surface.triangles);
        Mesh mesh;
        mesh.uvs = file_.at(start + surface.uvs_at).read<Vec2>(surface.vertices);
        for (Vec2& uv : mesh.uvs) uv = is_finite(uv) ? uv : Vec2(0);
        const std::size_t count = mesh.uvs.size();
        const BinaryReader triangles = file_.at(start + surface.triangles_at);
        for (const auto& [a, b, c] : BinaryReader(triangles).read<std::array<std::int32_t, 3>>(surface.triangles)) {
            for (const std::int32_t vertex : {a, c, b})
                mesh.indices.push_back(triangles.check_index(vertex, count, "vertex"));
        }
        const std::int32_t stored = std::clamp(surface.frames, 1, header_.frames);
        const auto vertices =
            file_.at(start + surface.vertices_at).read<Vertex>(std::int64_t{surface.vertices} * stored);
        const auto frame_of = [&](std::size_t frame) {
            return std::span(vertices).subspan(std::min(frame, static_cast<std::size_t>(stored - 1)) * count, count);
        };
        for (const Vertex& vertex : frame_of(rest)) {
            mesh.positions.push_back(vertex.position());
            mesh.normals.push_back(vertex.normal());
        }
        for (std::size_t frame = 0; frames() > 1 && frame < frames(); ++frame) {
            MorphTarget& target =
                mesh.targets.emplace_back(MorphTarget{std::to_string(frame), mesh.positions, mesh.normals});
            const std::span<const Vertex> shape = frame_of(frame);
            for (std::size_t at = 0; at < count; ++at) {
                target.positions[at] = shape[at].position() - mesh.positions[at];
                target.normals[at] = shape[at].normal() - mesh.normals[at];
            }
        }
        return mesh;
    }

    const Source& source_;
    const Siblings& siblings_;
    ModelData& model_;
    std::string stem_;
    BinaryReader file_;
    UnpackedCount unpacked_;
    Header header_{};
    std::vector<std::string> frame_names_;
    std::vector<Tag> tags_;  ///< Frame after frame.
    std::uint32_t node_ = no_index;
    std::map<std::size_t, std::uint32_t> tag_nodes_;
};

constexpr std::string_view resting_legs = "LEGS_IDLE";
constexpr std::string_view resting_torso = "TORSO_STAND";

bool moves_legs(const FrameRange& range) { return !range.name.starts_with("TORSO_"); }
bool moves_torso(const FrameRange& range) { return !range.name.starts_with("LEGS_"); }

}  // namespace
}  // namespace md3

ModelData read_md3(const Source& source) {
    ModelData model;
    const Siblings siblings(source);
    md3::Part part(source, siblings, model);
    const std::string stem = lower_case(source.path.stem().string());
    const bool legs = stem.starts_with("lower");
    const auto list = legs || stem.starts_with("upper") ? siblings.open(animation_list_name, model) : std::nullopt;
    std::vector<FrameRange> ranges = list ? read_animation_list(*list) : std::vector<FrameRange>();
    std::erase_if(ranges,
                  [&](const FrameRange& range) { return !(legs ? md3::moves_legs(range) : md3::moves_torso(range)); });
    if (ranges.empty()) ranges = part.own_ranges();

    PaintedMaterials materials(source, model);
    part.add_nodes(no_index, part.start_of(ranges, legs ? md3::resting_legs : md3::resting_torso), source.variant,
                   materials);
    for (const FrameRange& range : ranges) part.add_tracks(range, model.clips.emplace_back(range.empty_clip()));
    return model;
}

ModelData read_md3_player(const Source& list) {
    ModelData model;
    const Siblings siblings(list);
    const std::vector<FrameRange> ranges = read_animation_list(list);
    const auto lower = siblings.open("lower.md3", model);
    const auto upper = siblings.open("upper.md3", model);
    if (!lower || !upper)
        fail("{}: it lists the clips of a player, but {}.md3 is not beside it", list.name, lower ? "upper" : "lower");

    // Each part repeats tags of the others, which would hide those that count.
    PaintedMaterials materials(list, model);
    md3::Part legs(*lower, siblings, model);
    legs.add_nodes(no_index, legs.start_of(ranges, md3::resting_legs), list.variant, materials,
                   {"tag_head", "tag_weapon"});
    md3::Part torso(*upper, siblings, model);
    torso.add_nodes(legs.tag_node("tag_torso"), torso.start_of(ranges, md3::resting_torso), list.variant, materials,
                    {"tag_torso"});
    if (const auto head = siblings.require("head.md3", model)) {
        md3::Part(*head, siblings, model)
            .add_nodes(torso.tag_node("tag_head"), 0, list.variant, materials, {"tag_torso", "tag_head", "tag_weapon"});
    }
    for (const FrameRange& range : ranges) {
        Clip& clip = model.clips.emplace_back(range.empty_clip());
        if (md3::moves_legs(range)) legs.add_tracks(range, clip);
        if (md3::moves_torso(range)) torso.add_tracks(range, clip);
    }
    return model;
}

}  // namespace dio
