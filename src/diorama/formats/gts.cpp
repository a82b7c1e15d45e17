#include "diorama/formats/gts.h"

#include "diorama/core/fail.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace gts {
namespace {

using Edge = std::array<std::uint32_t, 2>;

/// The first word of this or a later line that is no comment.
std::string_view first_word(TextReader& text) {
    std::string_view word = text.any_word();
    while (word.starts_with('#') || word.starts_with('!')) word = text.next_line() ? text.any_word() : "";
    return word;
}

/// The file counts from 1.
std::uint32_t index_of(const TextReader& text, std::string_view word, std::size_t count, std::string_view what) {
    const std::int64_t number = text.to_integer(word);
    if (number < 1 || std::cmp_greater(number, count))
        text.fail_here(fmt::format("it uses {} {}, but only {} are defined", what, number, count));
    return static_cast<std::uint32_t>(number - 1);
}

std::uint32_t shared_vertex(const TextReader& text, const Edge& first, const Edge& second) {
    for (const std::uint32_t vertex : first) {
        if (vertex == second[0] || vertex == second[1]) return vertex;
    }
    text.fail_here("the edges of this face do not meet");
}

}  // namespace
}  // namespace gts

ModelData read_gts(const Source& source) {
    TextReader text(source);
    const std::array counts{text.to_integer(gts::first_word(text)), text.to_integer(text.word()),
                            text.to_integer(text.word())};
    const auto next_row = [&] { return text.next_line() ? gts::first_word(text) : ""; };
    VertexPools pools;
    while (std::ssize(pools.positions) < counts[0])
        pools.positions.push_back(
            DVec3{text.to_coordinate(next_row()), text.to_coordinate(text.word()), text.to_coordinate(text.word())});
    std::vector<gts::Edge> edges;
    const auto vertex = [&](std::string_view word) {
        return gts::index_of(text, word, pools.positions.size(), "vertex");
    };
    while (std::ssize(edges) < counts[1]) edges.push_back({vertex(next_row()), vertex(text.word())});
    Faces faces;
    const auto edge = [&](std::string_view word) { return edges[gts::index_of(text, word, edges.size(), "edge")]; };
    while (std::ssize(faces.sizes) < counts[2]) {
        const std::array sides{edge(next_row()), edge(text.word()), edge(text.word())};
        for (std::size_t at = 0; at < 3; ++at)
            faces.corners.push_back(gts::shared_vertex(text, sides[at], sides[(at + 1) % 3]));
        faces.sizes.push_back(3);
    }
    ModelData model;
    model.add_surfaces(no_index,
                       std::array{FaceMesher(pools).build(std::move(faces), model.add(plain_material(false)))});
    return model;
}

}  // namespace dio
