#include "diorama/shading/surface_shaders.h"

#include "diorama/scene/shaders.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader cel_shader("Cel",
#include "cel.glsl.inc"
);
const LazyShader outline_shader("Outline",
#include "outline.glsl.inc"
);
const LazyShader flat_color_shader("HiddenLine",
#include "flat_color.glsl.inc"
);
const LazyShader phong_shader("Phong",
#include "phong.glsl.inc"
);
const LazyShader parallax_shader("Parallax",
#include "parallax.glsl.inc"
);
const LazyShader splat_shader("Splat",
#include "splat.glsl.inc"
);
const LazyShader fur_shader("Fur",
#include "fur.glsl.inc"
);
const LazyShader skin_shader("Fur",
#include "fur_skin.glsl.inc"
);
const LazyShader combiner_shader("Combiner",
#include "combiner.glsl.inc"
);

ShaderPass inner_pass(SharedShader shader, Uniforms uniforms) {
    return {std::move(shader), std::move(uniforms), PassOrder::within};
}

/// A texture, and the matrix from the mesh's UVs to its own as NAME_matrix.
void add_placed(Uniforms& uniforms, const std::string& name, const Texture& texture, bool as_light, float tiling = 1) {
    uniforms.emplace_back(name, texture, as_light);
    uniforms.emplace_back(name + "_matrix", texture.uv_matrix() * Mat3(tiling, 0, 0, 0, tiling, 0, 0, 0, 1));
}

void restyle_with(std::vector<ShaderPass> passes, Node& node, Frame& frame) {
    Shaders{std::move(passes)}.apply(node, frame);
}

constexpr Range line_pixels{.above = 0, .at_most = 64};

}  // namespace

std::vector<ShaderPass> Cel::passes() const {
    std::vector<ShaderPass> list =
        outline_width > 0 ? Outline{outline_width, outline_color}.passes() : std::vector<ShaderPass>();
    list.push_back(inner_pass(cel_shader, {{"cel", Vec2(bands, highlight)}}));
    list.back().textured = textured;
    return list;
}

std::vector<ShaderPass> Outline::passes() const {
    // The backs, shifted all around, widen any shape evenly. Pushing them out along normals would open its corners.
    return {{.shader = outline_shader,
             .uniforms = {{"outline_width", width}, {"outline_color", Vec4(color.r, color.g, color.b, color.a)}},
             .repeats = width > 4 ? 16 : 8,
             .faces = PassFaces::back,
             .alpha = AlphaMode::opaque,
             .unlit = true,
             .textured = false}};
}

std::vector<ShaderPass> HiddenLine::passes() const {
    const auto flat = [](PassOrder order, const Color& paint) {
        return ShaderPass{.shader = flat_color_shader,
                          .uniforms = {{"flat_color", Vec4(paint.r, paint.g, paint.b, paint.a)}},
                          .order = order,
                          .unlit = true,
                          .textured = false};
    };
    ShaderPass faces = fill ? flat(PassOrder::within, *fill) : inner_pass({}, {});
    faces.depth_bias = -(width / 2 + 1);
    ShaderPass lines = flat(PassOrder::after, color);
    lines.fill = all_edges ? Fill::lines : Fill::creases;
    lines.line_width = width;
    lines.alpha = AlphaMode::opaque;
    // A smooth shape has no edge at its silhouette.
    return {faces, lines, Outline{width / 2, color}.passes().front()};
}

std::vector<ShaderPass> Phong::passes() const {
    return {inner_pass(phong_shader, {{"phong", Vec4(Vec3(to_linear(specular)), shininess)}})};
}

std::vector<ShaderPass> Parallax::passes() const {
    if (!heights.usable()) return {};
    Uniforms uniforms{{"parallax", Vec3(depth, mode == ParallaxMode::offset ? 0 : steps, bumps ? 1 : 0)}};
    add_placed(uniforms, "parallax_heights", heights, false);
    return {inner_pass(parallax_shader, std::move(uniforms))};
}

std::vector<ShaderPass> Splat::passes() const {
    if (!mask.usable()) return {};
    Uniforms uniforms{{"splat_present", Vec3(red.usable(), green.usable(), blue.usable())}};
    add_placed(uniforms, "splat_mask", mask, false);
    add_placed(uniforms, "splat_red", red, true, tiling);
    add_placed(uniforms, "splat_green", green, true, tiling);
    add_placed(uniforms, "splat_blue", blue, true, tiling);
    return {inner_pass(splat_shader, std::move(uniforms))};
}

std::vector<ShaderPass> Fur::passes() const {
    return {inner_pass(skin_shader, {{"skin_shade", root_shade}}),
            {.shader = fur_shader,
             .uniforms = {{"fur", Vec3(length, density, root_shade)}, {"fur_droop", droop}},
             .repeats = shells,
             .alpha = AlphaMode::mask,
             .margin = std::min(length * (1 + glm::length(droop)), 1e9F)}};
}

std::vector<ShaderPass> Combiner::passes() const {
    if (steps.empty()) return {};
    std::vector<Vec4> codes;
    std::vector<float> scales;
    for (const auto& [operation, a, b, c, scale] : std::span(steps).first(std::min(steps.size(), std::size_t{8}))) {
        codes.emplace_back(operation, a, b, c);
        scales.push_back(scale);
    }
    Uniforms uniforms{{"combiner_count", codes.size()},
                      {"combiner_steps", codes},
                      {"combiner_scales", scales},
                      {"combiner_constant", Vec3(constant.r, constant.g, constant.b)}};
    for (std::size_t at = 0; at < 4; ++at)
        add_placed(uniforms, "combiner_texture_" + std::to_string(at), at < textures.size() ? textures[at] : Texture{},
                   false);
    return {inner_pass(combiner_shader, std::move(uniforms))};
}

void Cel::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Outline::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void HiddenLine::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Phong::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Parallax::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Splat::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Fur::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }
void Combiner::apply(Node& node, Frame& frame) const { restyle_with(passes(), node, frame); }

void Cel::describe(PropertyList<Cel>& list) {
    list.name("Cel", "Light in flat bands, as in a cartoon.");
    list.add("bands", &Cel::bands, "Of lit tones.", {.at_least = 1, .at_most = 64});
    list.add("highlight", &Cel::highlight, "The brightness of a hard-edged shine.", {.at_least = 0});
    list.add("textured", &Cel::textured, "False leaves out the material's textures.");
    list.add("outline_width", &Cel::outline_width, "Pixels; 0 for none.", {.at_least = 0, .at_most = 64});
    list.add("outline_color", &Cel::outline_color, "It is never tone-mapped.");
}

void Outline::describe(PropertyList<Outline>& list) {
    list.name("Outline", "A line around a solid's silhouette.");
    list.add("width", &Outline::width, "Pixels.", line_pixels);
    list.add("color", &Outline::color, "It is never tone-mapped.");
}

void HiddenLine::describe(PropertyList<HiddenLine>& list) {
    list.name("HiddenLine", "The mesh's edges, without those that it hides.");
    list.add("width", &HiddenLine::width, "Pixels.", line_pixels);
    list.add("color", &HiddenLine::color, "Of the lines.");
    list.add("all_edges", &HiddenLine::all_edges, "Every triangle's, rather than the creases and borders.");
    list.add("fill", &HiddenLine::fill, "A flat color for the faces, in place of their material.");
}

void Phong::describe(PropertyList<Phong>& list) {
    list.name("Phong", "Highlights by the mirrored ray, as Phong had them.");
    list.add("specular", &Phong::specular, "The highlight's color.");
    list.add("shininess", &Phong::shininess, "The highlight's exponent.", {.at_least = 0, .at_most = 1e4});
}

void Parallax::describe(PropertyList<Parallax>& list) {
    list.name("Parallax", "Shifts the material's textures as if the surface had depth.");
    list.add("heights", &Parallax::heights, "In red; white lies on the surface.");
    list.add("depth", &Parallax::depth, "Of black, in the mesh's UV units.", {.at_least = 0});
    list.add("mode", &Parallax::mode, "One look at the heights, or a march along the ray.");
    list.add("steps", &Parallax::steps, "Along the ray.", {.at_least = 1, .at_most = 256});
    list.add("bumps", &Parallax::bumps, "Tilt the normals by the heights too.");
}

void Splat::describe(PropertyList<Splat>& list) {
    list.name("Splat", "Mixes three tiled textures by a mask.");
    list.add("mask", &Splat::mask, "Its red, green and blue are scaled to sum to 1.");
    list.add("red", &Splat::red, "Shown where the mask is red.");
    list.add("green", &Splat::green, "Shown where the mask is green.");
    list.add("blue", &Splat::blue, "Shown where the mask is blue.");
    list.add("tiling", &Splat::tiling, "Repeats of the three to one of the mask.", {.above = 0});
}

void Fur::describe(PropertyList<Fur>& list) {
    list.name("Fur", "Strands in the material's colors.");
    list.add("length", &Fur::length, "Meters.", {.at_least = 0});
    list.add("density", &Fur::density, "Strands along one of the mesh's units.", {.above = 0});
    list.add("shells", &Fur::shells, "Each costs another drawing of the mesh.", {.at_least = 1, .at_most = 256});
    list.add("droop", &Fur::droop, "Where the tips lean, in lengths.", {.at_least = -16, .at_most = 16});
    list.add("root_shade", &Fur::root_shade, "The brightness at the skin.", {.at_least = 0, .at_most = 1});
}

void CombineStep::describe(PropertyList<CombineStep>& list) {
    list.name("CombineStep", "One step of a Combiner.");
    list.add("operation", &CombineStep::operation, "What it does with a, b and c.");
    list.add("a", &CombineStep::a, "The first operand.");
    list.add("b", &CombineStep::b, "The second operand.");
    list.add("c", &CombineStep::c, "The share of a, when it interpolates.");
    list.add("scale", &CombineStep::scale, "Multiplies the result.", {.at_least = 0});
}

void Combiner::describe(PropertyList<Combiner>& list) {
    list.name("Combiner", "Steps of arithmetic on textures, which give the surface's color.");
    list.add("textures", &Combiner::textures, "The first four count.");
    list.add("steps", &Combiner::steps, "The first eight count.");
    list.add("constant", &Combiner::constant, "The operand of that name.");
}

}  // namespace dio
