#include "diorama/nature/atmosphere.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/nature/sources.h"
#include "diorama/scene/figure.h"
#include "diorama/shading/image_steps.h"
#include "diorama/shapes/sphere.h"

namespace dio {
namespace {

const LazyShader air_shader("Atmosphere",
#include "atmosphere.glsl.inc"
);

/// It gives the node its bounds, and lets rays through to the planet.
struct AirShell final : Figure {
    AirShell() : Figure([](Figures& /*figures*/, Frame& /*frame*/) {}) {}
    [[nodiscard]] std::optional<FigureHit> cast(const Ray& /*ray*/, double /*reach*/) const override { return {}; }

    SharedMesh outside;
    SharedMesh inside;
};

}  // namespace

SharedFigure make_figure(const Atmosphere& atmosphere) {
    if (atmosphere.planet_radius >= atmosphere.radius)
        fail("Atmosphere.planet_radius: must be below the radius of {}, not {}", atmosphere.radius,
             atmosphere.planet_radius);
    auto shell = std::make_shared<AirShell>();
    shell->box = {DVec3(-atmosphere.radius), DVec3(atmosphere.radius)};
    Mesh mesh = make_mesh(Sphere{.radius = 1, .slices = atmosphere.slices, .stacks = atmosphere.slices / 2});
    mesh.usage = MeshUsage::dynamic;  // Levels of detail would sink into the planet.
    shell->outside = mesh;
    std::ranges::reverse(mesh.indices);
    shell->inside = std::move(mesh);
    return shell;
}

void Atmosphere::draw(Node& node, Frame& frame) const {
    const Affine placement = node.world_transform() * Affine{Mat3(radius)};
    const Lens& lens = frame.lens();
    const Vec3 eye(placement.unapply(lens.eye));
    if (frame.view().data || !is_finite(eye)) return;
    const Vec3 sunward =
        sun ? Vec3(normalize_or(placement.unapply(nature::source_of_light(sun, placement.origin)), DVec3(0))) : Vec3(0);
    const Vec4 viewer = lens.orthographic ? Vec4(inverse(placement.basis) * -lens.forward(), 0) : Vec4(eye, 1);
    const bool by_color = blend == AtmosphereBlend::color;
    const bool within = !lens.orthographic && length(eye) < 1;
    const Material material{
        .alpha = by_color ? AlphaMode::custom : AlphaMode::blend,
        .source_factor = BlendFactor::one,
        .destination_factor = BlendFactor::one_minus_source_color,
        .always_cull = true,
        .unlit = true,
        .fog = false,
        .shader = air_shader,
        .shader_parameters = {planet_radius / radius, opacity, by_color ? 1 : 0, within ? 1 : 0},
        .uniforms = {{"air_viewer", viewer},
                     {"air_sun", Vec4(sunward, sunward == Vec3(0) ? 1 : 0.35F)},
                     {"air_colors", std::array{std::bit_cast<Vec4>(inner_color), std::bit_cast<Vec4>(outer_color)}}}};
    const SharedFigure figure = figure_of(node);
    const auto& shell = static_cast<const AirShell&>(*figure);
    frame.draw(within ? shell.inside : shell.outside, material, std::array{Copy{placement}}, false);
}

void Atmosphere::describe(PropertyList<Atmosphere>& list) {
    using T = Atmosphere;
    list.name("Atmosphere", "A glowing shell around a planet.");
    list.add("planet_radius", &T::planet_radius, "Meters; below the radius.", {.at_least = 0});
    list.add("radius", &T::radius, "Meters to where the air ends.", {.above = 0});
    list.add("inner_color", &T::inner_color);
    list.add("outer_color", &T::outer_color);
    list.add("opacity", &T::opacity, "The optical depth of the longest way through it.",
             {.at_least = 0, .at_most = 100});
    list.add("slices", &T::slices, "Divisions around the shell.", {.at_least = 8, .at_most = 512});
    list.add("blend", &T::blend, "By color it never darkens what is behind.");
    list.add("sun", &T::sun, "The side toward it is bright. With none, all sides are.");
}

}  // namespace dio
