#include "diorama/formats/tin.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace tin {
namespace {

struct Network {
    std::string name{};
    VertexPools pools{};
    Faces faces{};
};

/// Files wind their triangles either way, and terrain faces up.
void add_network(Network network, ModelData& model) {
    const std::vector<DVec3>& points = network.pools.positions;
    std::vector<std::uint32_t>& corners = network.faces.corners;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        const DVec3& first = points[corners[at]];
        if (cross(points[corners[at + 1]] - first, points[corners[at + 2]] - first).z < 0)
            std::swap(corners[at + 1], corners[at + 2]);
    }
    network.faces.sizes.assign(corners.size() / 3, 3);
    ModelSurface surface = FaceMesher(network.pools).build(std::move(network.faces), 0);
    // The axes are swapped exactly: a turn in floats would move survey coordinates by decimeters.
    const DVec3 origin(surface.origin.x, surface.origin.z, -surface.origin.y);
    model.add(ModelNode{
        .name = std::move(network.name), .transform = {origin, from_z_up}, .mesh = surface.mesh, .material = 0});
}

void read_vertices(TextReader& text, Network& network) {
    for (std::int64_t left = text.to_integer(text.word()); left > 0; --left) {
        text.next_line();
        network.pools.positions.push_back(DVec3{text.to_coordinate(text.any_word()), text.to_coordinate(text.word()),
                                                text.to_coordinate(text.word())});
    }
}

void read_triangles(TextReader& text, Network& network) {
    const std::size_t count = network.pools.positions.size();
    for (std::int64_t left = text.to_integer(text.word()); left > 0; --left) {
        text.next_line();
        for (int corner = 0; corner < 3; ++corner) {
            const std::int64_t number = text.to_integer(corner == 0 ? text.any_word() : text.word());
            if (number < 1 || std::cmp_greater(number, count))
                text.fail_here(fmt::format("it uses vertex {}, but only {} are defined", number, count));
            network.faces.corners.push_back(static_cast<std::uint32_t>(number - 1));
        }
    }
}

void read_blocks(TextReader& text, ModelData& model) {
    Network network;
    const auto finish = [&] {
        if (!network.faces.corners.empty()) add_network(std::move(network), model);
        network = Network();
    };
    while (text.next_line()) {
        const std::string key = lower_case(text.word());
        if (key == "tnam") network.name = old_name(text.rest());
        if (key == "vert") read_vertices(text, network);
        if (key == "tri") read_triangles(text, network);
        if (key == "begt" || key == "endt") finish();
        if (network.name.size() > 1 && network.name.starts_with('"') && network.name.ends_with('"'))
            network.name = network.name.substr(1, network.name.size() - 2);
    }
    finish();
}

/// Empty unless all of the line is numbers, with commas or blanks between them.
std::vector<double> numbers_of(std::string_view line) {
    constexpr std::string_view separators = ",; \t";
    std::vector<double> numbers;
    for (std::size_t at = line.find_first_not_of(separators); at < line.size();) {
        const std::size_t end = line.find_first_of(separators, at);
        const auto number = parse_number(line.substr(at, end - at));
        if (!number) return {};
        numbers.push_back(*number);
        at = line.find_first_not_of(separators, end);
    }
    return numbers;
}

void read_rows(TextReader text, ModelData& model) {
    std::vector<DVec3> corners;
    do {
        const std::vector<double> row = numbers_of(text.rest());
        if (row.size() != 9) continue;
        if (!std::ranges::all_of(row, [](double number) { return std::abs(number) < 1e38; }))
            text.fail_here("a coordinate is not finite");
        for (std::size_t at = 0; at < 9; at += 3) corners.emplace_back(row[at], row[at + 1], row[at + 2]);
    } while (text.next_line());
    if (corners.empty()) return;
    Network network;
    network.faces.corners.resize(corners.size());
    network.pools.positions.resize(meshopt_generateVertexRemap(network.faces.corners.data(), nullptr, corners.size(),
                                                               corners.data(), corners.size(), sizeof(DVec3)));
    for (std::size_t at = 0; at < corners.size(); ++at)
        network.pools.positions[network.faces.corners[at]] = corners[at];
    add_network(std::move(network), model);
}

}  // namespace
}  // namespace tin

ModelData read_tin(const Source& source) {
    ModelData model;
    model.add(plain_material(false));
    TextReader text(source);
    if (same_ignoring_case(text.any_word(), "TIN")) {
        tin::read_blocks(text, model);
    } else {
        tin::read_rows(TextReader(source), model);
    }
    if (model.nodes.empty()) fail("{}: it has no triangles: neither a TRI list nor lines of nine numbers", source.name);
    return model;
}

}  // namespace dio
