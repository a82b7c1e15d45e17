#include "diorama/plants/card.h"

#include <algorithm>

#include "diorama/core/parallel.h"
#include "diorama/plants/looks.h"

namespace dio::plants {
namespace {

// As in card.glsl.
constexpr int headings = 8;
constexpr int elevations = 3;
constexpr float elevation_step = 35;

constexpr int samples_across = 2 * card_texels;

/// Its columns are right, up and toward the viewer.
Mat3 view_axes(int view) {
    const int row = view / headings;
    return Mat3(rotation_from_angles({-elevation_step * static_cast<float>(row), 45 * (view % headings), 0}));
}

/// A piece, ready to be drawn around the card's center.
struct Sitter {
    const Mesh* mesh;
    std::vector<Vec3> positions;
    std::vector<Vec4> colors;
    Mat3 basis;
    Mat3 normal_basis;
    Raster<Vec4> texels{{1, 1}, Vec4(1)};
    Mat3 uv_matrix;
    float cutoff;
    bool two_sided;

    Sitter(const Piece& piece, const DVec3& center, float light)
        : mesh(&piece.mesh->data()),
          basis(piece.placement.basis),
          normal_basis(piece.placement.normal_basis()),
          uv_matrix(piece.material.texture.uv_matrix()),
          cutoff(piece.material.alpha == AlphaMode::mask ? piece.material.alpha_cutoff
                                                         : 0.3F * static_cast<float>(piece.material.blends())),
          two_sided(piece.material.double_sided || piece.material.back || determinant(piece.placement.basis) < 0) {
        const Material& material = piece.material;
        const Vec4 color = to_linear(material.color) * Vec4(Vec3(light), 1);
        for (std::size_t at = 0; at < mesh->positions.size(); ++at) {
            positions.emplace_back(piece.placement.apply(mesh->positions[at]) - center);
            colors.push_back(mesh->colors.empty() ? color : color * to_linear(mesh->colors[at]));
        }
        if (!material.texture.usable() || mesh->uvs.empty()) return;
        Image image = adjusted(material.texture.image->decoded()->image, material.texture.adjustments);
        image = shrink(image, {std::min(image.width(), 256), std::min(image.height(), 256)}, true);
        texels = Raster<Vec4>(image.size());
        std::ranges::transform(image.pixels(), texels.pixels().begin(),
                               [](Rgba8 texel) { return to_linear(to_color(texel)); });
    }

    /// Along a view's axes. Sprays of leaves turn to it, as in spray.glsl.
    [[nodiscard]] Vec3 seen_along(const Mat3& axes, std::size_t vertex) const {
        if (mesh->attributes.empty() || mesh->attributes[0].name != "spray") return positions[vertex] * axes;
        const Vec4& spray = mesh->attributes[0].values[vertex];
        const Vec3 corner = basis * Vec3(spray);
        return (positions[vertex] - corner) * axes + Vec3(std::cos(spray.w), std::sin(spray.w), 0) * length(corner);
    }

    [[nodiscard]] Vec4 color_at(std::size_t triangle, const Vec3& weights) const {
        const Vec4 color = mesh->blend(colors, triangle, weights);
        if (mesh->uvs.empty()) return color;
        const Vec2 uv = fract(Vec2(uv_matrix * Vec3(mesh->blend(mesh->uvs, triangle, weights), 1)));
        if (!is_finite(uv)) return color;
        const glm::ivec2 size(texels.width(), texels.height());
        const glm::ivec2 texel = glm::min(glm::ivec2(uv * Vec2(size)), size - 1);
        return color * texels.at(texel.x, texel.y);
    }

    [[nodiscard]] Vec3 normal_at(std::size_t triangle, const Vec3& weights) const {
        if (!mesh->normals.empty()) return normal_basis * mesh->blend(mesh->normals, triangle, weights);
        const auto [a, b, c] = mesh->triangle(triangle);
        return normal_basis * cross(b - a, c - a);
    }
};

struct ViewSample {
    float nearness = -std::numeric_limits<float>::infinity();
    Vec4 color{0};  ///< W is 1 where something is seen.
    Vec3 normal{0};
};

void rasterize(const Sitter& sitter, const Mat3& axes, const Vec2& half_size, Raster<ViewSample>& samples) {
    const auto area = [](const Vec3& a, const Vec3& b, const Vec3& c) {
        return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
    };
    const auto place = [&](std::size_t corner) {
        const Vec3 seen = sitter.seen_along(axes, sitter.mesh->vertex(corner));
        return Vec3((Vec2(seen.x, -seen.y) / half_size + 1.0F) * (samples_across / 2.0F) - 0.5F, seen.z);
    };
    for (std::size_t triangle = 0; triangle < sitter.mesh->triangle_count(); ++triangle) {
        const Vec3 a = place(3 * triangle);
        const Vec3 b = place(3 * triangle + 1);
        const Vec3 c = place(3 * triangle + 2);
        const float whole = area(a, b, c);
        if (!std::isnormal(whole) || (whole < 0 && !sitter.two_sided)) continue;
        const glm::ivec2 low(glm::max(ceil(glm::min(a, glm::min(b, c))) * Vec3(1, 1, 0), 0.0F));
        const glm::ivec2 high(glm::min(glm::max(a, glm::max(b, c)) * Vec3(1, 1, 0), samples_across - 1.0F));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec3 point(x, y, 0);
                const Vec3 weights = Vec3(area(point, b, c), area(a, point, c), area(a, b, point)) / whole;
                const float nearness = dot(weights, Vec3(a.z, b.z, c.z));
                ViewSample& sample = samples.at(x, y);
                if (std::min({weights.x, weights.y, weights.z}) < -1e-5F || nearness <= sample.nearness) continue;
                const Vec4 color = sitter.color_at(triangle, weights);
                if (color.a < sitter.cutoff) continue;
                const Vec3 normal = normalize_or(sitter.normal_at(triangle, weights), axes[2]);
                sample = {nearness, Vec4(Vec3(color), 1), whole < 0 ? -normal : normal};
            }
        }
    }
}

/// The left, top, right and bottom of what is seen and a texel more, from 0 to 1.
Vec4 crop_of(const Raster<ViewSample>& samples) {
    Vec2 low(samples_across / 2.0F);
    Vec2 high = low;
    for (int y = 0; y < samples_across; ++y) {
        for (int x = 0; x < samples_across; ++x) {
            if (samples.at(x, y).color.a == 0) continue;
            low = glm::min(low, Vec2(x - 2, y - 2));
            high = glm::max(high, Vec2(x + 3, y + 3));
        }
    }
    return glm::clamp(Vec4(low, high) / float{samples_across}, 0.0F, 1.0F);
}

/// Empty texels get the mean color, so that filtering leaves no dark rim.
void resolve(const Raster<ViewSample>& samples, int view, Image& colors, Image& normals) {
    Vec4 total(0);
    for (const ViewSample& sample : samples.pixels()) total += sample.color;
    const Rgba8 empty = to_rgba8(from_linear(Vec4(Vec3(total) / std::max(total.a, 1.0F), 0)));
    const Vec3 toward = view_axes(view)[2];
    for (int y = 0; y < card_texels; ++y) {
        for (int x = 0; x < card_texels; ++x) {
            Vec4 color(0);
            Vec3 normal(0);
            for (int part = 0; part < 4; ++part) {
                const ViewSample& sample = samples.at(2 * x + part % 2, 2 * y + part / 2);
                color += sample.color;
                normal += sample.normal;
            }
            normal = normalize_or(normal, toward) * 0.5F + 0.5F;
            const glm::ivec2 at = glm::ivec2(view % headings, view / headings) * card_texels + glm::ivec2(x, y);
            colors.at(at.x, at.y) = color.a > 0 ? to_rgba8(from_linear({Vec3(color) / color.a, color.a / 4})) : empty;
            normals.at(at.x, at.y) = to_rgba8({normal.x, normal.y, normal.z});
        }
    }
}

}  // namespace

Piece make_card(const Assembly& assembly, bool crown) {
    const DVec3 center = assembly.box.center();
    std::vector<Sitter> sitters;
    sitters.reserve(assembly.pieces.size());
    // A crown's first piece is its wood, which stands in the shade of the others.
    for (const Piece& piece : assembly.pieces)
        sitters.emplace_back(piece, center, crown && sitters.empty() && assembly.pieces.size() > 1 ? 0.5F : 1);
    Vec2 half_size(1e-9F);

    for (int view = 0; view < headings * elevations; ++view) {
        const Mat3 axes = view_axes(view);
        for (const Sitter& sitter : sitters) {
            for (std::size_t at = 0; at < sitter.positions.size(); ++at)
                half_size = glm::max(half_size, 1.03F * abs(Vec2(sitter.seen_along(axes, at))));
        }
    }

    Image colors({headings * card_texels, elevations * card_texels});
    Image normals(colors.size());
    std::array<Vec4, std::size_t{headings} * elevations> crops{};
    parallel_each(crops.size(), 1, [&](std::size_t view) {
        Raster<ViewSample> samples({samples_across, samples_across});
        for (const Sitter& sitter : sitters) rasterize(sitter, view_axes(static_cast<int>(view)), half_size, samples);
        resolve(samples, static_cast<int>(view), colors, normals);
        crops[view] = crop_of(samples);
    });

    const Material& first = assembly.pieces.front().material;
    Material material = foliage(colors::white);
    if (!crown) {
        material = {.color = colors::white, .metallic = first.metallic, .roughness = first.roughness};
        material.unlit = first.unlit;
        material.normal_texture = {.image = share(std::move(normals)), .wrap_v = Wrap::clamp};
        material.normal_space = NormalSpace::object;
    }
    material.texture = {.image = share(std::move(colors)), .wrap_v = Wrap::clamp};
    material.alpha = AlphaMode::mask;
    material.alpha_cutoff = crown ? 0.4F : 0.5F;
    material.double_sided = true;
    material.uniforms = {{"card_crops", crops}, {"card_center", Vec3(center)}, {"card_half_size", half_size}};
    static const SharedShader shader = make_shader("card",
#include "card.glsl.inc"
    );

    // The shader places the corners. Here they only span the bounds.
    Mesh mesh{.normals = std::vector(4, Vec3(0, 0, 1)),
              .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
              .indices = {0, 1, 2, 0, 2, 3},
              .usage = MeshUsage::dynamic};
    for (const unsigned corner : {0U, 5U, 3U, 6U}) mesh.positions.emplace_back(assembly.box.corner(corner));
    const SharedMesh square(std::move(mesh));
    return {square, with_shader(std::move(material), shader)};
}

}  // namespace dio::plants
