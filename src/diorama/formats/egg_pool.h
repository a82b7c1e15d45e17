#pragma once

#include <unordered_map>

#include "diorama/formats/egg_materials.h"
#include "diorama/formats/face_mesh.h"

namespace dio::egg {

/// A `<VertexPool>`, and the faces that primitives make of it.
class Pool {
public:
    Pool(const Document& document, const Entry& entry);

    /// The place of the vertex that has this number.
    [[nodiscard]] std::uint32_t vertex(std::string_view number) const;
    /// Each of these is for a primitive's vertices, in order.
    [[nodiscard]] bool is_see_through(const Entry& primitive, std::span<const std::uint32_t> vertices) const;
    void add_faces(const Entry& primitive, std::span<const std::uint32_t> vertices, const Finish& finish, bool reversed,
                   Faces& faces);

    VertexPools data;

private:
    void read_offset(const Entry& entry, std::size_t vertex, std::vector<Vec3> MorphTarget::* list);
    std::uint32_t uv_of(std::uint32_t vertex, const Finish& finish);
    std::uint32_t color_of(const Entry& owner);
    std::uint32_t normal_of(const Entry& owner);

    const Document& document_;
    std::vector<const Entry*> entries_;
    std::unordered_map<std::int64_t, std::uint32_t> places_;
    std::map<std::string_view, std::size_t> targets_;
    std::map<std::array<float, 4>, std::uint32_t> known_colors_;
    /// For each vertex, its place in `data`. That of its UV holds for the finish beside it.
    std::vector<std::uint32_t> normals_;
    std::vector<std::uint32_t> colors_;
    std::vector<std::pair<const Finish*, std::uint32_t>> uvs_;
};

}  // namespace dio::egg
