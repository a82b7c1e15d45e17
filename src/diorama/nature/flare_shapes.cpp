#include "diorama/nature/flare_shapes.h"

#include <random>

namespace dio::nature {
namespace {

/// A circle of a round shape.
struct Rim {
    float radius;
    float outer_share;
    float strength;
};

constexpr std::array glow_rims{Rim{0, 0, 1},
                               Rim{0.1F, 0.1F, 0.85F},
                               Rim{0.2F, 0.3F, 0.58F},
                               Rim{0.33F, 0.5F, 0.36F},
                               Rim{0.5F, 0.7F, 0.19F},
                               Rim{0.75F, 0.9F, 0.05F},
                               Rim{1, 1, 0}};
constexpr std::array ring_rims{Rim{0.78F, 0, 0}, Rim{0.85F, 0, 0.8F}, Rim{0.92F, 1, 1}, Rim{1, 1, 0}};
constexpr std::array spot_rims{Rim{0, 0, 0.55F}, Rim{0.85F, 0, 1}, Rim{1, 0, 0}};

Color flare_color(const FlareElement& element, float outer_share, float strength) {
    return std::bit_cast<Color>(
        mix(std::bit_cast<Vec4>(element.inner), std::bit_cast<Vec4>(element.outer), outer_share) *
        Vec4(1, 1, 1, strength));
}

Vec3 spoke(float turns) { return {std::cos(2 * pi * turns), std::sin(2 * pi * turns), 0}; }

Mesh round_shape(const FlareElement& element, std::span<const Rim> rims, int resolution) {
    Mesh mesh;
    const auto corners = static_cast<std::uint32_t>(resolution);
    for (const Rim& rim : rims) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t at = 0; at < corners; ++at) {
            mesh.positions.push_back(spoke(static_cast<float>(at) / static_cast<float>(corners)) * rim.radius);
            mesh.colors.push_back(flare_color(element, rim.outer_share, rim.strength));
            const std::uint32_t here = first + at;
            const std::uint32_t next = first + (at + 1) % corners;
            if (first > 0)
                mesh.indices.insert(mesh.indices.end(),
                                    {here - corners, here, next, here - corners, next, next - corners});
        }
    }
    return mesh;
}

/// A beam from the center that fades toward its sides.
void add_beam(Mesh& mesh, const FlareElement& element, float turns, float length, float width) {
    const Vec3 side = spoke(turns + 0.25F) * width;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {Vec3(0), spoke(turns) * length, side, -side});
    mesh.colors.insert(mesh.colors.end(),
                       {element.inner, element.outer, flare_color(element, 0, 0), flare_color(element, 0, 0)});
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 3, first + 1});
}

Mesh picture_square() {
    return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

}  // namespace

std::vector<FlarePiece> flare_pieces(const LensFlare& flare) {
    std::mt19937 engine(static_cast<unsigned>(flare.seed));
    const auto share = [&] { return static_cast<float>(engine() >> 8U) / 16777216; };
    std::vector<FlarePiece> pieces;
    const auto add = [&](const FlareElement& element, Mesh shape, float along = 1, float scale = 1) {
        if (element.image) shape = picture_square();
        shape.usage = MeshUsage::dynamic;  // It needs no levels of detail.
        if (element.shown && !shape.positions.empty())
            pieces.push_back({std::move(shape), element.image, along, scale});
    };

    add(flare.glow, round_shape(flare.glow, glow_rims, flare.resolution));
    add(flare.ring, round_shape(flare.ring, ring_rims, flare.resolution));
    Mesh streaks;
    for (int at = 0; at < flare.streak_count; ++at)
        add_beam(streaks, flare.streaks,
                 flare.streak_angle / 360 + static_cast<float>(at) / static_cast<float>(flare.streak_count), 2,
                 flare.streak_width);
    add(flare.streaks, std::move(streaks));
    for (int at = 0; at < flare.secondary_count; ++at) {
        const FlareElement spot{.inner = at % 2 == 0 ? flare.secondaries.inner : flare.secondaries.outer};
        const float along =
            0.7F - 1.9F * (static_cast<float>(at) + share()) / static_cast<float>(flare.secondary_count);
        const float scale = share();
        add(flare.secondaries, round_shape(spot, spot_rims, flare.resolution), along, 0.07F + 0.4F * scale * scale);
    }
    Mesh rays;
    for (int at = 0; at < flare.resolution; ++at) {
        const float turns = (static_cast<float>(at) + share()) / static_cast<float>(flare.resolution);
        add_beam(rays, flare.rays, turns, 0.3F + 0.6F * share(), 0.025F);
    }
    add(flare.rays, std::move(rays));
    return pieces;
}

}  // namespace dio::nature
