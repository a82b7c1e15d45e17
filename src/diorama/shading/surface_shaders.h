#pragma once

#include "diorama/scene/node.h"

/// Ready-made looks, written with the same means as a program's own shaders. Each serves in two ways:
///
///     fox->attach<dio::Cel>({.bands = 2});                     // on a node and all below it
///     ball->set_material(dio::shaded(material, dio::Fur{}));   // in one material
namespace dio {

/// Light in flat bands, as in a cartoon.
struct Cel {
    int bands = 2;            ///< Of lit tones; 1 to 64.
    float highlight = 0.25F;  ///< The brightness of a hard-edged shine; 0 for none.
    bool textured = true;
    float outline_width = 2;  ///< Pixels; 0 for none, and 64 at most.
    Color outline_color = colors::black;

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Cel>& list);
};

/// A line around a solid's silhouette.
struct Outline {
    float width = 3;  ///< Pixels; above 0, and 64 at most.
    Color color = colors::black;

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Outline>& list);
};

/// The mesh's edges, without those that it hides.
struct HiddenLine {
    float width = 1.5F;  ///< Pixels; above 0, and 64 at most.
    Color color = colors::black;
    bool all_edges = false;       ///< Every triangle's, rather than the creases and borders.
    std::optional<Color> fill{};  ///< A flat color for the faces, in place of their material.

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<HiddenLine>& list);
};

/// Phong's own model: emission + ambient + Kd max(N.L, 0) + Ks max(R.V, 0)^shininess, with the material's color as Kd.
struct Phong {
    Color specular = colors::gray;
    float shininess = 16;

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Phong>& list);
};

enum class ParallaxMode : std::uint8_t {
    offset,     ///< One look at the heights.
    occlusion,  ///< Follows the ray, so that bumps hide what is behind them.
};
constexpr auto enum_names(ParallaxMode /*tag*/) { return std::to_array<std::string_view>({"offset", "occlusion"}); }

/// Shifts the material's textures as if the surface had depth.
struct Parallax {
    Texture heights{};    ///< In red; white lies on the surface. It may be a dynamic or a drawn image.
    float depth = 0.05F;  ///< Of black, in the mesh's UV units.
    ParallaxMode mode = ParallaxMode::occlusion;
    int steps = 16;     ///< Along the ray; 1 to 256.
    bool bumps = true;  ///< Tilts the normals by the heights too.

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Parallax>& list);
};

/// Mixes three tiled textures by a mask's red, green and blue, scaled to sum to 1. Where the mask is black, and for a
/// texture that is missing, the material's own color shows.
struct Splat {
    Texture mask{};
    Texture red{};
    Texture green{};
    Texture blue{};
    float tiling = 4;  ///< Repeats of the three to one of the mask.

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Splat>& list);
};

/// Strands in the material's colors, cut out of shells around the mesh.
struct Fur {
    float length = 0.08F;     ///< Meters.
    float density = 120;      ///< Strands along one of the mesh's units.
    int shells = 20;          ///< 1 to 256. Each costs another drawing of the mesh.
    Vec3 droop{0, -0.4F, 0};  ///< Where the tips lean, in lengths along the world's axes.
    float root_shade = 0.4F;  ///< The brightness at the skin; 0 to 1.

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Fur>& list);
};

enum class CombineOperation : std::uint8_t {
    modulate,     ///< a b.
    replace,      ///< a.
    add,          ///< a + b.
    add_signed,   ///< a + b - 0.5.
    subtract,     ///< a - b.
    interpolate,  ///< a c + b (1 - c).
    dot3,         ///< 4 (a - 0.5).(b - 0.5), in gray.
};
constexpr auto enum_names(CombineOperation /*tag*/) {
    return std::to_array<std::string_view>(
        {"modulate", "replace", "add", "add_signed", "subtract", "interpolate", "dot3"});
}

enum class CombineOperand : std::uint8_t { previous, color, constant, texture_0, texture_1, texture_2, texture_3 };
constexpr auto enum_names(CombineOperand /*tag*/) {
    return std::to_array<std::string_view>(
        {"previous", "color", "constant", "texture_0", "texture_1", "texture_2", "texture_3"});
}

struct CombineStep {
    CombineOperation operation = CombineOperation::modulate;
    CombineOperand a = CombineOperand::previous;
    CombineOperand b = CombineOperand::texture_0;
    CombineOperand c = CombineOperand::constant;
    float scale = 1;  ///< Multiplies the result, which is then kept from 0 to 1.

    static void describe(PropertyList<CombineStep>& list);
};

/// The texture combiners of fixed OpenGL: steps of arithmetic on stored colors, which give the surface's color.
struct Combiner {
    std::vector<Texture> textures{};   ///< The first four count.
    std::vector<CombineStep> steps{};  ///< The first eight count. `previous` begins as the material's color.
    Color constant = colors::gray;

    [[nodiscard]] std::vector<ShaderPass> passes() const;
    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Combiner>& list);
};

/// The material with a look's passes added. Throws if a field of the look is out of range.
template <class Look>
[[nodiscard]] Material shaded(Material material, const Look& look) {
    check_properties(look);
    for (ShaderPass& pass : look.passes()) material.passes.push_back(std::move(pass));
    return material;
}

}  // namespace dio
