#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/smd.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace smd {
namespace {

constexpr float frames_a_second = 30;

class Reader {
public:
    explicit Reader(const Source& source) : source_(source), text_(source), unpacked_(source) {}

    ModelData read() {
        for (std::string key = lower_case(first_word()); !key.empty(); key = lower_case(next_row())) {
            if (key == "nodes") {
                read_nodes();
            } else if (key == "skeleton") {
                read_frames();
            } else if (key == "triangles") {
                read_triangles();
            } else if (key == "vertexanimation") {
                warn("{}: its vertex animation is left out", source_.name);
                while (row_of_block().has_value()) continue;
            } else if (key != "version" && key != "end" && key != "\x1A") {
                text_.fail_expected(R"("nodes", "skeleton" or "triangles")", key);
            }
        }
        if (bones_.empty() && meshes_.empty()) text_.fail_expected("bones or triangles", "");
        return build();
    }

private:
    static bool is_comment(std::string_view word) {
        return word.starts_with("//") || word == "#" || word.starts_with(';');
    }

    std::string_view first_word() {
        std::string_view word = text_.any_word();
        while (is_comment(word)) word = text_.next_line() ? text_.any_word() : "";
        return word;
    }
    std::string_view next_row() { return text_.next_line() ? first_word() : ""; }
    /// The row's first word; nothing at the block's end.
    std::optional<std::string_view> row_of_block() {
        const std::string_view word = next_row();
        if (word.empty()) text_.fail_expected("\"end\"", word);
        if (same_ignoring_case(word, "end") && !parse_number(TextReader(text_).word())) return std::nullopt;
        return word;
    }

    float number() { return static_cast<float>(text_.to_coordinate(text_.word())); }
    Vec3 vector() { return Vec3{number(), number(), number()}; }
    /// Exporters write NaN for the normals and UVs of faces without area.
    float loose_number() {
        const double value = text_.to_number(text_.word());
        return std::abs(value) < 1e38 ? static_cast<float>(value) : 0;
    }
    std::size_t bone_of(std::string_view word) {
        const auto found = places_.find(text_.to_integer(word));
        if (found == places_.end()) text_.fail_here(fmt::format("it uses bone {}, which is not among the nodes", word));
        return found->second;
    }

    void read_nodes() {
        while (const auto word = row_of_block()) {
            if (!places_.emplace(text_.to_integer(*word), bones_.size()).second)
                text_.fail_here("two bones have this number");
            const std::string_view line = text_.rest();
            const std::size_t end = line.starts_with('"') ? line.rfind('"') : line.find_first_of(" \t");
            if (end == 0 || end == std::string_view::npos) text_.fail_expected("a name and a parent", line);
            const std::string_view parent = trimmed(line.substr(end + 1));
            const std::int64_t number = text_.to_integer(parent.substr(0, parent.find_first_of(" \t/")));
            bones_.push_back({old_name(line.substr(0, end).substr(line.starts_with('"') ? 1 : 0)), number});
            if (bones_.size() == most_joints)
                text_.fail_here(fmt::format("there may be {} bones at most", most_joints - 1));
        }
    }

    /// A bone that a frame leaves out stays as it was.
    void read_frames() {
        while (const auto word = row_of_block()) {
            if (same_ignoring_case(*word, "time")) {
                unpacked_.add(std::ssize(bones_) + 1);
                frames_.push_back(frames_.empty() ? std::vector<Transform>() : frames_.back());
                frames_.back().resize(bones_.size());
                continue;
            }
            if (frames_.empty()) text_.fail_expected("\"time\"", *word);
            frames_.back().resize(bones_.size());
            Transform& pose = frames_.back()[bone_of(*word)];
            pose.position = vector();
            pose.rotation = Quat(vector());
        }
    }

    void read_corner(std::string_view first, Mesh& mesh) {
        // What no bone holds follows the joint after the last bone, which is the model itself.
        const bool held = text_.to_integer(first) >= 0 && !bones_.empty();
        const std::size_t bone = held ? bone_of(first) : bones_.size();
        mesh.positions.push_back(vector());
        mesh.normals.push_back(Vec3{loose_number(), loose_number(), loose_number()});
        mesh.uvs.push_back(Vec2{loose_number(), 1 - loose_number()});
        Influences& influences = mesh.influences.emplace_back();
        float rest = 1;
        const std::string_view links = text_.word();
        for (std::int64_t left = links.empty() || is_comment(links) ? 0 : text_.to_integer(links); left > 0; --left) {
            const std::size_t other = bone_of(text_.word());
            const float weight = loose_number();
            influences.add(other, weight);
            rest -= weight;
        }
        if (rest > 0.001F) influences.add(bone, rest);
        loose_vertices_ = loose_vertices_ || !held;
    }

    /// A face without a texture may have a blank line for it, or none.
    void read_triangles() {
        while (auto word = row_of_block()) {
            TextReader ahead = text_;
            int numbers = parse_number(*word) ? 1 : 0;
            while (numbers > 0 && numbers < 9 && parse_number(ahead.word())) ++numbers;
            std::string_view material;
            if (numbers < 9) {
                const std::string_view tail = text_.rest();
                material = tail.empty() ? *word : std::string_view(word->begin(), tail.end());
                word = next_row();
            }
            Mesh& mesh = meshes_[material];
            read_corner(*word, mesh);
            read_corner(next_row(), mesh);
            read_corner(next_row(), mesh);
        }
    }

    std::vector<ModelSurface> build_surfaces(ModelData& model, bool skinned) {
        PaintedMaterials materials(source_, model);
        std::vector<ModelSurface> surfaces;
        for (auto& [written, mesh] : meshes_) {
            std::string name(written);
            std::erase(name, '"');
            const std::string bare = lower_case(bare_name(name));
            const std::uint32_t material = materials.of(bare == "null" || bare == "no_material" ? "" : name);
            if (bare.find("chrome") != std::string::npos && lower_case(name).ends_with(".bmp"))
                make_chrome(model.materials[material]);
            if (!skinned) mesh.influences.clear();
            join_equal_corners(mesh);
            surfaces.push_back({checked_mesh(source_, std::move(mesh)), material});
        }
        return surfaces;
    }

    ModelData build() {
        for (auto& frame : frames_) frame.resize(bones_.size());
        for (std::size_t at = 0; at < bones_.size(); ++at) {
            const auto parent = bones_[at].parent < 0 ? places_.end() : places_.find(bones_[at].parent);
            bones_[at].parent = parent == places_.end() ? -1 : static_cast<std::int64_t>(parent->second);
            if (!frames_.empty()) bones_[at].transform = frames_[0][at];
        }
        ModelData model;
        const std::string stem = bare_name(source_.path.string());
        const std::uint32_t top = model.add(ModelNode{.transform = {.rotation = from_z_up}});
        std::vector<std::uint32_t> joints = add_file_bones(source_, bones_, top, model);
        if (frames_.size() > 1 || (meshes_.empty() && !frames_.empty())) {
            Clip& clip = model.clips.emplace_back(framed_clip(stem, frames_.size(), frames_a_second, false));
            std::vector<Transform> poses(frames_.size());
            for (std::size_t bone = 0; bone < joints.size(); ++bone) {
                std::ranges::transform(frames_, poses.begin(), [&](const auto& frame) { return frame[bone]; });
                add_frames(clip, joints[bone], poses);
            }
        }
        if (meshes_.empty()) return model;
        if (loose_vertices_) joints.push_back(top);
        const std::uint32_t skin =
            bones_.empty() ? no_index : model.add_skin(std::move(joints), to_affine(model.nodes[top].transform));
        const std::vector<ModelSurface> surfaces = build_surfaces(model, skin != no_index);
        model.add_surfaces(model.add(ModelNode{.name = stem, .parent = top, .skin = skin}), surfaces);
        return model;
    }

    const Source& source_;
    TextReader text_;
    UnpackedCount unpacked_;
    std::vector<FileBone> bones_;
    std::map<std::int64_t, std::size_t> places_;  ///< Of the file's numbers, in bones_.
    std::vector<std::vector<Transform>> frames_;
    std::map<std::string_view, Mesh> meshes_;
    bool loose_vertices_ = false;
};

}  // namespace
}  // namespace smd

ModelData read_smd(const Source& source) { return smd::Reader(source).read(); }

}  // namespace dio
