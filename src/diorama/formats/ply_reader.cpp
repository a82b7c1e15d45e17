#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/ply.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

enum class Scalar : std::uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };
constexpr std::array<std::size_t, 8> scalar_bytes{1, 1, 2, 2, 4, 4, 4, 8};
enum class Encoding : std::uint8_t { text, little_endian, big_endian };

/// What a property means to us; an index into a row of values.
enum Role : std::uint8_t {
    x,
    y,
    z,
    nx,
    ny,
    nz,
    u,
    v,
    red,
    green,
    blue,
    alpha,
    end1,
    end2,
    page,
    corners,
    corner_uvs,
    ignored
};

struct PlyProperty {
    Role role;
    Scalar type;
    std::optional<Scalar> length;  ///< Of a list.
};

struct Element {
    std::string name;
    std::size_t count;
    std::size_t line;
    std::vector<PlyProperty> properties;

    [[nodiscard]] const PlyProperty* find(Role role) const {
        const auto found = std::ranges::find(properties, role, &PlyProperty::role);
        return found == properties.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool has(Role role) const { return find(role) != nullptr; }
};

Role role_of(const std::string& name, bool list) {
    static const std::map<std::string_view, Role> roles{{"x", x},
                                                        {"y", y},
                                                        {"z", z},
                                                        {"nx", nx},
                                                        {"ny", ny},
                                                        {"nz", nz},
                                                        {"normal_x", nx},
                                                        {"normal_y", ny},
                                                        {"normal_z", nz},
                                                        {"u", u},
                                                        {"s", u},
                                                        {"texture_u", u},
                                                        {"texture_s", u},
                                                        {"v", v},
                                                        {"t", v},
                                                        {"texture_v", v},
                                                        {"texture_t", v},
                                                        {"red", red},
                                                        {"r", red},
                                                        {"diffuse_red", red},
                                                        {"green", green},
                                                        {"g", green},
                                                        {"diffuse_green", green},
                                                        {"blue", blue},
                                                        {"b", blue},
                                                        {"diffuse_blue", blue},
                                                        {"alpha", alpha},
                                                        {"vertex1", end1},
                                                        {"vertex2", end2},
                                                        {"texnumber", page},
                                                        {"vertex_indices", corners},
                                                        {"vertex_index", corners},
                                                        {"texcoord", corner_uvs}};
    const auto found = roles.find(name);
    return found != roles.end() && (found->second >= corners) == list ? found->second : ignored;
}

class PlyReader {
public:
    explicit PlyReader(const Source& source) : source_(source), text_(source) {}

    ModelData read() {
        read_header();
        for (const Element& element : elements_) {
            element_ = &element;
            for (row_number_ = 0; row_number_ < element.count && !element.properties.empty(); ++row_number_) {
                read_row(element);
                if (row_number_ == 0) begin(element);
                if (take_ != nullptr) (this->*take_)();
            }
        }
        return build();
    }

private:
    Scalar read_type(std::string_view word) const {
        constexpr std::array names{"char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
                                   "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
        const auto* found =
            std::ranges::find_if(names, [&](const char* name) { return same_ignoring_case(word, name); });
        if (found == names.end()) text_.fail_expected("a type such as float or uchar", word);
        return static_cast<Scalar>((found - names.begin()) % 8);
    }

    void read_header() {
        if (!same_ignoring_case(text_.any_word(), "ply"))
            text_.fail_here("this is not a PLY file, which begins with \"ply\"");
        for (std::string key; key != "end_header"; text_.next_line()) {
            key = lower_case(text_.any_word());
            if (key.empty()) text_.fail_expected("\"end_header\"", key);
            if (key == "format") {
                constexpr std::array<std::string_view, 3> names{"ascii", "binary_little_endian", "binary_big_endian"};
                const std::string name = lower_case(text_.word());
                if (std::ranges::count(names, name) == 0)
                    text_.fail_expected("ascii, binary_little_endian or binary_big_endian", name);
                encoding_ = static_cast<Encoding>(std::ranges::find(names, name) - names.begin());
            } else if (key == "element") {
                std::string name = lower_case(text_.word());
                elements_.push_back(
                    {std::move(name), static_cast<std::size_t>(text_.to_integer(text_.word())), text_.line(), {}});
            } else if (key == "property") {
                if (elements_.empty()) text_.fail_here("this property belongs to no element");
                const std::string_view first = text_.word();
                const auto length =
                    same_ignoring_case(first, "list") ? std::optional(read_type(text_.word())) : std::nullopt;
                const Scalar type = read_type(length ? text_.word() : first);
                elements_.back().properties.push_back(
                    {role_of(lower_case(text_.word()), length.has_value()), type, length});
            } else if (key == "comment") {
                const std::string subject = lower_case(text_.word());
                if (subject == "texturefile") textures_.push_back(text_.rest());
                if (subject == "loose_points") has_loose_points_ = true;
            }
        }
        at_ = text_.offset();
        check_counts();
    }

    void check_counts() {
        std::size_t left = source_.bytes.size() - at_ + (encoding_ == Encoding::text ? 1 : 0);
        for (const Element& element : elements_) {
            std::size_t least = 0;
            for (const PlyProperty& property : element.properties) {
                least += encoding_ == Encoding::text
                             ? 2
                             : scalar_bytes.at(static_cast<std::size_t>(property.length.value_or(property.type)));
            }
            if (least > 0 && element.count > left / least) {
                text_.fail_on_line(
                    element.line, fmt::format("{} of {} do not fit in the {} bytes that follow; the file is cut short",
                                              static_cast<std::int64_t>(element.count), in_quotes(element.name), left));
            }
            left -= least * element.count;
            if (element.name != "vertex") continue;
            if (!element.has(x) || !element.has(y)) text_.fail_on_line(element.line, "these vertices have no x and y");
            vertex_count_ += element.count;
        }
        if (vertex_count_ == 0) text_.fail_here("the header lists no vertices");
    }

    [[noreturn]] void fail_in_row(std::string_view cause) const {
        const std::string message =
            fmt::format("{} {} of {}: {}", on_one_line(element_->name), row_number_ + 1, element_->count, cause);
        if (encoding_ == Encoding::text) text_.fail_here(message);
        source_.fail_at(at_, message);
    }

    template <class T>
    double binary_value() {
        if (source_.bytes.size() - at_ < sizeof(T)) fail_in_row("the file is cut short");
        auto bytes = read_value<std::array<char, sizeof(T)>>(source_.bytes, at_);
        at_ += sizeof(T);
        if (encoding_ == Encoding::big_endian) std::ranges::reverse(bytes);
        return static_cast<double>(std::bit_cast<T>(bytes));
    }

    double value(Scalar type) {
        if (encoding_ == Encoding::text) return text_.to_number(text_.any_word());
        switch (type) {
            case Scalar::int8: return binary_value<std::int8_t>();
            case Scalar::uint8: return binary_value<std::uint8_t>();
            case Scalar::int16: return binary_value<std::int16_t>();
            case Scalar::uint16: return binary_value<std::uint16_t>();
            case Scalar::int32: return binary_value<std::int32_t>();
            case Scalar::uint32: return binary_value<std::uint32_t>();
            case Scalar::float32: return binary_value<float>();
            default: return binary_value<double>();
        }
    }

    void read_row(const Element& element) {
        for (const auto& [role, type, length] : element.properties) {
            if (!length) {
                row_[role] = value(type);
                continue;
            }
            const double count = value(*length);
            if (!(count >= 0 && count <= static_cast<double>(source_.bytes.size())))
                fail_in_row(fmt::format("a list cannot have {} items", count));
            std::vector<double>& list = lists_[role - corners];
            list.clear();
            for (auto left = static_cast<std::size_t>(count); left > 0; --left) list.push_back(value(type));
        }
    }

    /// Chooses what to do with an element's rows.
    void begin(const Element& element) {
        const PlyProperty* color = element.find(red);
        has_color_ = color != nullptr;
        has_normal_ = element.has(nx);
        has_uv_ = element.has(u) || element.has(corner_uvs);
        color_scale_ = has_color_ && color->type == Scalar::uint16 ? 1 / 65535.0 : 1 / 255.0;
        floating_colors_ = floating_colors_ || (has_color_ && color->type >= Scalar::float32);
        if (!element.has(alpha)) row_[alpha] = 0;
        if (!element.has(page)) row_[page] = 0;
        take_ = nullptr;
        if (element.name == "vertex") {
            take_ = &PlyReader::take_vertex;
            pools_.positions.reserve(vertex_count_);
        } else if (element.name == "face" && element.has(corners)) {
            take_ = &PlyReader::take_face;
            faces_.resize(std::max<std::size_t>(textures_.size(), 1));
            faces_[0].corners.reserve(3 * element.count);
        } else if (element.name == "tristrips" && element.has(corners)) {
            take_ = &PlyReader::take_strips;
            faces_.resize(std::max<std::size_t>(textures_.size(), 1));
        } else if (element.name == "edge" && element.has(end1) && element.has(end2)) {
            take_ = &PlyReader::take_edge;
        }
    }

    static float tame(double number) { return std::abs(number) < 1e30 ? static_cast<float>(number) : 0; }
    [[nodiscard]] Color row_color() const {
        const auto channel = [&](Role role) { return tame(row_[role] * color_scale_); };
        return {channel(red), channel(green), channel(blue), channel(alpha)};
    }

    void take_vertex() {
        pools_.positions.emplace_back(row_[x], row_[y], row_[z]);
        if (has_normal_) pools_.normals.emplace_back(tame(row_[nx]), tame(row_[ny]), tame(row_[nz]));
        if (has_uv_) pools_.uvs.emplace_back(tame(row_[u]), 1 - tame(row_[v]));
        if (has_color_) pools_.colors.push_back(row_color());
        vertex_uvs_ = has_uv_;
        vertex_colors_ = has_color_;
    }

    [[nodiscard]] std::uint32_t vertex(double index) const {
        if (!(index >= 0 && index < static_cast<double>(vertex_count_))) {
            fail_in_row(fmt::format("uses vertex {}, but there are only {}, counted from 0", index, vertex_count_));
        }
        return static_cast<std::uint32_t>(index);
    }

    void take_face() {
        const std::vector<double>& indices = lists_[0];
        const std::vector<double>& uvs = lists_[1];
        if (indices.size() < 3) return;
        Faces& faces = faces_[row_[page] >= 1 && row_[page] < static_cast<double>(faces_.size())
                                  ? static_cast<std::size_t>(row_[page])
                                  : 0];
        const bool own_color = has_color_ && !vertex_colors_;
        if (own_color) pools_.colors.push_back(row_color());
        for (std::size_t at = 0; at < indices.size(); ++at) {
            if (own_color) faces.colors.set(faces.corners.size(), static_cast<std::uint32_t>(pools_.colors.size() - 1));
            if (has_uv_ && uvs.size() == 2 * indices.size()) {
                faces.uvs.set(faces.corners.size(),
                              corner_uv({tame(uvs[2 * at]), 1 - tame(uvs[2 * at + 1])}, vertex(indices[at])));
            }
            faces.corners.push_back(vertex(indices[at]));
        }
        faces.sizes.push_back(static_cast<std::uint32_t>(indices.size()));
    }

    /// Corners list their UVs by value; those that agree with the vertex's last share its index.
    std::uint32_t corner_uv(const Vec2& uv, std::uint32_t position) {
        last_uvs_.resize(vertex_count_, no_index);
        std::uint32_t& last = last_uvs_[position];
        if (last == no_index || pools_.uvs[last] != uv) {
            last = static_cast<std::uint32_t>(pools_.uvs.size());
            pools_.uvs.push_back(uv);
        }
        return last;
    }

    void take_strips() {
        const std::vector<double>& strip = lists_[0];
        std::size_t run = 0;
        for (std::size_t at = 0; at < strip.size(); ++at) {
            run = strip[at] < 0 ? 0 : run + 1;
            if (run < 3) continue;
            const std::size_t odd = 1 - run % 2;
            faces_[0].corners.insert(faces_[0].corners.end(),
                                     {vertex(strip[at - 2]), vertex(strip[at - 1 + odd]), vertex(strip[at - odd])});
            faces_[0].sizes.push_back(3);
        }
    }

    void take_edge() { edges_.corners.insert(edges_.corners.end(), {vertex(row_[end1]), vertex(row_[end2])}); }

    /// Brings colors into 0 to 1, and says whether any is transparent.
    bool settle_colors() {
        float brightest = 0;
        float most_opaque = 0;
        for (const Color& color : pools_.colors) {
            brightest = std::max({brightest, color.r, color.g, color.b});
            most_opaque = std::max(most_opaque, color.a);
        }
        const float scale = floating_colors_ && brightest < 2.0F / 255 ? 255 : 1;
        const auto settle = [&](float value) { return std::clamp(value * scale, 0.0F, 1.0F); };
        // Scanners write an alpha of 0 throughout for none.
        for (Color& color : pools_.colors)
            color = {settle(color.r), settle(color.g), settle(color.b), most_opaque > 0 ? settle(color.a) : 1};
        return std::ranges::any_of(pools_.colors, [](const Color& color) { return color.a < 0.998F; });
    }

    /// The vertices that no face or edge uses, if the file has neither or says that they are meant.
    [[nodiscard]] Faces loose_points() const {
        Faces points;
        points.topology = Topology::points;
        const auto unused = [](const Faces& faces) { return faces.corners.empty(); };
        if (!has_loose_points_ && !std::ranges::all_of(faces_, unused)) return points;
        std::vector<bool> used(vertex_count_);
        for (const Faces& faces : faces_) {
            for (const std::uint32_t corner : faces.corners) used[corner] = true;
        }
        // Scanners mark the rays that hit nothing with NaN.
        for (std::uint32_t index = 0; index < vertex_count_; ++index) {
            if (!used[index] && length(pools_.positions[index]) < 1e38) points.corners.push_back(index);
        }
        return points;
    }

    /// Takes the opaque triangles out of a translucent surface, so that they hide what is behind them.
    static void add_opaque_part(ModelData& model, ModelSurface& surface) {
        const Mesh& mesh = surface.mesh->data();
        if (mesh.colors.empty()) return;
        std::array<std::vector<std::uint32_t>, 2> groups;
        for (std::size_t corner = 0; corner < 3 * mesh.triangle_count(); corner += 3) {
            const std::array vertices{mesh.vertex(corner), mesh.vertex(corner + 1), mesh.vertex(corner + 2)};
            auto& group = groups.at(
                std::ranges::all_of(vertices, [&](std::uint32_t vertex) { return mesh.colors[vertex].a == 1; }) ? 0
                                                                                                                : 1);
            group.insert(group.end(), vertices.begin(), vertices.end());
        }
        if (groups[0].empty()) return;
        Material material = model.materials[surface.material];
        material.alpha = AlphaMode::automatic;
        const std::uint32_t opaque = model.add(std::move(material));
        if (groups[1].empty()) {
            surface.material = opaque;
            return;
        }
        const auto part = [&](std::vector<std::uint32_t>& indices) {
            Mesh copy = mesh;
            copy.indices = std::move(indices);
            return SharedMesh(std::move(copy));
        };
        model.add_surfaces(no_index, std::array{ModelSurface{part(groups[0]), opaque, surface.origin}});
        surface.mesh = part(groups[1]);
    }

    ModelData build() {
        ModelData model;
        Neighbors neighbors(source_, model);
        Material material = plain_material(!pools_.colors.empty());
        if (settle_colors()) material.alpha = AlphaMode::blend;
        const std::size_t pages = faces_.size();
        edges_.topology = Topology::lines;
        faces_.push_back(std::move(edges_));
        faces_.push_back(loose_points());

        FaceMesher mesher(pools_);
        for (std::size_t index = 0; index < faces_.size(); ++index) {
            Faces& faces = faces_[index];
            if (faces.corners.empty()) continue;
            check_positions(faces);
            faces.normals.by_position = !pools_.normals.empty();
            faces.uvs.by_position = vertex_uvs_ && faces.uvs.corners.empty();
            faces.colors.by_position = vertex_colors_;
            Material own = material;
            if (index < std::min(pages, textures_.size()) && !pools_.uvs.empty())
                own.texture.image = neighbors.image(textures_[index]);
            if (own.texture.usable()) {
                own.color = colors::white;
                faces.colors = {};  // They repeat the texture, for programs that show none.
            }
            const bool blends = own.alpha == AlphaMode::blend;
            ModelSurface surface = mesher.build(std::move(faces), model.add(std::move(own)));
            if (blends) add_opaque_part(model, surface);
            model.add_surfaces(no_index, std::array{surface});
        }
        return model;
    }

    void check_positions(const Faces& faces) const {
        const auto sound = [](const DVec3& position) { return dot(position, position) < 1e76; };
        if (std::ranges::all_of(pools_.positions, sound)) return;
        for (const std::uint32_t corner : faces.corners) {
            if (!sound(pools_.positions[corner]))
                fail("{}: vertex {}: its position is not finite", source_.name, corner + 1);
        }
    }

    const Source& source_;
    TextReader text_;
    Encoding encoding_ = Encoding::text;
    std::vector<Element> elements_;
    std::vector<std::string_view> textures_;
    bool has_loose_points_ = false;
    std::size_t vertex_count_ = 0;

    std::size_t at_ = 0;  ///< In binary data.
    const Element* element_ = nullptr;
    std::size_t row_number_ = 0;
    std::array<double, ignored + 1> row_{};
    std::array<std::vector<double>, 3> lists_;
    void (PlyReader::*take_)() = nullptr;
    bool has_color_ = false;
    bool has_normal_ = false;
    bool has_uv_ = false;
    double color_scale_ = 1;

    VertexPools pools_;
    bool vertex_uvs_ = false;
    bool vertex_colors_ = false;
    bool floating_colors_ = false;
    std::vector<std::uint32_t> last_uvs_;
    std::vector<Faces> faces_;  ///< By texture.
    Faces edges_;
};

}  // namespace

ModelData read_ply(const Source& source) { return PlyReader(source).read(); }

}  // namespace dio
