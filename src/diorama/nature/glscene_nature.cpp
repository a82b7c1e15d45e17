#include "diorama/nature/glscene_nature.h"

#include <algorithm>

#include "diorama/nature/nature.h"
#include "diorama/scene/glscene.h"

namespace dio::glscene {
namespace {

/// GLScene's domes have Z up, and count their angles from +X.
const Transform dome_fit{.rotation = Quat(0.5F, 0.5F, 0.5F, 0.5F)};

float read_within(const Properties& owner, std::string_view key, float usual, float least, float most) {
    return std::clamp(owner.number(key, usual), least, most);
}

Stars read_stars(const Component& object) {
    Stars stars{.twinkle = object.includes("Options", "sdoTwinkle", false)};
    for (const Properties& item : object.items("Stars")) {
        stars.list.push_back({item.number("RA", 0), read_within(item, "Dec", 0, -90, 90),
                              read_within(item, "Magnitude", 0, -30, 30), item.color("Color", colors::black)});
    }
    return stars;
}

void convert_sky_dome(Import& import) {
    SkyDome dome{.stars = read_stars(import.object)};
    if (import.object.has("Bands")) dome.bands.clear();
    for (const Properties& item : import.object.items("Bands")) {
        dome.bands.push_back({read_within(item, "StartAngle", 0, -90, 90), read_within(item, "StopAngle", 0, -90, 90),
                              item.color("StartColor", colors::blue), item.color("StopColor", colors::blue)});
    }
    import.add(std::move(dome), dome_fit);
}

void convert_earth_sky(Import& import) {
    const Component& object = import.object;
    // GLScene's has no clouds, and leaves the lights and the fog to the form.
    EarthSky sky{.sun_azimuth = 180, .clouds = 0, .light = 0, .fog = false};
    sky.sun_elevation = read_within(object, "SunElevation", 75, -90, 90);
    sky.turbidity = read_within(object, "Turbidity", 15, 1, 120);
    sky.turn_at_poles = object.includes("ExtendedOptions", "esoRotateOnTwelveHours", false);
    sky.fade_stars = object.includes("ExtendedOptions", "esoFadeStarsWithSun", false);
    sky.stars = read_stars(object);
    for (const auto& [key, color] : {std::pair{"SkyColor", &sky.sky_color},
                                     {"HazeColor", &sky.haze_color},
                                     {"NightColor", &sky.night_color},
                                     {"DeepColor", &sky.deep_color},
                                     {"SunDawnColor", &sky.sun_dawn_color},
                                     {"SunZenithColor", &sky.sun_zenith_color}})
        *color = object.color(key, *color);
    for (const char* key : {"Bands", "Slices", "Stacks"}) object.ignore(key);
    import.add(std::move(sky), dome_fit);
}

void convert_sky_box(Import& import) {
    const Component& object = import.object;
    SkyBox box;
    for (const auto& [key, image] : {std::pair{"MatNameRight", &box.right},
                                     {"MatNameLeft", &box.left},
                                     {"MatNameTop", &box.top},
                                     {"MatNameBottom", &box.bottom},
                                     {"MatNameFront", &box.front},
                                     {"MatNameBack", &box.back},
                                     {"MatNameClouds", &box.clouds}}) {
        const std::string name = object.text(key);
        if (name.empty()) continue;
        const Material* material = import.library_material("MaterialLibrary", name);
        if (material != nullptr) *image = material->texture.image;
    }
    constexpr auto parts = std::to_array<std::string_view>(
        {"sbsFull", "sbsTopHalf", "sbsBottomHalf", "sbTopTwoThirds", "sbsTopHalfClamped"});
    box.coverage = static_cast<SkyBoxPart>(object.choice("Style", parts));
    box.clouds_height = read_within(object, "CloudsPlaneOffset", 0.2F, -1000, 1000);
    box.clouds_size = read_within(object, "CloudsPlaneSize", 32, 0.01F, 1e6F);
    object.ignore("MaterialLibrary");
    import.add(std::move(box));
}

void convert_atmosphere(Import& import) {
    const Component& object = import.object;
    const Atmosphere atmosphere{
        .planet_radius = read_length(object, "PlanetRadius", 3.395F),
        .radius = read_length(object, "AtmosphereRadius", 3.55F),
        .inner_color = object.color("LowAtmColor", colors::white),
        .outer_color = object.color("HighAtmColor", colors::blue),
        .opacity = read_within(object, "Opacity", 2.1F, 0, 100),
        .slices = object.integer("Slices", 60, 8, 512),
        .blend = object.is("BlendingMode", "abmOneMinusDstColor") ? AtmosphereBlend::color : AtmosphereBlend::alpha};
    const Node node = import.add(atmosphere);
    import.link("Sun", [node](Node sun) { node.set(&Atmosphere::sun, sun); });
}

void convert_water(Import& import) {
    const Component& object = import.object;
    // GLScene's spans -1 to 1, and has ripples alone. Its viscosity is what each tick leaves of their speed.
    Water water{.size = Vec2(2), .shore = 0.02F, .foam = 0, .waves = 0};
    water.elasticity = read_within(object, "Elastic", 10, 0, 1000);
    const float loss = -std::log(read_within(object, "Viscosity", 0.99F, 0.01F, 1));
    water.damping = std::clamp(loss * object.number("SimulationFrequency", 100) / 2, 0.0F, 100.0F);
    water.rain_interval = read_within(object, "RainTimeInterval", 500, 0, 1e6F) / 1000;
    if (!object.flag("Active", true)) water.rain_interval = 0;
    water.rain_force = read_within(object, "RainForce", 5000, 0, 5e5F) / 5000;
    water.cells = object.integer("Resolution", 64, 8, 512);
    water.color = object.color("Material.FrontProperties.Diffuse", water.color);
    for (const char* key : {"Options", "MaximumCatchupIterations"}) object.ignore(key);
    import.add(water);
}

LensFlare read_flare(Import& import) {
    const Component& object = import.object;
    const float pixels = read_within(object, "Size", 50, 1, 1e5F);
    return {.size = std::min(pixels / static_cast<float>(std::max(import.viewer_size().height, 1)), 10.0F),
            .streak_count = object.integer("NumStreaks", 4, 0, 256),
            .streak_angle = object.number("StreakAngle", 0),
            .streak_width = std::clamp(object.number("StreakWidth", 2) / pixels, 0.0F, 1.0F),
            .secondary_count = object.integer("NumSecs", 8, 0, 256),
            .squeeze = read_within(object, "Squeeze", 1, 0.01F, 100),
            .resolution = object.integer("Resolution", 64, 3, 1024),
            .seed = object.integer("Seed", 1465, -1'000'000'000, 1'000'000'000),
            .occlusion = object.flag("AutoZTest", true)};
}

void convert_flare(Import& import) {
    const Component& object = import.object;
    LensFlare flare = read_flare(import);
    for (const auto& [name, element] : {std::pair<std::string, FlareElement*>{"Glow", &flare.glow},
                                        {"Ring", &flare.ring},
                                        {"Streaks", &flare.streaks},
                                        {"Rays", &flare.rays},
                                        {"Secondaries", &flare.secondaries}}) {
        element->shown = object.includes("Elements", "fe" + name, true);
        element->inner = object.color(name + "Gradient.FromColor", element->inner);
        element->outer = object.color(name + "Gradient.ToColor", element->outer);
        element->image = object.picture("Img" + name + ".Image.Picture.Data");
        object.ignore("Img" + name);
    }
    for (const char* key : {"FlareIsNotOccluded", "Dynamic", "PreRender"}) object.ignore(key);
    import.add(std::move(flare));
}

}  // namespace

void register_nature_classes() {
    register_class("TGLSkyDome", convert_sky_dome);
    register_class("TGLEarthSkyDome", convert_earth_sky);
    register_class("TGLSkyBox", convert_sky_box);
    register_class("TGLAtmosphere", convert_atmosphere);
    register_class("TGLWaterPlane", convert_water);
    register_class("TGLLensFlare", convert_flare);
    register_class("TGLTextureLensFlare", convert_flare);
}

}  // namespace dio::glscene
