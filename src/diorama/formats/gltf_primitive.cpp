#include "diorama/formats/gltf_primitive.h"

#include <algorithm>

#include "diorama/asset/deformation.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/formats/gltf_accessor.h"

namespace dio::gltf {
namespace {

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const JsonField& primitive)
        : document_(document),
          primitive_(primitive),
          compression_(primitive["extensions"]["KHR_draco_mesh_compression"]) {
        if (compression_) draco_ = read_draco(document, compression_);
    }

    Mesh read(const JsonField& target_names) {
        vertex_count_ = attribute("POSITION").value_or(Accessor()).count;
        read_connections();
        mesh_.positions = stream<3>(attribute("POSITION"));
        mesh_.normals = stream<3>(attribute("NORMAL"));
        mesh_.uvs = stream<2>(attribute("TEXCOORD_0"));
        mesh_.second_uvs = stream<2>(attribute("TEXCOORD_1"));
        if (!mesh_.normals.empty()) mesh_.tangents = stream<4>(attribute("TANGENT"));
        for (const Vec4& linear : stream<4>(attribute("COLOR_0"))) {
            mesh_.colors.push_back(is_finite(linear) ? from_linear(glm::clamp(linear, 0.0F, 1.0F)) : colors::white);
        }
        read_targets(target_names);
        read_influences();
        drop_unfinished_element();
        repair_normals(mesh_);
        return std::move(mesh_);
    }

private:
    std::optional<Accessor> attribute(const char* name) {
        const JsonField index = primitive_["attributes"][name];
        if (!index) return std::nullopt;
        const JsonField id = compression_["attributes"][name];
        if (!id) return sized(read_accessor(document_, index), index);
        const auto found = draco_.attributes.find(id.count());
        if (found == draco_.attributes.end()) id.refuse("the compressed mesh has no such attribute");
        found->second.normalized = document_.item("accessors", index)["normalized"].flag();
        return sized(found->second, index);
    }

    [[nodiscard]] Accessor sized(const Accessor& accessor, const JsonField& index) const {
        if (accessor.count < vertex_count_)
            index.refuse(fmt::format("it has {} values for {} positions", accessor.count, vertex_count_));
        // Without data, nothing bounds the count by the file's size.
        if (accessor.stride == 0 && accessor.count > std::size_t{1} << 22U)
            index.refuse("it has too many values for an accessor with no data");
        return accessor;
    }

    void read_connections() {
        constexpr std::array modes{Topology::points,      Topology::lines,     Topology::line_loop,
                                   Topology::line_strip,  Topology::triangles, Topology::triangle_strip,
                                   Topology::triangle_fan};
        const JsonField indices = primitive_["indices"];
        const std::size_t mode = primitive_["mode"].count(4);
        if (mode >= modes.size()) primitive_["mode"].refuse("expected 0 to 6");
        mesh_.topology = compression_ ? Topology::triangles : modes.at(mode);
        if (!indices && !compression_) return;
        if (compression_) {
            mesh_.indices = std::move(draco_.indices);
        } else {
            const Accessor accessor = read_accessor(document_, indices);
            if (accessor.component == Component::float32) indices.refuse("indices must be whole numbers");
            mesh_.indices = accessor.indices();
        }
        if (const auto highest = std::ranges::max_element(mesh_.indices);
            highest != mesh_.indices.end() && *highest >= vertex_count_) {
            indices.refuse(fmt::format("it uses vertex {}, but there are only {}", *highest, vertex_count_));
        }
        // Primitives often share one large list of vertices, and each uses a little of it.
        if (mesh_.indices.size() >= vertex_count_) return;
        std::vector<std::uint32_t>& used = selection_.emplace(mesh_.indices);
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (std::uint32_t& index : mesh_.indices)
            index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }

    template <glm::length_t N>
    [[nodiscard]] std::vector<Vector<N, float>> stream(const std::optional<Accessor>& accessor) const {
        if (!accessor) return {};
        std::vector<Vector<N, float>> values(selection_ ? selection_->size() : vertex_count_);
        for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = accessor->vector<N>(selection_ ? (*selection_)[at] : at);
        return values;
    }

    void read_targets(const JsonField& names) {
        const JsonField targets = primitive_["targets"];
        at_place([&] { return primitive_.path(); },
                 [&] { check_target_count(targets.size(), mesh_.positions.size()); });
        for (const JsonField& entry : targets.items()) {
            const auto offsets = [&](const JsonField& index) {
                return index ? stream<3>(sized(read_accessor(document_, index), index)) : std::vector<Vec3>();
            };
            const std::size_t number = mesh_.targets.size();
            MorphTarget& target = mesh_.targets.emplace_back();
            if (number < names.size()) target.name = names.at(number).text();
            target.positions = offsets(entry["POSITION"]);
            if (!mesh_.normals.empty()) target.normals = offsets(entry["NORMAL"]);
        }
    }

    void read_influences() {
        for (int set = 0;; ++set) {
            const std::string name = fmt::format("JOINTS_{}", set);
            const std::vector<Vec4> joints = stream<4>(attribute(name.c_str()));
            const std::vector<Vec4> weights = stream<4>(attribute(fmt::format("WEIGHTS_{}", set).c_str()));
            if (joints.empty() || weights.empty()) return;
            mesh_.influences.resize(joints.size());
            for (std::size_t at = 0; at < 4 * joints.size(); ++at) {
                const float joint = joints[at / 4][static_cast<int>(at % 4)];
                const float weight = weights[at / 4][static_cast<int>(at % 4)];
                if (!(weight > 0)) continue;
                if (!(joint >= 0 && joint < most_joints))
                    primitive_["attributes"][name.c_str()].refuse(fmt::format("it uses joint {}", joint));
                mesh_.influences[at / 4].add(static_cast<std::size_t>(joint), weight);
            }
        }
    }

    /// OpenGL ignores corners that make no whole triangle or line, so files get away with them.
    void drop_unfinished_element() {
        const std::size_t size =
            mesh_.topology == Topology::triangles ? 3 : (mesh_.topology == Topology::lines ? 2 : 1);
        const std::size_t whole = mesh_.corner_count() / size * size;
        if (mesh_.indices.empty() || whole == 0) {
            for_each_vertex_list(
                mesh_, [&](std::string_view, auto& values) { values.resize(std::min(values.size(), whole)); });
        }
        mesh_.indices.resize(std::min(mesh_.indices.size(), whole));
    }

    Document& document_;
    JsonField primitive_;
    JsonField compression_;
    DracoPrimitive draco_;
    std::size_t vertex_count_ = 0;
    std::optional<std::vector<std::uint32_t>> selection_;
    Mesh mesh_;
};

}  // namespace

SharedMesh read_primitive(Document& document, const JsonField& primitive, const JsonField& target_names) {
    if (!primitive["attributes"]["POSITION"]) return {};
    Mesh mesh = PrimitiveReader(document, primitive).read(target_names);
    return at_place([&] { return primitive.path(); }, [&] { return SharedMesh(std::move(mesh)); });
}

}  // namespace dio::gltf
