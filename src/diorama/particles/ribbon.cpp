#include "diorama/particles/ribbon.h"

namespace dio::particles {
namespace {

Vec3 unit_or_zero(const DVec3& vector) {
    const double size = length(vector);
    return size > 0 ? Vec3(vector / size) : Vec3(0);
}

void fill_ribbon(std::span<const RibbonPoint> points, const Lens& lens, std::uint32_t layer, std::span<Speck> specks) {
    for (std::size_t at = 0; at < points.size(); ++at) {
        const auto& [position, half_width, age_share, across] = points[at];
        const Vec3 place(position - lens.eye);
        const Vec3 along = unit_or_zero(position - points[at == 0 ? 0 : at - 1].position) +
                           unit_or_zero(points[std::min(at + 1, points.size() - 1)].position - position);
        const Vec3 facing = unit_or_zero(cross(along, lens.orthographic ? lens.forward() : place));
        const Vec3 side = (across == Vec3(0) ? facing : across) * half_width;
        specks[2 * at] = {place - side, speck_bits(age_share, 0, layer)};
        specks[2 * at + 1] = {place + side, speck_bits(age_share, 1, layer)};
    }
}

}  // namespace

Layer ribbon_layer(Emitter look, std::vector<RibbonPoint> points, const Lens& lens) {
    Layer layer{.look = std::move(look), .ribbon = true, .count = 2 * points.size()};
    for (const RibbonPoint& point : points) {
        const double reach = point.half_width;
        layer.box.add(Aabb{point.position - reach, point.position + reach});
    }
    layer.fill = [points = std::move(points), &lens](std::span<Speck> specks, std::uint32_t number) {
        fill_ribbon(points, lens, number, specks);
    };
    return layer;
}

}  // namespace dio::particles
