#include "diorama/mascot/paints.h"

#include <algorithm>

namespace dio::fox {
namespace {

constexpr int head_side = 256;
constexpr Size strip_size{32, 128};
constexpr int strips_across = 8;
constexpr Vec2 texture_size{head_side + strips_across * strip_size.width, head_side};
/// Pixels around each cell that no UV reaches, so that its neighbors do not bleed in.
constexpr float cell_margin = 8;

constexpr Vec3 shade(std::uint32_t hex) { return {rgb(hex).r, rgb(hex).g, rgb(hex).b}; }
constexpr Vec3 orange = shade(0xF58A32);
constexpr Vec3 russet = shade(0xE06A24);
constexpr Vec3 milk = shade(0xFFF2DA);
constexpr Vec3 cocoa = shade(0x5A3426);
constexpr Vec3 teal = shade(0x25A9A0);
constexpr Vec3 deep_teal = shade(0x177F80);

struct ColorStop {
    float height;
    Vec3 color;
};

std::vector<ColorStop> stops_of(Paint paint) {
    switch (paint) {
        case Paint::fur: return {{0, orange}};
        case Paint::cream: return {{0, milk}};
        case Paint::ink: return {{0, shade(0x2B1B1E)}};
        case Paint::white: return {{0, Vec3(1)}};
        case Paint::tongue: return {{0, shade(0xF2707A)}};
        case Paint::outer_ear: return {{0.1F, orange}, {0.66F, russet}, {0.72F, cocoa}};
        case Paint::inner_ear: return {{0.1F, shade(0xF09A86)}, {0.8F, milk}};
        case Paint::brush: return {{0, russet}, {0.5F, orange}, {0.69F, orange}, {0.71F, milk}};
        case Paint::sweater:
            return {{0.1F, deep_teal}, {0.11F, teal}, {0.38F, teal},  {0.39F, milk},  {0.49F, milk}, {0.5F, teal},
                    {0.54F, teal},     {0.55F, milk}, {0.575F, milk}, {0.585F, teal}, {0.8F, teal},  {1, deep_teal}};
        case Paint::sleeve: return {{0.12F, milk}, {0.13F, teal}};
        case Paint::wool: return {{0, shade(0xF5A623)}, {0.7F, shade(0xFFD046)}};
        case Paint::trousers: return {{0, shade(0x42528A)}, {1, shade(0x364373)}};
        case Paint::leather: return {{0, shade(0xC93A32)}, {0.7F, shade(0xE8503F)}};
        case Paint::paw: return {{0, shade(0x6E4030)}};
    }
    return {};
}

Vec3 color_at(std::span<const ColorStop> stops, float height) {
    const auto above = std::ranges::upper_bound(stops, height, {}, &ColorStop::height);
    if (above == stops.begin()) return above->color;
    const ColorStop& below = *std::prev(above);
    if (above == stops.end()) return below.color;
    return lerp(below.color, above->color, (height - below.height) / (above->height - below.height));
}

/// Of the left half, in a unit direction from the head's center.
Vec3 head_color(const Vec3& way) {
    // Each is about the distance from an edge, and negative within it.
    const auto oval = [&](const Vec2& center, const Vec2& radii) {
        return way.z < 0 ? 1 : (length((Vec2(way) - center) / radii) - 1) * std::min(radii.x, radii.y);
    };
    const auto within = [](float edge, float blur) { return 1 - glm::smoothstep(-blur, blur, edge); };
    const float jaw = way.y + 0.16F - 0.1F * way.x * way.x + 1.6F * std::pow(std::max(0.15F - way.z, 0.0F), 2.0F);
    const float eye_patch = oval({0.43F, -0.03F}, {0.28F, 0.38F});
    const float fillet = std::max(0.12F - std::abs(jaw - eye_patch), 0.0F);
    Vec3 color = lerp(orange, russet, glm::smoothstep(0.0F, 1.4F, 0.7F * way.y - 0.6F * way.z + 0.3F));
    color = lerp(color, milk, within(std::min(jaw, eye_patch) - 2 * fillet * fillet, 0.01F));
    color = lerp(color, shade(0xFFA596), 0.8F * within(oval({0.6F, -0.25F}, {0.14F, 0.09F}), 0.05F));
    return lerp(color, milk, within(oval({0.33F, 0.47F}, {0.085F, 0.045F}), 0.01F));
}

Rgba8 pixel_of(const Vec3& color) { return to_rgba8({color.r, color.g, color.b}); }

/// How far a pixel lies along a cell, from 0 to 1.
float share_of_cell(int pixel, int size) {
    return std::clamp((static_cast<float>(pixel) + 0.5F - cell_margin) / (static_cast<float>(size) - 2 * cell_margin),
                      0.0F, 1.0F);
}

glm::ivec2 strip_corner(Paint paint) {
    const int number = static_cast<int>(paint);
    return {head_side + number % strips_across * strip_size.width, number / strips_across * strip_size.height};
}

Image painted_image() {
    Image image({static_cast<int>(texture_size.x), static_cast<int>(texture_size.y)}, pixel_of(orange));
    std::array<Vec2, head_side> circle{};
    for (int at = 0; at < head_side; ++at)
        circle[at] = {std::sin(pi * share_of_cell(at, head_side)), std::cos(pi * share_of_cell(at, head_side))};
    for (int y = 0; y < head_side; ++y) {
        for (int x = 0; x < head_side; ++x)
            image.at(x, y) = pixel_of(head_color({circle[x].x * circle[y].x, circle[y].y, circle[x].y * circle[y].x}));
    }
    for (int number = 0; number <= static_cast<int>(Paint::paw); ++number) {
        const std::vector<ColorStop> stops = stops_of(static_cast<Paint>(number));
        const glm::ivec2 corner = strip_corner(static_cast<Paint>(number));
        for (int y = 0; y < strip_size.height; ++y) {
            std::fill_n(&image.at(corner.x, corner.y + y), strip_size.width,
                        pixel_of(color_at(stops, share_of_cell(y, strip_size.height))));
        }
    }
    return image;
}

}  // namespace

const Material& painted_material() {
    static const SharedImage image = share(painted_image());
    static const Material material{.color = colors::white, .texture = {image}, .roughness = 0.7F, .name = "mascot"};
    return material;
}

Vec2 paint_uv(Paint paint, float height) {
    // A plain paint gets one UV for all its vertices, which keeps it pure at any distance.
    const float along = stops_of(paint).size() == 1 ? 0.5F : height;
    const Vec2 within(strip_size.width / 2.0F, cell_margin + along * (strip_size.height - 2 * cell_margin));
    return (Vec2(strip_corner(paint)) + within) / texture_size;
}

Vec2 head_uv(const Vec3& direction) {
    const Vec2 angles(std::atan2(std::abs(direction.x), direction.z), std::acos(std::clamp(direction.y, -1.0F, 1.0F)));
    return (cell_margin + angles / pi * (head_side - 2 * cell_margin)) / texture_size;
}

}  // namespace dio::fox
