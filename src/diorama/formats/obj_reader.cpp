#include <algorithm>
#include <numeric>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/mtl.h"
#include "diorama/formats/obj.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

/// The highest index of one kind, which is checked at the end because faces may come before their vertices.
struct HighestUse {
    std::string_view kind;
    std::size_t count = 0;
    std::size_t line = 0;
};

/// An object or a group, with its faces by material and topology.
struct Part {
    std::uint32_t node;
    std::map<std::pair<std::string_view, Topology>, Faces> faces;
};

class ObjReader {
public:
    explicit ObjReader(const Source& source) : source_(source), text_(source), neighbors_(source, model_) {}

    ModelData read() {
        do {
            read_statement(text_.word());
        } while (text_.next_line());
        check(highest_position_, pools_.positions.size());
        check(highest_uv_, pools_.uvs.size());
        check(highest_normal_, pools_.normals.size());
        if (pools_.positions.empty() && foreign_line_ != 0)
            text_.fail_on_line(foreign_line_, "this is not an OBJ file");
        if (pools_.positions.empty()) text_.fail_here("the file ends before any vertex");
        if (parts_.empty()) make_point_cloud();
        build();
        return std::move(model_);
    }

private:
    void read_statement(std::string_view key) {
        const auto is = [&](std::string_view name) {
            return key.size() == name.size() && (key == name || same_ignoring_case(key, name));
        };
        if (is("v")) {
            read_position();
        } else if (is("f")) {
            read_element(Topology::triangles);
        } else if (is("vn")) {
            pools_.normals.emplace_back(DVec3{number(), number(), number()});
        } else if (is("vt")) {
            const DVec3 uv{number(), 1 - parse_number(text_.word()).value_or(0), 0};
            pools_.uvs.push_back(length(uv) < 1e30 ? Vec2(uv) : Vec2(0));
        } else if (is("l") || is("p")) {
            read_element(is("l") ? Topology::lines : Topology::points);
        } else if (is("s")) {
            const double group = parse_number(text_.word()).value_or(0);
            smoothing_ = group > 0 && group < 1e9 ? static_cast<std::uint32_t>(group) : 0;
        } else if (is("o") || is("g") || is("usemtl")) {
            if (is("o")) group_ = {};
            (is("o") ? object_ : (is("g") ? group_ : material_)) = text_.rest();
            faces_ = nullptr;
        } else if (is("mtllib")) {
            read_libraries();
        } else if (is("curv") || is("surf")) {
            if (!std::exchange(warned_of_curves_, true))
                warn("{}:{}: free-form curves and surfaces are left out", source_.name, text_.line());
        } else if (foreign_line_ == 0 && !key.empty() && !key.starts_with('#')) {
            foreign_line_ = text_.line();
        }
    }

    double number() {
        const double value = text_.to_number(text_.word());
        return std::abs(value) < 1e30 ? value : 0;
    }

    void read_position() {
        const auto coordinate = [&] { return text_.to_coordinate(text_.word()); };
        pools_.positions.push_back(DVec3{coordinate(), coordinate(), coordinate()});
        const std::string_view fourth = text_.word();
        if (fourth.empty()) return;
        const std::array channels{parse_number(fourth), parse_number(text_.word()), parse_number(text_.word())};
        if (!channels[0] || !channels[1] || !channels[2]) return;  // A weight, or a comment.
        const DVec3 given(*channels[0], *channels[1], *channels[2]);
        const Vec3 color = is_finite(given) ? glm::clamp(given, 0.0, 255.0) : DVec3(1);
        brightest_ = std::max({brightest_, color.r, color.g, color.b});
        pools_.colors.resize(pools_.positions.size() - 1, colors::white);
        pools_.colors.push_back({color.r, color.g, color.b});
    }

    std::uint32_t index(std::string_view word, std::size_t defined, HighestUse& highest) {
        // OBJ counts from 1, and a negative index counts back from the latest vertex.
        const std::int64_t given = text_.to_integer(word);
        const std::int64_t count = given < 0 ? static_cast<std::int64_t>(defined) + given + 1 : given;
        if (count < 1 || count > std::numeric_limits<std::int32_t>::max()) {
            text_.fail_here(
                fmt::format("there is no {} {}; {} are defined, counted from 1", highest.kind, given, defined));
        }
        if (static_cast<std::size_t>(count) > highest.count)
            highest = {highest.kind, static_cast<std::size_t>(count), text_.line()};
        return static_cast<std::uint32_t>(count - 1);
    }

    void check(const HighestUse& highest, std::size_t defined) const {
        if (highest.count <= defined) return;
        text_.fail_on_line(highest.line,
                           fmt::format("uses {} {}, but only {} are defined", highest.kind, highest.count, defined));
    }

    void add_corner(Faces& faces, std::string_view word) {
        const auto field = [&] {
            const auto slash = static_cast<std::size_t>(std::ranges::find(word, '/') - word.begin());
            const std::string_view found = word.substr(0, slash);
            word.remove_prefix(std::min(slash + 1, word.size()));
            return found;
        };
        const auto given = [](std::string_view text) { return !text.empty() && text != "0"; };
        const std::size_t corner = faces.corners.size();
        faces.corners.push_back(index(field(), pools_.positions.size(), highest_position_));
        if (word.empty()) return;
        if (const auto uv = field(); given(uv)) faces.uvs.set(corner, index(uv, pools_.uvs.size(), highest_uv_));
        if (const auto normal = field(); given(normal))
            faces.normals.set(corner, index(normal, pools_.normals.size(), highest_normal_));
    }

    void read_element(Topology topology) {
        words_.clear();
        for (auto word = text_.word(); !word.empty() && !word.starts_with('#'); word = text_.word())
            words_.push_back(word);
        if (topology == Topology::triangles && words_.size() < 3) {
            if (!TextReader(text_).next_line()) text_.fail_expected("three corners", "");
            topology = Topology::lines;  // What some exporters write for a loose edge.
        }
        if (words_.size() < (topology == Topology::lines ? 2 : 1)) return;
        Faces& faces = current_faces(topology);
        for (std::size_t at = 0; at < words_.size(); ++at) {
            if (topology == Topology::lines && at > 1) add_corner(faces, words_[at - 1]);
            add_corner(faces, words_[at]);
        }
        if (topology != Topology::triangles) return;
        faces.sizes.push_back(static_cast<std::uint32_t>(words_.size()));
        if (!smoothing_ || !faces.normals.corners.empty()) return;
        // Faces outside any smoothing group each get a number of their own.
        const auto group =
            *smoothing_ != 0 ? *smoothing_ : static_cast<std::uint32_t>(0x80000000U + faces.sizes.size());
        faces.smoothing.corners.resize(faces.corners.size() - words_.size(), no_index);
        faces.smoothing.corners.resize(faces.corners.size(), group);
    }

    Part& part(std::string_view object, std::string_view group, std::uint32_t parent) {
        const auto [found, added] = parts_.try_emplace({object, group}, Part{no_index, {}});
        const std::string_view name = group.empty() ? object : group;
        if (added && !name.empty()) found->second.node = model_.add({.name = std::string(name), .parent = parent});
        return found->second;
    }

    Faces& current_faces(Topology topology) {
        if (faces_ != nullptr && faces_->topology == topology) return *faces_;
        Part* owner = &part(object_, "", no_index);
        if (!group_.empty() && group_ != object_) owner = &part(object_, group_, owner->node);
        faces_ = &owner->faces[{material_, topology}];
        faces_->topology = topology;
        return *faces_;
    }

    void make_point_cloud() {
        Faces& points = current_faces(Topology::points);
        points.corners.resize(pools_.positions.size());
        std::iota(points.corners.begin(), points.corners.end(), 0U);
        points.normals.by_position = pools_.normals.size() == pools_.positions.size();
    }

    void read_libraries() {
        // The statement lists files, but most exporters write one name, spaces and all.
        std::string_view whole = TextReader(text_).rest();
        if (whole.size() > 1 && whole.starts_with('"') && whole.ends_with('"'))
            whole = whole.substr(1, whole.size() - 2);
        std::vector<std::string_view> names;
        for (auto word = text_.word(); !word.empty(); word = text_.word()) names.push_back(word);
        if (!std::ranges::all_of(names, [](auto name) { return extension_of(name) == ".mtl"; })) names = {whole};
        // A model and its library are often renamed together, and the statement left as it was.
        const std::string namesake = source_.path.stem().string() + ".mtl";
        if (names.size() == 1 && !neighbors_.try_find(names[0]) && neighbors_.try_find(namesake)) {
            warn("{}: {} is missing; using {}", source_.name, in_quotes(names[0]), in_quotes(namesake));
            names = {namesake};
        }
        for (const std::string_view name : names) {
            const auto path = neighbors_.find(name);
            if (!path || std::ranges::count(libraries_, *path) > 0) continue;
            libraries_.push_back(*path);
            const auto materials = attempt([&] {
                const Source library = Source::open(*path);
                Neighbors beside(library, model_);
                return read_mtl(library, beside);
            });
            if (!materials) fail("{}:{}: {}", source_.name, text_.line(), materials.error().message);
            for (const Material& material : *materials) defined_.emplace(material.name, material);
        }
    }

    std::uint32_t material_index(std::string_view name) {
        const auto [used, added] = used_.try_emplace(name, no_index);
        if (!added) return used->second;
        auto found = defined_.find(name);
        if (found == defined_.end() && !name.empty()) {
            found = std::ranges::find_if(defined_,
                                         [&](const auto& entry) { return same_ignoring_case(entry.first, name); });
            if (found == defined_.end() && !libraries_.empty())
                warn("{}: material {} is not defined", source_.name, in_quotes(name));
        }
        Material material = found == defined_.end() ? plain_material(!pools_.colors.empty()) : found->second;
        material.name = name;
        return used->second = model_.add(std::move(material));
    }

    void build() {
        const float scale = brightest_ > 2 ? 1.0F / 255 : 1;
        for (Color& color : pools_.colors) {
            color = {std::min(color.r * scale, 1.0F), std::min(color.g * scale, 1.0F), std::min(color.b * scale, 1.0F)};
        }
        FaceMesher mesher(pools_);
        for (auto& [names, part] : parts_) {
            std::vector<ModelSurface> surfaces;
            for (auto& [key, faces] : part.faces) {
                faces.colors.by_position = !pools_.colors.empty();
                surfaces.push_back(mesher.build(std::move(faces), material_index(key.first)));
            }
            model_.add_surfaces(part.node, surfaces);
        }
    }

    const Source& source_;
    TextReader text_;
    ModelData model_;
    Neighbors neighbors_;
    VertexPools pools_;
    float brightest_ = 0;
    HighestUse highest_position_{"vertex"};
    HighestUse highest_uv_{"texture vertex"};
    HighestUse highest_normal_{"normal"};

    std::string_view object_;
    std::string_view group_;
    std::string_view material_;
    std::optional<std::uint32_t> smoothing_;
    std::map<std::pair<std::string_view, std::string_view>, Part> parts_;
    Faces* faces_ = nullptr;
    std::vector<std::string_view> words_;

    std::vector<std::filesystem::path> libraries_;
    std::map<std::string, Material, std::less<>> defined_;
    std::map<std::string_view, std::uint32_t> used_;
    std::size_t foreign_line_ = 0;
    bool warned_of_curves_ = false;
};

}  // namespace

ModelData read_obj(const Source& source) { return ObjReader(source).read(); }

}  // namespace dio
