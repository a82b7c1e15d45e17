#include <algorithm>
#include <numeric>

#include "diorama/asset/folders.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/formats/glsm.h"
#include "diorama/formats/tagged_values.h"

namespace dio::glsm {
namespace {

using glscene::Tag;
using Numbers = std::vector<std::int32_t>;

/// As a face group numbers them, and then the polygons of a group that came from an OBJ file.
enum class Mode : std::uint8_t { triangles, strip, flat_triangles, fan, quads, polygons };

struct FaceGroup {
    std::string material{};
    Mode mode = Mode::triangles;
    Numbers positions{};
    Numbers normals{};  ///< These two are empty, or have one for each of the positions.
    Numbers uvs{};
    Numbers sizes{};
};

class Reader {
public:
    explicit Reader(const Source& source) : source_(source), file_(source), neighbors_(source, model_) {}

    ModelData read() {
        if (!source_.bytes.starts_with(std::string_view("\2\0\1", 3))) source_.fail_at(0, "this is no GLScene mesh");
        for_each_object([&](std::string_view kind) { read_mesh(kind); });
        if (frames_ > 1) {
            Clip& clip = model_.clips.emplace_back(framed_clip(source_.path.stem().string(), frames_, 10, true));
            for (const auto& [node, frames] : morphing_) {
                if (frames == frames_) add_frames(clip, node, 0);
            }
        }
        if (hidden_ > 0) warn("{}: leaving out {} hidden meshes", source_.name, hidden_);
        return std::move(model_);
    }

private:
    /// `read` gets each class, without the prefix that only newer files have.
    template <class Read>
    void for_each_object(const Read& read) {
        file_.up_to(0, "the version of a list");
        if (!file_.accept(Tag::list)) file_.fail_here("expected a list");
        std::vector<std::string> classes;
        while (!file_.accept(Tag::end)) {
            if (file_.accept(Tag::no) || file_.accept(Tag::yes)) {
                file_.integer();
                continue;
            }
            const bool is_new = glscene::is_text(file_.peek());
            if (is_new) classes.push_back(file_.text());
            const std::string_view name =
                is_new ? classes.back() : classes[file_.check_index(file_.integer(), classes.size(), "class")];
            read(name.substr(name.starts_with("TGL") ? 3 : std::min<std::size_t>(name.size(), 1)));
        }
    }

    [[noreturn]] void refuse_class(std::string_view kind) const {
        file_.fail_here(fmt::format("the layout of the class {} is not known", in_quotes(kind)));
    }

    template <class T>
    std::vector<T> array() {
        file_.up_to(0, "the version of an array");
        const std::int64_t count = file_.integer();
        if (file_.integer() != sizeof(T) && count != 0) file_.fail_here("an array's items have the wrong size");
        return file_.read<T>(count);
    }

    template <class T = Vec3>
    std::vector<T> vectors() {
        std::vector<T> values = array<T>();
        file_.integer();
        return values;
    }

    /// Arrays that are not drawn, whatever the size of their items.
    void skip_array(bool of_vectors) {
        file_.integer();
        const std::int64_t count = file_.integer();
        file_.take(count, std::max<std::size_t>(file_.up_to(64, "the size of an item"), 1));
        if (of_vectors) file_.integer();
    }

    struct Shape {
        std::string name;
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        bool visible = true;
    };

    Shape read_shape() {
        Shape shape;
        const std::size_t version = file_.up_to(1, "the version of a mesh");
        shape.name = file_.text();
        shape.positions = vectors();
        if (!std::ranges::all_of(shape.positions, [](const Vec3& point) { return is_finite(point); }))
            file_.fail_here("a position is not finite");
        shape.normals = vectors();
        if (version == 1) shape.visible = file_.flag();
        return shape;
    }

    /// Returns the index of the first.
    std::size_t read_uvs(VertexPools& pools) {
        const std::size_t first = pools.uvs.size();
        for (const Vec3& uv : vectors()) pools.uvs.push_back(is_finite(Vec2(uv)) ? Vec2(uv.x, 1 - uv.y) : Vec2(0));
        return first;
    }

    FaceGroup read_group(std::string_view kind, VertexPools& pools) {
        const bool from_obj = kind == "OBJFGVertexNormalTexIndexList";
        const bool separate = from_obj || kind == "FGVertexNormalTexIndexList";
        if (!separate && kind != "FGVertexIndexList" && kind != "FGIndexTexCoordList") refuse_class(kind);
        FaceGroup group;
        const std::size_t version = file_.up_to(1, "the version of a face group");
        group.material = file_.text();
        if (version == 1) file_.integer();
        file_.integer();
        group.positions = array<std::int32_t>();
        group.mode = static_cast<Mode>(file_.up_to(4, "the mode of a face group"));
        if (kind == "FGVertexIndexList") return group;
        file_.integer();
        if (!separate) {
            const std::size_t first = read_uvs(pools);
            group.uvs.resize(pools.uvs.size() - first);
            std::iota(group.uvs.begin(), group.uvs.end(), static_cast<std::int32_t>(first));
            return group;
        }
        group.normals = array<std::int32_t>();
        group.uvs = array<std::int32_t>();
        if (!from_obj) return group;
        file_.integer();
        group.mode = file_.up_to(1, "the kind of a face group") == 0 ? Mode::polygons : Mode::strip;
        file_.text();
        file_.integer();
        file_.flag();
        if (group.mode == Mode::polygons) group.sizes = array<std::int32_t>();
        return group;
    }

    void read_targets(const Shape& base, VertexPools& pools) {
        const auto offsets = [](std::vector<Vec3> values, const std::vector<Vec3>& from) {
            if (values.size() != from.size()) values.clear();
            for (std::size_t at = 0; at < values.size(); ++at)
                values[at] = is_finite(values[at] - from[at]) ? values[at] - from[at] : Vec3(0);
            return values;
        };
        file_.integer();
        for_each_object([&](std::string_view kind) {
            if (kind != "MeshMorphTarget") refuse_class(kind);
            Shape shape = read_shape();
            file_.integer();
            MorphTarget& target = pools.targets.emplace_back(MorphTarget{shape.name});
            target.positions = offsets(std::move(shape.positions), base.positions);
            if (base.normals.size() == base.positions.size()) target.normals = offsets(shape.normals, base.normals);
        });
    }

    /// They are of no use without the bones, which the file does not hold.
    void skip_weights() {
        file_.integer();
        const std::int64_t vertices = file_.integer();
        const std::size_t bones = file_.up_to(255, "the count of a vertex's bones");
        file_.integer();
        if (bones > 0) file_.take(vertices, 8 * bones);
    }

    void read_mesh(std::string_view kind) {
        const bool has_weights = kind == "SkeletonMeshObject";
        const bool has_targets = has_weights || kind == "MorphableMeshObject";
        if (!has_targets && kind != "MeshObject") refuse_class(kind);
        const Shape shape = read_shape();
        VertexPools pools;
        pools.positions.assign(shape.positions.begin(), shape.positions.end());
        pools.normals = shape.normals;
        const std::size_t version = file_.up_to(3, "the version of a mesh");
        read_uvs(pools);
        const bool has_uvs = !pools.uvs.empty();
        if (version > 0) skip_array(version == 3);
        for (const Vec4& raw : vectors<Vec4>()) {
            const Vec4 color = is_finite(raw) ? clamp(raw, 0.0F, 1.0F) : Vec4(1);
            pools.colors.push_back({color.r, color.g, color.b, color.a});
        }
        std::vector<FaceGroup> groups;
        for_each_object([&](std::string_view group) { groups.push_back(read_group(group, pools)); });
        if (const std::size_t mode = file_.up_to(2, "the mode of a mesh"); mode != 2) {
            groups = {{.mode = static_cast<Mode>(mode), .positions = Numbers(pools.positions.size())}};
            std::iota(groups[0].positions.begin(), groups[0].positions.end(), 0);
        }
        file_.take(file_.integer());
        if (version >= 2) {
            for (std::size_t left = file_.up_to(file_.left(), "a count of arrays"); left > 0; --left) skip_array(true);
            file_.integer();
            file_.integer();
        }
        if (has_targets) read_targets(shape, pools);
        if (has_weights) skip_weights();
        if (shape.visible) {
            add_mesh(shape.name, pools, groups, has_uvs);
        } else {
            ++hidden_;
        }
    }

    /// Each corner of the group's faces, as a place in its lists.
    std::vector<std::size_t> corners_of(const FaceGroup& group, std::vector<std::uint32_t>& sizes) const {
        std::vector<std::size_t> corners;
        const std::size_t count = group.positions.size();
        if (group.mode == Mode::strip || group.mode == Mode::fan) {
            for (std::size_t at = 2; at < count; ++at) {
                const std::size_t odd = group.mode == Mode::strip ? at % 2 : 0;
                corners.insert(corners.end(), {group.mode == Mode::fan ? 0 : at - 2 + odd, at - 1 - odd, at});
                sizes.push_back(3);
            }
            return corners;
        }
        const std::int32_t fixed = group.mode == Mode::quads ? 4 : 3;
        const Numbers polygons = group.mode == Mode::polygons ? group.sizes : Numbers(count / fixed, fixed);
        std::size_t next = 0;
        for (const std::int32_t size : polygons) {
            if (size < 0 || std::cmp_greater(size, count - next))
                file_.fail_here("a polygon lacks some of its corners");
            for (std::int32_t corner = 0; corner < size; ++corner, ++next) {
                if (size >= 3) corners.push_back(next);
            }
            if (size >= 3) sizes.push_back(static_cast<std::uint32_t>(size));
        }
        return corners;
    }

    void append(const FaceGroup& group, const VertexPools& pools, bool has_uvs, Faces& faces) const {
        for (const std::size_t at : corners_of(group, faces.sizes)) {
            const std::int32_t position = group.positions[at];
            const auto set = [&](Channel& channel, const Numbers& own, std::size_t count) {
                const std::int32_t index = at < own.size() ? own[at] : position;
                if (index >= 0 && std::cmp_less(index, count))
                    channel.set(faces.corners.size(), static_cast<std::uint32_t>(index));
            };
            if (group.mode != Mode::flat_triangles) set(faces.normals, group.normals, pools.normals.size());
            if (has_uvs || !group.uvs.empty()) set(faces.uvs, group.uvs, pools.uvs.size());
            faces.corners.push_back(file_.check_index(position, pools.positions.size(), "vertex"));
        }
    }

    void add_mesh(const std::string& name, const VertexPools& pools, std::span<const FaceGroup> groups, bool has_uvs) {
        // A mesh may have a group for each strip.
        std::map<std::uint32_t, Faces> by_material;
        for (const FaceGroup& group : groups)
            append(group, pools, has_uvs, by_material[material_named(group.material, !pools.colors.empty())]);
        FaceMesher mesher(pools);
        std::vector<ModelSurface> surfaces;
        for (auto& [material, faces] : by_material) {
            faces.colors.by_position = !pools.colors.empty();
            if (!faces.corners.empty()) surfaces.push_back(mesher.build(std::move(faces), material));
        }
        const std::uint32_t node = model_.add(ModelNode{.name = name});
        model_.add_surfaces(node, surfaces);
        if (surfaces.empty()) return;
        morphing_.emplace_back(node, pools.targets.size());
        frames_ = std::max(frames_, pools.targets.size());
    }

    std::uint32_t material_named(const std::string& name, bool vertex_colors) {
        const auto [entry, fresh] = materials_.try_emplace({name, vertex_colors});
        if (!fresh) return entry->second;
        if (!name.empty() && !library_) read_libraries();
        const bool known = library_ && library_->contains(name);
        Material material = known ? library_->at(name) : plain_material(vertex_colors);
        material.name = name;
        return entry->second = model_.add(std::move(material));
    }

    /// That of the mesh's own name, or else the only one in its folder.
    void read_libraries() {
        library_.emplace();
        const std::string own = source_.path.stem().string() + ".glml";
        std::optional<std::filesystem::path> file = neighbors_.try_find(own);
        if (!file) {
            std::vector<std::filesystem::path> others = list_files(source_.path.parent_path());
            std::erase_if(others, [](const auto& other) { return extension_of(other) != ".glml"; });
            file = neighbors_.find(others.size() == 1 ? others[0].filename().string() : own);
        }
        if (!file) return;
        const auto materials = attempt([&] { return glscene::read_glml(Source::open(*file)); });
        if (!materials) warn("{}; {} is drawn without it", materials.error().message, source_.name);
        for (const Material& material : materials.value_or(std::vector<Material>()))
            library_->emplace(material.name, material);
    }

    const Source& source_;
    glscene::TaggedReader file_;
    ModelData model_;
    Neighbors neighbors_;
    std::optional<std::map<std::string, Material>> library_;
    std::map<std::pair<std::string, bool>, std::uint32_t> materials_;
    std::vector<std::pair<std::uint32_t, std::size_t>> morphing_;  ///< Nodes, and the counts of their targets.
    std::size_t frames_ = 0;
    std::size_t hidden_ = 0;
};

}  // namespace
}  // namespace dio::glsm

dio::ModelData dio::read_glsm(const Source& source) { return glsm::Reader(source).read(); }
