#include "diorama/nature/water_surface.h"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/nature/node_state.h"
#include "diorama/nature/relief_image.h"
#include "diorama/shading/image_steps.h"
#include "diorama/shading/mirrored_picture.h"

namespace dio::nature {
namespace {

/// The share of the picture by which waves may shift the reflection; water.glsl has it too.
constexpr float widest_shift = 0.04F;

/// Where the color of the bed comes from. water.glsl follows this order.
enum class BedSource : std::uint8_t {
    blending,  ///< It is not bent.
    picture,   ///< A small one of its own. A sea spans every depth slice, and a copy for each would cost more.
    copy,      ///< Of what is behind, which is sharp and has its shadows.
};

BedSource bed_source(const Water& water) {
    if (water.refraction == 0) return BedSource::blending;
    return water.size ? BedSource::copy : BedSource::picture;
}

SharedShader water_shader(bool rippled, BedSource source) {
    static const std::vector<SharedShader> shaders = [] {
        // A shader that so much as names what is behind has the picture copied for it.
        const char* const copying =
#include "water_refraction.glsl.inc"
            ;
        const char* const code =
#include "water.glsl.inc"
            ;
        std::vector<SharedShader> all(6);
        for (std::size_t at = 0; at < all.size(); ++at) {
            all[at] = make_shader("Water", fmt::format("#define RIPPLED {}\n#define BED_SOURCE {}\n{}{}", at % 2,
                                                       at / 2, at / 2 == 2 ? copying : "", code));
        }
        return all;
    }();
    return shaders.at((rippled ? 1U : 0U) + 2 * static_cast<std::size_t>(source));
}

/// Nested squares from -1 to 1 that shrink toward a point, so that no huge triangle comes near the eye.
Mesh nested_squares(int count, const Vec3& focus) {
    Mesh mesh{.usage = MeshUsage::dynamic};
    float scale = 1;
    for (int square = 0; square < count; ++square, scale /= 6) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3& corner : {Vec3(-1, 0, -1), Vec3(-1, 0, 1), Vec3(1, 0, 1), Vec3(1, 0, -1)})
            mesh.positions.push_back((corner - focus) * scale);
        for (std::uint32_t at = 0; at < 4 && square + 1 < count; ++at) {
            const std::uint32_t next = first + (at + 1) % 4;
            mesh.indices.insert(mesh.indices.end(), {first + at, next, next + 4, first + at, next + 4, first + at + 4});
        }
        if (square + 1 == count)
            mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return mesh;
}

struct Sheet {
    SharedMesh mesh;
    Affine placement;
};

Sheet sheet_of(const Water& water, const Affine& placement, const PlaneEquation& plane, const Lens& lens) {
    static const SharedMesh pool = nested_squares(1, Vec3(0));
    // Most of the sea lies ahead, so it is sorted behind the other transparent things.
    static const SharedMesh sea = nested_squares(6, {0, 0, 0.5F});
    if (water.size) return {pool, placement * Affine{Mat3(water.size->x / 2, 0, 0, 0, 1, 0, 0, 0, water.size->y / 2)}};
    const double height = plane.signed_distance(lens.eye);
    const Vec3 up(plane.normal);
    const Vec3 across = normalize_or(cross(lens.forward(), up), lens.rotation * Vec3(1, 0, 0));
    const auto reach = static_cast<float>(std::max({20000.0, 40 * std::abs(height), 4.0 * length(lens.half_size)}));
    return {sea, {Mat3(across, up, cross(across, up)) * reach, lens.eye - plane.normal * height}};
}

struct WaterPictures {
    SharedImage reflection;
    SharedImage bed;
    SharedImage bed_color;
};

WaterPictures add_pictures(const Water& water, Node node, const Sheet& sheet, const PlaneEquation& plane,
                           Frame& frame) {
    static const SharedImage nothing = share(Image({1, 1}, {0, 0, 0, 0}));
    static const SharedImage bottomless = share(Raster<float>({1, 1}, no_depth));
    const Aabb& box = sheet.mesh->box();
    const auto corner = [&](unsigned index) { return sheet.placement.apply(box.corner(index)); };
    std::optional<Picture> mirrored = mirrored_picture(
        frame, plane, std::array{corner(0), corner(1), corner(5), corner(4)}, water.resolution, widest_shift);
    if (!mirrored || frame.nesting() >= deepest_nesting) return {nothing, bottomless, nothing};

    const WaterPictures pictures{frame.image(node.handle(), 0), frame.image(node.handle(), 1),
                                 frame.image(node.handle(), 2)};
    // The frame's own depths would not do, since they end with each depth slice.
    const double above = 0.01 * std::abs(plane.signed_distance(frame.lens().eye));
    frame.add_picture({.outputs = {pictures.bed_color},
                       .depth = pictures.bed,
                       .lens = frame.lens(),
                       .size = scaled_size(frame.size(), 0.5F),
                       .without = node.handle(),
                       .clip = PlaneEquation{plane.normal, plane.offset - above},
                       .background = colors::transparent,
                       .samples = 1});
    mirrored->outputs[0] = pictures.reflection;
    mirrored->samples = 1;
    mirrored->without = node.handle();
    if (water.reflection == WaterReflection::sky || frame.nesting() > 1) mirrored->only = node.handle();
    frame.add_picture(*std::move(mirrored));
    return pictures;
}

/// Each layer of waves has its place in the image as rows that multiply a position relative to the eye.
std::array<Vec4, 6> image_rows(const Water& water, const Affine& placement, const Mat3& turn, const Frame& frame) {
    const DVec3 eye = glm::dmat3(turn) * (frame.lens().eye - placement.origin);
    const double drift = frame.time() * water.wave_speed / std::sqrt(water.wave_length);
    const auto row = [&](const DVec3& axis, double speed) {
        const DVec3 scaled = axis / static_cast<double>(water.wave_length);
        return Vec4(Vec3(scaled) * turn, glm::fract(dot(scaled, eye) + speed * drift));
    };
    const Mat3 rows = transpose(inverse(placement.basis));
    const Vec2 extent = ripple_extent(water);
    const DVec3 place = glm::fract(placement.unapply(frame.lens().eye) / DVec3(extent.x, 1, extent.y) + 0.5);
    return {row({0.11, 0, 0}, 0.021),    row({0, 0, 0.17}, 0.034),          row({0.344, 0, 0.258}, -0.07),
            row({-0.33, 0, 0.44}, 0.05), Vec4(rows[0] / extent.x, place.x), Vec4(rows[2] / extent.y, place.z)};
}

}  // namespace

void draw_water(const Water& water, Ripples& ripples, Node node, Frame& frame) {
    const Affine placement = node.world_transform();
    const Lens& lens = frame.lens();
    if (frame.view().data || !is_finite(placement.unapply(lens.eye))) return;
    const DVec3 normal = normalize_or(DVec3(placement.normal_basis()[1]), {0, 1, 0});
    const PlaneEquation plane{normal, -dot(normal, placement.origin)};
    const bool from_below =
        lens.orthographic ? dot(normal, DVec3(lens.forward())) > 0 : plane.signed_distance(lens.eye) < 0;
    // Its own pictures are known by leaving it out. Its children belong in them, and the waves will blur them.
    if (frame.nesting() > 0 && !frame.view().own_camera && std::erase(frame.contents().hidden, node.handle()) > 0) {
        frame.settings().quality.shadows = false;
        if (from_below) frame.settings().quality.detail_error *= 2;
        return;
    }

    const Sheet sheet = sheet_of(water, placement, plane, lens);
    const WaterPictures pictures = add_pictures(water, node, sheet, plane, frame);
    const Mat3 turn = turn_into(node);
    Material material{
        .color = {water.color.r, water.color.g, water.color.b},
        .alpha = AlphaMode::blend,
        .double_sided = true,
        .unlit = true,
        .depth_write = DepthWrite::on,
        .shader = water_shader(!ripples.calm(), bed_source(water)),
        .shader_parameters = {water.waves, 1 / water.clarity, 1 / std::max(water.shore, 1e-4F), water.foam},
        .uniforms = {{"water_turn", turn},
                     {"water_rows", image_rows(water, placement, turn, frame)},
                     {"water_view", Vec2(water.refraction, from_below ? 1 : 0)},
                     {"water_waves", wave_relief()},
                     smooth_input("water_reflection", pictures.reflection),
                     {"water_bed", Texture{pictures.bed, Wrap::clamp, Wrap::clamp, Filter::nearest}}}};
    if (bed_source(water) == BedSource::picture)
        material.uniforms.push_back(smooth_input("water_bed_color", pictures.bed_color));
    if (!ripples.calm()) material.uniforms.emplace_back("water_ripples", ripples.relief());
    frame.draw(sheet.mesh, material, std::array{Copy{sheet.placement}}, false);
}

}  // namespace dio::nature
