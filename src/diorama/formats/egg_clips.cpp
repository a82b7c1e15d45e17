#include "diorama/formats/egg_clips.h"

#include <algorithm>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio::egg {
namespace {

/// Scale, shear, heading, pitch, roll and translation.
constexpr std::string_view component_letters = "ijkabchprxyz";

/// A value for each frame, which repeat if they are fewer than the clip's.
using Column = std::vector<double>;

class BundleReader {
public:
    BundleReader(const Document& document, std::map<std::string_view, std::uint32_t>& joints, ModelData& model)
        : document_(document), axes_(Axes::of(document)), joints_(joints), model_(model) {}

    Clip read(const Entry& bundle, std::uint32_t top) {
        for (const Entry& table : bundle.children) {
            for (const Entry& child : table.children) {
                if (table.name == "<skeleton>" && child.is("Table")) read_joint(child, top);
                if (child.is("S$Anim")) sliders_[utf8_or_western(child.name)] = read_column(child, 0, 1);
            }
        }
        Clip clip = framed_clip(utf8_or_western(bundle.name), frames_, rate_, true);
        for (const auto& [node, poses] : poses_) add_frames(clip, node, poses);
        for (std::uint32_t node = 0; node < model_.nodes.size() && !sliders_.empty(); ++node) add_weights(clip, node);
        return clip;
    }

private:
    Column read_column(const Entry& entry, std::size_t first, std::size_t step) {
        note_rate(entry);
        Column column;
        const Entry* values = entry.find("V");
        for (std::size_t at = first; values != nullptr && at < values->words.size(); at += step)
            column.push_back(document_.number(values->words[at]));
        frames_ = std::max(frames_, column.size());
        return column;
    }

    void note_rate(const Entry& entry) {
        const double rate = parse_number(entry.scalar("fps")).value_or(0);
        if (rate > 1e-3 && rate < 1e6) rate_ = static_cast<float>(rate);
    }

    void read_joint(const Entry& table, std::uint32_t parent) {
        std::vector<Transform> poses;
        for (const Entry& child : table.children) {
            if (child.is("Xfm$Anim") || child.is("Xfm$Anim_S$")) poses = read_poses(child);
        }
        const auto [joint, is_new] = joints_.try_emplace(table.name);
        if (is_new) {
            const Transform rest = poses.empty() ? Transform{} : poses[0];
            joint->second = model_.add({.name = utf8_or_western(table.name), .parent = parent, .transform = rest});
        }
        poses_[joint->second] = std::move(poses);
        for (const Entry& child : table.children) {
            if (child.is("Table")) read_joint(child, joint->second);
        }
    }

    std::vector<Transform> read_poses(const Entry& entry) {
        note_rate(entry);
        std::array<Column, component_letters.size()> columns;
        const auto column_for = [&](std::string_view letter) -> Column& {
            const std::size_t at =
                letter.size() == 1 ? component_letters.find(lower_case(letter[0])) : std::string_view::npos;
            if (at == std::string_view::npos)
                document_.fail_at(entry.tag, fmt::format("{} is no part of a transform", in_quotes(letter)));
            return columns.at(at);
        };
        const std::string contents = entry.scalar("contents");
        if (contents.size() > component_letters.size())
            document_.fail_at(entry.tag, "its contents have too many letters");
        for (std::size_t at = 0; at < contents.size(); ++at)
            column_for(contents.substr(at, 1)) = read_column(entry, at, contents.size());
        for (const Entry& child : entry.children) {
            if (child.is("S$Anim")) column_for(child.name) = read_column(child, 0, 1);
        }
        const std::string order =
            entry.scalar("order").empty() ? "srpht" : lower_case(entry.scalar("order")).substr(0, 5);
        std::vector<Transform> poses(
            std::max<std::size_t>(std::ranges::max_element(columns, {}, &Column::size)->size(), 1));
        for (std::size_t frame = 0; frame < poses.size(); ++frame) {
            const auto value = [&](char letter) {
                const std::size_t at = component_letters.find(letter);
                const Column& column = columns.at(at);
                return column.empty() ? (at < 3 ? 1.0 : 0.0) : column[frame % column.size()];
            };
            poses[frame] = compose(order, {value('i'), value('j'), value('k')}, {value('h'), value('p'), value('r')},
                                   {value('x'), value('y'), value('z')});
        }
        return poses;
    }

    [[nodiscard]] Transform compose(std::string_view order, const Vec3& scale, Vec3 angles,
                                    const DVec3& position) const {
        // Panda3D's oldest files have this order, and their roll runs the other way.
        if (order == "sphrt") angles.z = -angles.z;
        const float hand = axes_.left_handed ? -1 : 1;
        const Vec3 up = axes_.z_up ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
        const Vec3 forward = hand * cross(up, Vec3(1, 0, 0));
        Affine pose;
        for (const char letter : order) {
            Transform step;
            if (letter == 's') step.scale = scale;
            if (letter == 'h') step.rotation = rotation_about(up, hand * angles.x);
            if (letter == 'p') step.rotation = rotation_about({1, 0, 0}, hand * angles.y);
            if (letter == 'r') step.rotation = rotation_about(forward, hand * angles.z);
            if (letter == 't') step.position = position;
            pose = to_affine(step) * pose;
        }
        return decompose(pose);
    }

    void add_weights(Clip& clip, std::uint32_t node) {
        const SharedMesh& mesh = model_.nodes[node].mesh;
        if (!mesh || mesh->data().targets.empty()) return;
        Track& track = clip.tracks.emplace_back(Track{node, TrackKind::weights});
        for (std::size_t frame = 0; frame < frames_; ++frame) {
            track.times.push_back(static_cast<float>(frame) / rate_);
            for (const MorphTarget& target : mesh->data().targets) {
                const Column& column = sliders_[target.name];
                track.values.push_back(column.empty() ? 0 : static_cast<float>(column[frame % column.size()]));
            }
        }
    }

    const Document& document_;
    Axes axes_;
    std::map<std::string_view, std::uint32_t>& joints_;
    ModelData& model_;
    std::map<std::uint32_t, std::vector<Transform>> poses_;
    std::map<std::string, Column> sliders_;
    std::size_t frames_ = 1;
    float rate_ = 24;
};

void collect_bundles(const Entry& entry, std::vector<const Entry*>& bundles) {
    for (const Entry& child : entry.children) {
        if (child.is("Bundle")) bundles.push_back(&child);
        if (child.is("Table") || child.is("Group")) collect_bundles(child, bundles);
    }
}

}  // namespace

void read_clips(const Document& document, std::uint32_t top, std::map<std::string_view, std::uint32_t> joints,
                ModelData& model) {
    std::vector<const Entry*> bundles;
    collect_bundles(document.top(), bundles);
    for (const Entry* bundle : bundles) {
        model.clips.push_back(BundleReader(document, joints, model).read(*bundle, top));
        // A lone bundle is named for its character, and its file for the movement.
        const std::string file = document.source().path.filename();
        if (bundles.size() == 1)
            model.clips.back().name = utf8_or_western(file.substr(0, lower_case(file).rfind(".egg")));
    }
}

}  // namespace dio::egg
