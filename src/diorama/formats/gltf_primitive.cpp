#include "diorama/formats/gltf_primitive.h"

#include <algorithm>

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

    Mesh read(const Pose& pose) {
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
        morph(pose.morph_weights);
        if (!pose.joints.empty()) skin(pose.joints);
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

    void morph(std::span<const float> weights) {
        for (std::size_t target = 0; target < weights.size(); ++target) {
            const auto displace = [&](const char* name, std::vector<Vec3>& values) {
                const JsonField index = primitive_["targets"].at(target)[name];
                if (!index || weights[target] == 0) return;
                const std::vector<Vec3> offsets = stream<3>(sized(read_accessor(document_, index), index));
                for (std::size_t at = 0; at < values.size(); ++at) values[at] += offsets[at] * weights[target];
            };
            displace("POSITION", mesh_.positions);
            displace("NORMAL", mesh_.normals);
        }
    }

    void skin(std::span<const DMat4> joints) {
        std::vector<DMat4> blends(mesh_.positions.size(), DMat4(0));
        for (const auto& [joints_name, weights_name] :
             {std::pair{"JOINTS_0", "WEIGHTS_0"}, {"JOINTS_1", "WEIGHTS_1"}}) {
            const std::vector<Vec4> numbers = stream<4>(attribute(joints_name));
            const std::vector<Vec4> weights = stream<4>(attribute(weights_name));
            for (std::size_t at = 0; at < std::min(numbers.size(), weights.size()); ++at) {
                for (int slot = 0; slot < 4; ++slot) {
                    const float joint = numbers[at][slot];
                    if (!(weights[at][slot] > 0)) continue;
                    if (!(joint >= 0 && joint < static_cast<float>(joints.size()))) {
                        primitive_["attributes"][joints_name].refuse(
                            fmt::format("it uses joint {}, but the skin has {}", joint, joints.size()));
                    }
                    blends[at] += joints[static_cast<std::size_t>(joint)] * double{weights[at][slot]};
                }
            }
        }
        for (std::size_t at = 0; at < blends.size(); ++at) {
            if (blends[at][3][3] <= 0) continue;
            const Affine affine = to_affine(blends[at] / blends[at][3][3]);
            mesh_.positions[at] = affine.apply(mesh_.positions[at]);
            if (!mesh_.normals.empty()) mesh_.normals[at] = affine.normal_basis() * mesh_.normals[at];
            if (!mesh_.tangents.empty())
                mesh_.tangents[at] = {affine.basis * Vec3(mesh_.tangents[at]), mesh_.tangents[at].w};
        }
    }

    /// OpenGL ignores corners that make no whole triangle or line, so files get away with them.
    void drop_unfinished_element() {
        const std::size_t size =
            mesh_.topology == Topology::triangles ? 3 : (mesh_.topology == Topology::lines ? 2 : 1);
        const std::size_t whole = mesh_.corner_count() / size * size;
        if (mesh_.indices.empty() || whole == 0) {
            for_each_stream(mesh_,
                            [&](std::string_view, auto& values) { values.resize(std::min(values.size(), whole)); });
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

SharedMesh read_primitive(Document& document, const JsonField& primitive, const Pose& pose) {
    if (!primitive["attributes"]["POSITION"]) return {};
    Mesh mesh = PrimitiveReader(document, primitive).read(pose);
    return at_place([&] { return primitive.path(); }, [&] { return SharedMesh(std::move(mesh)); });
}

}  // namespace dio::gltf
