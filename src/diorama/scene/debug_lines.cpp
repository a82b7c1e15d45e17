#include "diorama/scene/debug_lines.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/render/frame.h"

namespace dio {

void DebugLines::line(const DVec3& from, const DVec3& to, const Color& color) {
    // Positions count from the first, so that floats serve far from the world's origin too.
    if (lines_.positions.empty()) origin_ = from;
    const std::array<Vec3, 2> ends{from - origin_, to - origin_};
    if (!is_finite(ends[0]) || !is_finite(ends[1])) {
        fail("DebugLines.line: the ends must be finite, not {} and {}", to_string(from), to_string(to));
    }
    lines_.positions.insert(lines_.positions.end(), ends.begin(), ends.end());
    lines_.colors.insert(lines_.colors.end(), 2, color);
    shared_.reset();
    ++revision_;
}

void DebugLines::box(const Aabb& box, const Color& color) {
    if (box.empty()) return;
    const Mesh edges = wire_box({DVec3(0), box.size()});
    const auto corner = [&](std::size_t at) { return box.min + DVec3(edges.positions[edges.vertex(at)]); };
    for (std::size_t at = 0; at < edges.corner_count(); at += 2) line(corner(at), corner(at + 1), color);
}

void DebugLines::clear() {
    if (lines_.positions.empty()) return;
    lines_.positions.clear();
    lines_.colors.clear();
    shared_.reset();
    ++revision_;
}

void DebugLines::add_to(Frame& frame) {
    if (lines_.positions.empty()) return;
    if (!shared_) shared_ = lines_;
    frame.draw(shared_, {.color = colors::white, .unlit = true}, {.origin = origin_});
}

}  // namespace dio
