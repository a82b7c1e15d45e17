#include "diorama/nature/lens_flare.h"

#include "diorama/nature/earth_sky.h"
#include "diorama/nature/flare_shapes.h"
#include "diorama/nature/node_state.h"
#include "diorama/nature/sources.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader flare_shader("LensFlare",
#include "flare.glsl.inc"
);
const LazyShader openness_shader("LensFlare's occlusion",
#include "flare_openness.glsl.inc"
);

struct FlareState final : nature::State {
    std::vector<nature::FlarePiece> pieces;
};

struct FlareSource {
    DVec3 place;
    float strength = 1;
};

FlareSource source_of_flare(Node node, const DVec3& eye) {
    const Node parent = node.parent();
    if (parent && parent.is<EarthSky>()) {
        const Vec3 sun = sun_direction(parent.get<EarthSky>());
        return {eye + DVec3(sun * nature::turn_into(parent)) * 1e12, glm::smoothstep(0.0F, 0.06F, sun.y)};
    }
    const bool parallel = parent && parent.is<Light>() && parent.get(&Light::kind) == LightKind::parallel;
    return {nature::source_of_light(parallel ? parent : node, eye)};
}

/// One texel with the share of the source that is in sight. A tiny picture of depths that is aimed at it finds that
/// within the same frame, and culls nearly all of the scene.
SharedImage openness_of(Node node, const DVec3& source, Frame& frame) {
    Lens lens = frame.lens();
    if (lens.orthographic) {
        lens.eye = source - DVec3(lens.forward()) * lens.project(source).z;
    } else {
        lens.rotation = rotation_toward(Vec3(normalize(lens.eye - source)), lens.rotation * Vec3(0, 1, 0));
    }
    lens.half_size = Vec2(lens.half_size.y * 0.02F);
    lens.window = Lens().window;
    // A lamp's own bulb must not hide it.
    const Node parent = node.parent();
    const Node bulb =
        parent && parent.parent() && distance(parent.world_transform().origin, source) < 1e-6 ? parent : node;
    const SharedImage depths = frame.image(node.handle());
    frame.add_picture({.depth = depths, .lens = lens, .size = {8, 8}, .without = bulb.handle()});
    const Vec4 parameters(0.99 * distance(source, lens.eye));
    return frame.add_image(
        {.call = {openness_shader, parameters, {{"depths", Texture{.image = depths, .filter = Filter::nearest}}}},
         .size = {1, 1}});
}

}  // namespace

std::shared_ptr<Driver> make_driver(const LensFlare& flare, const Driver* /*previous*/) {
    auto state = std::make_shared<FlareState>();
    state->pieces = nature::flare_pieces(flare);
    return state;
}

void LensFlare::draw(Node& node, Frame& frame) const {
    if (frame.view().data || !frame.view().own_camera || size == 0) return;
    const Lens& lens = frame.lens();
    const FlareSource source = source_of_flare(node, lens.eye);
    const DVec3 place = lens.project(source.place);
    if (place.z <= std::max(lens.near_plane, 0.0)) return;
    const double inside = std::clamp(6 - 5 * std::max(std::abs(place.x), std::abs(place.y)), 0.0, 1.0);
    const float strength = source.strength * static_cast<float>(inside);
    if (!(strength > 0)) return;

    static const SharedImage open = share(Image({1, 1}, {255, 255, 255, 255}));
    Material material{
        .color = colors::white,
        .alpha = AlphaMode::add,
        .unlit = true,
        .fog = false,
        .depth_test = false,
        .shader = flare_shader,
        .shader_parameters = Vec4(strength),
        .uniforms = {smooth_input("flare_openness", occlusion ? openness_of(node, source.place, frame) : open)}};
    // The pieces stand just beyond the near plane.
    const double depth = lens.near_plane + std::max(std::abs(lens.near_plane), 0.01);
    const Vec2 half_size = lens.half_size * (lens.orthographic ? 1 : static_cast<float>(depth));
    const Mat3 turn = glm::mat3_cast(lens.rotation);
    for (const nature::FlarePiece& piece : nature::state_of<FlareState, LensFlare>(node).pieces) {
        const float radius = 2 * half_size.y * size * piece.scale;
        const float stretch = std::sqrt(squeeze);
        const Affine placement{Mat3(turn[0] * (radius / stretch), turn[1] * (radius * stretch), turn[2] * radius),
                               lens.eye + DVec3(turn * Vec3(Vec2(place) * half_size * piece.along, -depth))};
        material.texture = {piece.image, Wrap::clamp, Wrap::clamp};
        frame.draw(piece.mesh, material, std::array{Copy{placement}}, false);
    }
}

void FlareElement::describe(PropertyList<FlareElement>& list) {
    list.name("FlareElement", "One element of a lens flare.");
    list.add("shown", &FlareElement::shown);
    list.add("inner", &FlareElement::inner);
    list.add("outer", &FlareElement::outer);
    list.add("image", &FlareElement::image, "In place of its shape and colors.");
}

void LensFlare::describe(PropertyList<LensFlare>& list) {
    using T = LensFlare;
    constexpr Range count{.at_least = 0, .at_most = 256};
    list.name("LensFlare", "What a bright light does in a camera's lens.");
    list.add("size", &T::size, "The glow's radius, as a share of the picture's height.",
             {.at_least = 0, .at_most = 10});
    list.add("glow", &T::glow);
    list.add("ring", &T::ring);
    list.add("streaks", &T::streaks, "Long beams.");
    list.add("rays", &T::rays, "Short beams.");
    list.add("secondaries", &T::secondaries, "Spots on the line through the picture's center.");
    list.add("streak_count", &T::streak_count, "", count);
    list.add("streak_angle", &T::streak_angle, "Degrees from the right to the first.");
    list.add("streak_width", &T::streak_width, "As a share of the size.", unit_range);
    list.add("secondary_count", &T::secondary_count, "", count);
    list.add("squeeze", &T::squeeze, "Below 1 it is wide, and above 1 tall.", {.at_least = 0.01F, .at_most = 100});
    list.add("resolution", &T::resolution, "Corners of the round shapes, and the number of rays.",
             {.at_least = 3, .at_most = 1024});
    list.add("seed", &T::seed, "Of the rays and spots.");
    list.add("occlusion", &T::occlusion, "It fades as opaque things cover its source.");
}

}  // namespace dio
