#include "diorama/text/space_text.h"

#include "diorama/core/fail.h"
#include "diorama/text/text_properties.h"

namespace dio {

void SpaceText::describe(PropertyList<SpaceText>& list) {
    list.name("SpaceText", "Solid letters, read from +Z.");
    lettering::describe_words(list, "Meters to the em.");
    list.add("depth", &SpaceText::depth, "Meters. At 0 it is a face alone.", {.at_least = 0});
    list.add("tolerance", &SpaceText::tolerance, "How far facets may stray from the curves, as a share of the size.",
             {.at_least = 1e-5F, .at_most = 0.1F});
}

Mesh make_mesh(const SpaceText& text) {
    check_properties(text);
    if (text.font.sheet.image) fail("font: a glyph sheet has no outlines to extrude");
    const lettering::Layout layout = lettering::layout_of(text);

    // Each glyph is cut once, in ems and one unit deep.
    std::unordered_map<const lettering::Glyph*, Mesh> pieces;
    std::size_t vertices = 0;
    for (const lettering::PlacedGlyph& placed : layout.glyphs) {
        const auto [piece, is_new] = pieces.try_emplace(placed.glyph);
        if (is_new) {
            const std::vector<Contour> contours = placed.glyph->flatten(text.tolerance);
            piece->second = text.depth > 0 ? extrude_outline(contours, 1) : fill_outline(contours);
        }
        vertices += piece->second.positions.size();
        if (vertices > most_space_text_vertices)
            fail("text: needs more than the limit of {} vertices; FlatText needs none", most_space_text_vertices);
    }

    Mesh mesh;
    const Vec2 extent = glm::max(layout.high - layout.low, 1e-3F);
    for (const auto& [glyph, origin] : layout.glyphs) {
        const Mesh& piece = pieces[glyph];
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::size_t corner = 0; corner < piece.corner_count(); ++corner)
            mesh.indices.push_back(first + piece.vertex(corner));
        mesh.normals.insert(mesh.normals.end(), piece.normals.begin(), piece.normals.end());
        for (const Vec3& position : piece.positions) {
            const Vec2 point = origin + Vec2(position);
            mesh.positions.emplace_back(point * text.size, position.z * text.depth);
            mesh.uvs.push_back(Vec2(point.x - layout.low.x, layout.high.y - point.y) / extent);
        }
    }
    return mesh;
}

}  // namespace dio
