#include "diorama/shapes/outline.h"

#include <GL/glu.h>

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/shapes/sweep.h"

namespace dio {
namespace {

/// Drives the GLU tessellator, whose C interface passes untyped pointers. It needs no graphics context.
class Tessellator {
public:
    explicit Tessellator(FillRule rule) {
        if (!glu_) throw std::bad_alloc();
        gluTessProperty(glu_.get(), GLU_TESS_WINDING_RULE,
                        rule == FillRule::even_odd ? GLU_TESS_WINDING_ODD : GLU_TESS_WINDING_NONZERO);
        gluTessNormal(glu_.get(), 0, 0, 1);
        // Asking for edge flags rules out fans and strips.
        listen(GLU_TESS_EDGE_FLAG, +[](GLboolean /*flag*/) {});
        listen(GLU_TESS_VERTEX_DATA, +[](const Corner* corner, Tessellator* self) { self->emit(*corner); });
        listen(GLU_TESS_ERROR_DATA, +[](GLenum /*error*/, Tessellator* self) { self->failed_ = true; });
        listen(
            GLU_TESS_COMBINE_DATA,
            +[](const GLdouble* at, Corner** /*sources*/, const GLfloat* /*weights*/, Corner** out, Tessellator* self) {
                // With no corner for a crossing, GLU gives up.
                *out = self->corners_.size() < most_outline_points ? &self->add({at[0], at[1]}) : nullptr;
            });
    }

    /// Positions and indices.
    Mesh run(std::span<const Contour> contours) {
        gluTessBeginPolygon(glu_.get(), this);
        for (const Contour& contour : contours) {
            if (contour.size() < 3) continue;
            gluTessBeginContour(glu_.get());
            for (const Vec2& point : contour) {
                Corner& corner = add(point);
                gluTessVertex(glu_.get(), &corner.x, &corner);
            }
            gluTessEndContour(glu_.get());
        }
        gluTessEndPolygon(glu_.get());
        if (failed_) fail("the outline crosses itself too often: {} points at most", most_outline_points);
        return std::move(mesh_);
    }

private:
    using Corner = DVec3;

    template <class Function>
    void listen(GLenum event, Function* function) {
        gluTessCallback(glu_.get(), event, reinterpret_cast<void (*)()>(function));
    }

    Corner& add(const glm::dvec2& point) { return corners_.emplace_back(point, 0); }

    /// Corners that round to one position become one vertex, and a triangle that this collapses is dropped.
    void emit(const Corner& corner) {
        const Vec2 point = Vec2(corner) + 0.0F;  // Turns -0 into 0.
        const auto [entry, added] = vertices_.try_emplace(std::bit_cast<std::uint64_t>(point), mesh_.positions.size());
        if (added) mesh_.positions.emplace_back(point, 0);
        std::vector<std::uint32_t>& indices = mesh_.indices;
        indices.push_back(entry->second);
        if (indices.size() % 3 != 0) return;
        const auto last = std::span(indices).last<3>();
        if (last[0] == last[1] || last[1] == last[2] || last[2] == last[0]) indices.resize(indices.size() - 3);
    }

    std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> glu_{gluNewTess(), gluDeleteTess};
    std::deque<Corner> corners_;
    std::unordered_map<std::uint64_t, std::uint32_t> vertices_;
    Mesh mesh_;
    bool failed_ = false;
};

}  // namespace

Mesh fill_outline(std::span<const Contour> contours, FillRule rule) {
    std::size_t count = 0;
    for (const Contour& contour : contours) {
        count += contour.size();
        for (const Vec2& point : contour) {
            if (!is_finite(point)) fail("an outline's points must be finite, not {}", to_string(point));
        }
    }
    if (count > most_outline_points) fail("an outline has {} points at most, not {}", most_outline_points, count);
    Mesh mesh = Tessellator(rule).run(contours);
    if (mesh.indices.empty()) return {};
    Aabb box;
    for (const Vec3& position : mesh.positions) box.add(position);
    const DVec3 size = glm::max(box.size(), 1e-60);
    for (const Vec3& position : mesh.positions)
        mesh.uvs.emplace_back((position.x - box.min.x) / size.x, (box.max.y - position.y) / size.y);
    mesh.normals.assign(mesh.positions.size(), {0, 0, 1});
    return mesh;
}

std::vector<Contour> rims_of(const Mesh& filled) {
    using Edge = std::pair<std::uint32_t, std::uint32_t>;
    std::vector<Edge> edges;
    std::vector<Edge> reversed;
    for (std::size_t corner = 0; corner < filled.indices.size(); ++corner) {
        edges.emplace_back(filled.indices[corner], filled.indices[corner % 3 == 2 ? corner - 2 : corner + 1]);
        reversed.emplace_back(edges.back().second, edges.back().first);
    }
    std::ranges::sort(edges);
    std::ranges::sort(reversed);
    std::multimap<std::uint32_t, std::uint32_t> open;
    std::set_difference(edges.begin(), edges.end(), reversed.begin(), reversed.end(), std::inserter(open, open.end()));

    std::vector<Contour> rims;
    while (!open.empty()) {
        Contour& rim = rims.emplace_back();
        for (auto edge = open.begin(); edge != open.end();) {
            rim.emplace_back(filled.positions[edge->first]);
            const std::uint32_t next = edge->second;
            open.erase(edge);
            edge = open.find(next);
        }
    }
    return rims;
}

Mesh extrude_outline(std::span<const Contour> contours, float depth, FillRule rule, float crease_degrees) {
    if (!(depth > 0 && std::isfinite(depth))) fail("an outline's depth must be above 0, not {}", depth);
    const Mesh face = fill_outline(contours, rule);
    const std::array<Station, 2> ends{{{.origin = {0, 0, -depth / 2}}, {.origin = {0, 0, depth / 2}, .along = 1}}};
    Mesh mesh;
    for (const Contour& rim : rims_of(face)) append_sweep(mesh, closed_profile(rim, crease_degrees), ends);
    append_lid(mesh, face, ends[0], false);
    append_lid(mesh, face, ends[1], true);
    return mesh;
}

}  // namespace dio
