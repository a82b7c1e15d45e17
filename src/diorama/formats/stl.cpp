#include "diorama/formats/stl.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

constexpr std::size_t header_bytes = 84;
constexpr std::size_t facet_bytes = 50;

/// Equal corners become one vertex. With no normals the mesh is shaded flat, as the format means it.
SharedMesh weld(const std::vector<Vec3>& corners) {
    Mesh mesh;
    if (corners.empty()) return mesh;
    mesh.indices.resize(corners.size());
    mesh.positions.resize(meshopt_generateVertexRemap(mesh.indices.data(), nullptr, corners.size(), corners.data(),
                                                      corners.size(), sizeof(Vec3)));
    meshopt_remapVertexBuffer(mesh.positions.data(), corners.data(), corners.size(), sizeof(Vec3), mesh.indices.data());
    return mesh;
}

/// A binary file may begin with "solid" too, but its count of facets has a byte that text does not.
bool is_text(const Source& source) {
    const std::string_view start = std::string_view(source.bytes).substr(0, header_bytes + facet_bytes);
    const bool fits = start.size() >= header_bytes &&
                      source.bytes.size() == header_bytes + facet_bytes * read_value<std::uint32_t>(start, 80);
    if (fits) return false;
    const bool binary_bytes =
        std::ranges::any_of(start, [](char byte) { return static_cast<unsigned char>(byte) < '\t'; });
    return same_ignoring_case(TextReader(source).any_word().substr(0, 5), "solid") && !binary_bytes;
}

void read_binary(const Source& source, ModelData& model) {
    const std::string_view bytes = source.bytes;
    if (bytes.size() < header_bytes)
        source.fail_at(bytes.size(), "the file ends inside the header; it is cut short, or not STL");
    const std::size_t count = read_value<std::uint32_t>(bytes, 80);
    const std::size_t room = (bytes.size() - header_bytes) / facet_bytes;
    if (count > room || (count == 0 && room > 0)) {
        source.fail_at(
            80, fmt::format("the header counts {} triangles, but the file has room for {}; it is cut short, or not STL",
                            count, room));
    }
    std::vector<Vec3> corners;
    corners.reserve(3 * count);
    for (std::size_t at = header_bytes; corners.size() < 3 * count; at += facet_bytes) {
        for (const Vec3& corner : read_value<Triangle>(bytes, at + sizeof(Vec3))) {
            if (!is_finite(corner)) source.fail_at(at, "a corner of this triangle is not finite");
            corners.push_back(corner);
        }
    }
    model.add_surfaces(no_index, std::array{ModelSurface{weld(corners), 0}});
}

void read_solid(TextReader& text, ModelData& model) {
    const std::string_view name = text.rest();
    std::vector<DVec3> points;
    std::size_t loop_start = 0;
    for (std::string_view word = text.any_word(); !same_ignoring_case(word.substr(0, 8), "endsolid");
         word = text.any_word()) {
        const auto coordinate = [&] { return text.to_coordinate(text.any_word()); };
        if (word.empty()) text.fail_expected("\"endsolid\"", word);
        if (same_ignoring_case(word, "vertex")) {
            if (points.size() - loop_start >= 3) points.insert(points.end(), {points[loop_start], points.back()});
            points.push_back(DVec3{coordinate(), coordinate(), coordinate()});
        } else if (same_ignoring_case(word, "endloop") || same_ignoring_case(word, "endfacet")) {
            if (points.size() % 3 != 0) text.fail_here("this facet has fewer than three vertices");
            loop_start = points.size();
        }
    }
    if (points.size() % 3 != 0) text.fail_here("the last facet has fewer than three vertices");
    text.next_line();

    Aabb box;
    for (const DVec3& point : points) box.add(point);
    const DVec3 origin = origin_for(box);
    std::vector<Vec3> corners(points.size());
    std::ranges::transform(points, corners.begin(), [&](const DVec3& point) { return Vec3(point - origin); });
    model.add_surfaces(model.add(ModelNode{.name = std::string(name)}),
                       std::array{ModelSurface{weld(corners), 0, origin}});
}

void write_facet(std::string& bytes, const FlatSurface& surface, std::size_t index, bool as_text) {
    const auto [a, b, c] = surface.mesh.triangle(index);
    const Vec3 normal = normalize_or(cross(b - a, c - a), Vec3(0));
    const auto corner = [&](std::size_t at) { return surface.position(surface.mesh.vertex(3 * index + at)); };
    if (!as_text) {
        append_value(bytes, std::array<Vec3, 4>{normal, corner(0), corner(1), corner(2)});
        append_value(bytes, std::uint16_t{0});
        return;
    }
    bytes += "facet normal";
    append_position(bytes, normal, false);
    bytes += "\nouter loop";
    for (std::size_t at = 0; at < 3; ++at) {
        bytes += "\nvertex";
        append_position(bytes, corner(at), true);
    }
    bytes += "\nendloop\nendfacet\n";
}

}  // namespace

ModelData read_stl(const Source& source) {
    ModelData model;
    model.add(plain_material(false));
    if (!is_text(source)) {
        read_binary(source, model);
        return model;
    }
    TextReader text(source);
    while (same_ignoring_case(text.any_word().substr(0, 5), "solid")) read_solid(text, model);
    return model;
}

std::vector<OutputFile> write_stl(const ModelData& model, const std::filesystem::path& path) {
    const bool as_text = needs_doubles(model);
    std::string bytes = as_text ? "solid model\n" : fmt::format("{:80}", "Diorama") + std::string(4, '\0');
    std::uint32_t count = 0;
    bool dropped = false;
    for_each_flat_surface(model, [&](const FlatSurface& surface) {
        dropped = dropped || surface.mesh.topology != Topology::triangles;
        for (std::size_t index = 0; index < surface.mesh.triangle_count(); ++index, ++count)
            write_facet(bytes, surface, index, as_text);
    });
    if (count == 0) fail("there is no triangle to save, and STL holds nothing else");
    if (dropped) warn("{}: lines and points are left out, since STL holds only triangles", on_one_line(path.string()));
    if (as_text) {
        bytes += "endsolid model\n";
    } else {
        std::memcpy(&bytes[80], &count, sizeof(count));
    }
    return only(path, std::move(bytes));
}

}  // namespace dio
