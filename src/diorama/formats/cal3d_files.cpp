#include "diorama/formats/cal3d_files.h"

#include <algorithm>
#include <pugixml.hpp>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary_reader.h"
#include "diorama/formats/text_reader.h"

namespace dio::cal3d {
namespace {

/// Cal3D turns vectors the other way round.
Quat to_rotation(const Vec4& xyzw) {
    const Vec4 unit = normalize_or(xyzw, {0, 0, 0, 1});
    return {unit.w, -unit.x, -unit.y, -unit.z};
}

Vec2 to_uv(const Vec2& uv) { return {uv.x, 1 - uv.y}; }

void add_key(Clip& clip, float time, const std::optional<Vec3>& position, const Vec4& rotation) {
    // Some exporters write 1e10 for "as at rest".
    if (position && position->x != 1e10F) clip.tracks.end()[-2].add(time, *position);
    clip.tracks.back().add(time, to_rotation(rotation));
    clip.frames = std::max(clip.frames, static_cast<std::uint32_t>(clip.tracks.back().times.size()));
}

void begin_tracks(Clip& clip, std::uint32_t bone) {
    clip.tracks.insert(clip.tracks.end(), {Track{bone, TrackKind::position}, Track{bone, TrackKind::rotation}});
}

bool is_xml(const Source& source) {
    return trimmed(source.bytes).starts_with('<') || source.bytes.starts_with("\xEF\xBB\xBF") ||
           has_utf16_mark(source.bytes);
}

class BinaryFile : public BinaryReader {
public:
    BinaryFile(const Source& source, std::string_view magic) : BinaryReader(source) {
        if (padded_text(4) != magic) source.fail_at(0, fmt::format("it does not begin as a Cal3D {} file does", magic));
        version_ = read<std::int32_t>();
        // 911 to 999 are those of a fork, whose layout came to Cal3D itself in 1300.
        if (version_ < 699 || (version_ > 910 && version_ < 1000) || version_ > 1200)
            source.fail_at(4, fmt::format("version {} is not read in binary; convert it to XML", version_));
    }

    std::vector<Bone> skeleton() {
        std::vector<Bone> bones;
        for (std::uint32_t left = count(); left > 0; --left) {
            Bone& bone = bones.emplace_back();
            bone.name = utf8_or_western(padded_text(count()));
            for (Transform* transform : {&bone.rest, &bone.inverse_bind}) {
                transform->position = read<Vec3>();
                transform->rotation = to_rotation(read<Vec4>());
            }
            bone.parent = read<std::int32_t>();
            take(count(), 4);  // Its children.
        }
        return bones;
    }

    std::vector<Submesh> submeshes() {
        std::vector<Submesh> result;
        for (std::uint32_t left = count(); left > 0; --left) {
            Submesh& submesh = result.emplace_back();
            submesh.material = read<std::int32_t>();
            const auto [vertices, faces, levels, springs, maps] = read<std::array<std::uint32_t, 5>>();
            for (std::uint32_t at = 0; at < vertices; ++at) {
                add_vertex(submesh.mesh, maps);
                if (springs > 0) take(4);
            }
            take(springs, 16);
            for (std::int64_t corner = 0; corner < 3 * std::int64_t{faces}; ++corner)
                submesh.mesh.indices.push_back(check_index(read<std::int32_t>(), vertices, "vertex"));
        }
        return result;
    }

    Clip animation() {
        Clip clip;
        clip.seconds = read<float>();
        const std::uint32_t tracks = count();
        if (version_ >= 1200 && (read<std::uint32_t>() & 1U) != 0)
            fail_here("compressed animations are not read; convert it to XML");
        for (std::uint32_t track = 0; track < tracks; ++track) {
            begin_tracks(clip, read<std::uint32_t>());
            for (const auto& key : read<std::array<float, 8>>(count()))
                add_key(clip, key[0], Vec3(key[1], key[2], key[3]), {key[4], key[5], key[6], key[7]});
        }
        return clip;
    }

    Paint paint() {
        const auto [ambient, diffuse, specular] = read<std::array<Rgba8, 3>>();
        Paint result{to_color(diffuse), to_color(specular), read<float>()};
        if (count() > 0) result.map = padded_text(count());
        return result;
    }

private:
    std::uint32_t count() {
        const auto number = read<std::uint32_t>();
        if (number > left()) fail_here(fmt::format("a count of {} does not fit; the file is cut short", number));
        return number;
    }

    void add_vertex(Mesh& mesh, std::uint32_t maps) {
        mesh.positions.push_back(read<Vec3>());
        mesh.normals.push_back(read<Vec3>());
        take(8);  // How it collapses.
        const std::vector<Vec2> uvs = read<Vec2>(maps);
        if (maps > 0) mesh.uvs.push_back(to_uv(uvs[0]));
        Influences& influences = mesh.influences.emplace_back();
        for (std::uint32_t left = count(); left > 0; --left) {
            const std::uint32_t bone = check_index(read<std::int32_t>(), most_joints - 1, "bone");
            influences.add(bone, read<float>());
        }
    }

    std::int32_t version_ = 0;
};

/// Cal3D reads names in any letter case, and old files have a HEADER element before the real one.
class XmlFile {
public:
    XmlFile(const Source& source, std::string_view kind) : source_(source) {
        const pugi::xml_parse_result result = document_.load_buffer(source.bytes.data(), source.bytes.size());
        if (!result) fail_at(result.offset, fmt::format("the XML is damaged or cut short: {}", result.description()));
        root_ = child(document_, kind);
        if (root_.empty()) fail_at(0, fmt::format("it has no {} element", kind));
    }

    [[nodiscard]] std::vector<Bone> skeleton() const {
        std::vector<Bone> bones;
        for (const pugi::xml_node bone : children(root_, "BONE")) {
            const Transform rest{vector(bone, "TRANSLATION"), to_rotation(numbers<4>(bone, "ROTATION"))};
            const Transform bind{vector(bone, "LOCALTRANSLATION"), to_rotation(numbers<4>(bone, "LOCALROTATION"))};
            const std::int64_t parent = whole(bone, numbers<1>(bone, "PARENTID").x);
            bones.push_back({utf8_or_western(attribute(bone, "NAME")), parent, rest, bind});
        }
        return bones;
    }

    [[nodiscard]] std::vector<Submesh> submeshes() const {
        std::vector<Submesh> result;
        for (const pugi::xml_node element : children(root_, "SUBMESH")) {
            auto& [material, mesh] = result.emplace_back();
            material = whole(element, parse_number(attribute(element, "MATERIAL")).value_or(-1));
            for (const pugi::xml_node vertex : children(element, "VERTEX")) add_vertex(vertex, mesh);
            if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size());
            for (const pugi::xml_node face : children(element, "FACE")) {
                const DVec3 corners = parse<3>(face, attribute(face, "VERTEXID"));
                for (int at = 0; at < 3; ++at) mesh.indices.push_back(index(face, corners[at], mesh.positions.size()));
            }
        }
        return result;
    }

    [[nodiscard]] Clip animation() const {
        Clip clip{.seconds = static_cast<float>(number(root_, "DURATION"))};
        for (const pugi::xml_node track : children(root_, "TRACK")) {
            begin_tracks(clip, index(track, number(track, "BONEID"), most_joints));
            for (const pugi::xml_node key : children(track, "KEYFRAME")) {
                const bool moves = !child(key, "TRANSLATION").empty();
                add_key(clip, static_cast<float>(number(key, "TIME")),
                        moves ? std::optional(vector(key, "TRANSLATION")) : std::nullopt, numbers<4>(key, "ROTATION"));
            }
        }
        return clip;
    }

    [[nodiscard]] Paint paint() const {
        const auto color = [&](std::string_view name) {
            const Vec3 channels = glm::clamp(vector(root_, name) / 255.0F, 0.0F, 1.0F);
            return Color{channels.x, channels.y, channels.z};
        };
        return {color("DIFFUSE"), color("SPECULAR"), static_cast<float>(numbers<1>(root_, "SHININESS").x),
                std::string(trimmed(child(root_, "MAP").child_value()))};
    }

private:
    [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view cause) const {
        const auto before = std::string_view(source_.bytes).substr(0, static_cast<std::size_t>(offset));
        fail("{}:{}: {}", source_.name, std::ranges::count(before, '\n') + 1, cause);
    }

    static pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
        return parent.find_child([&](pugi::xml_node node) { return same_ignoring_case(node.name(), name); });
    }
    static std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
        std::vector<pugi::xml_node> found;
        std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
                     [&](pugi::xml_node node) { return same_ignoring_case(node.name(), name); });
        return found;
    }
    static std::string_view attribute(pugi::xml_node element, std::string_view name) {
        return element.find_attribute([&](pugi::xml_attribute one) { return same_ignoring_case(one.name(), name); })
            .value();
    }

    template <int Count>
    [[nodiscard]] Vector<Count, double> parse(pugi::xml_node place, std::string_view text) const {
        Vector<Count, double> result{};
        for (int at = 0; at < Count; ++at) {
            text = trimmed(text);
            const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
            const std::optional<double> value = parse_number(word);
            if (!value || std::abs(*value) > 1e30)
                fail_at(place.offset_debug(),
                        fmt::format("{} needs a number, not {}", in_quotes(place.name()), in_quotes(word)));
            result[at] = std::isnan(*value) ? 0 : *value;
            text.remove_prefix(word.size());
        }
        return result;
    }
    template <int Count>
    [[nodiscard]] Vector<Count, double> numbers(pugi::xml_node parent, std::string_view name) const {
        const pugi::xml_node element = child(parent, name);
        if (element.empty()) fail_at(parent.offset_debug(), fmt::format("its {} is missing", name));
        return parse<Count>(element, element.child_value());
    }
    [[nodiscard]] Vec3 vector(pugi::xml_node parent, std::string_view name) const { return numbers<3>(parent, name); }
    [[nodiscard]] double number(pugi::xml_node element, std::string_view name) const {
        return parse<1>(element, attribute(element, name)).x;
    }
    [[nodiscard]] std::int64_t whole(pugi::xml_node place, double value) const {
        if (!(std::abs(value) < 1e10)) fail_at(place.offset_debug(), fmt::format("{} is no index", value));
        return static_cast<std::int64_t>(value);
    }
    [[nodiscard]] std::uint32_t index(pugi::xml_node place, double value, std::size_t count) const {
        if (value < 0 || value >= static_cast<double>(count))
            fail_at(place.offset_debug(), fmt::format("index {} is not among the {} there are", value, count));
        return static_cast<std::uint32_t>(value);
    }

    void add_vertex(pugi::xml_node vertex, Mesh& mesh) const {
        if (!child(vertex, "TEXCOORD").empty()) {
            mesh.uvs.resize(mesh.positions.size());
            mesh.uvs.push_back(to_uv(numbers<2>(vertex, "TEXCOORD")));
        }
        mesh.positions.push_back(vector(vertex, "POS"));
        mesh.normals.push_back(child(vertex, "NORM").empty() ? Vec3(0) : vector(vertex, "NORM"));
        Influences& influences = mesh.influences.emplace_back();
        for (const pugi::xml_node one : children(vertex, "INFLUENCE"))
            influences.add(index(one, number(one, "ID"), most_joints - 1),
                           static_cast<float>(parse<1>(one, one.child_value()).x));
    }

    const Source& source_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

}  // namespace

std::vector<Bone> read_skeleton(const Source& source) {
    return is_xml(source) ? XmlFile(source, "SKELETON").skeleton() : BinaryFile(source, "CSF").skeleton();
}

std::vector<Submesh> read_submeshes(const Source& source) {
    return is_xml(source) ? XmlFile(source, "MESH").submeshes() : BinaryFile(source, "CMF").submeshes();
}

Clip read_animation(const Source& source) {
    Clip clip = is_xml(source) ? XmlFile(source, "ANIMATION").animation() : BinaryFile(source, "CAF").animation();
    std::erase_if(clip.tracks, [](const Track& track) { return track.times.empty(); });
    return clip;
}

Paint read_paint(const Source& source) {
    return is_xml(source) ? XmlFile(source, "MATERIAL").paint() : BinaryFile(source, "CRF").paint();
}

}  // namespace dio::cal3d
