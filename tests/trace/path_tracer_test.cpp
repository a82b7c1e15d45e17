#include <diorama/nature/earth_sky.h>
#include <diorama/nature/water.h>
#include <diorama/particles/fire.h>
#include <diorama/shading/mirror.h>
#include <diorama/shading/projector.h>
#include <diorama/terrain/terrain.h>
#include <diorama/trace/path_tracer.h>

#include "support/support.h"

namespace dio::tracing {
namespace {

class PathTracer : public Studio {
protected:
    [[nodiscard]] Raster<Vec4> light(const PathTraceOptions& options = {.samples = 4}) {
        return or_throw(path_trace_light(scene, view, options));
    }
    [[nodiscard]] static Vec3 light_at(const Raster<Vec4>& picture, double x, double y) {
        return picture.at(static_cast<int>(50 + 10 * x), static_cast<int>(50 - 10 * y));
    }
    void darken() { scene.add<Light>({.intensity = 0}); }

    /// The mean light of a ball under an even, white sky.
    [[nodiscard]] Vec3 in_furnace(const Material& material) {
        scene.root().remove_children();
        scene.add<Camera>({.projection = Projection::orthographic, .height = 1.4F}, {.position = {0, 0, 10}});
        scene.add<Sphere>({.radius = 1}).set_material(material);
        view.resize({16, 16});
        if (!settings.environment) settings.environment = make_environment(HdrImage({16, 8}, Vec3(1)));
        settings.show_environment = true;
        const Raster<Vec4> picture = light({.samples = 128, .bounces = 64});
        Vec3 sum(0);
        for (const Vec4& pixel : picture.pixels()) sum += Vec3(pixel);
        return sum / 256.0F;
    }
};

Material lambert(const Color& color) { return {.color = color, .shading = Shading::phong, .specular = colors::black}; }

TEST_F(PathTracer, AWhiteFurnaceStaysWhite) {
    // The tolerance is the noise of 32,768 samples, and the error of the lobes' tables.
    for (const float roughness : {0.0F, 0.3F, 0.7F, 1.0F}) {
        const Material paint{.color = colors::white, .roughness = roughness};
        std::vector materials(6, paint);
        materials[1].metallic = 1;
        materials[2].clear_coat = ClearCoat{.roughness = roughness / 2};
        materials[3].sheen = Sheen{.roughness = roughness};
        materials[4].transmission = Transmission{};
        materials[5].transmission = Transmission{.thickness = 1};
        for (std::size_t at = 0; at < materials.size(); ++at)
            EXPECT_TRUE(is_near(in_furnace(materials[at]), DVec3(1), 0.025)) << at << " at roughness " << roughness;
    }
    EXPECT_TRUE(is_near(in_furnace(lambert(from_linear({0.2, 0.5, 0.8, 1}))), {0.2, 0.5, 0.8}, 0.01));
}

TEST_F(PathTracer, GlassBendsRaysBySnellsLaw) {
    darken();
    scene.add<Cube>({.size = {6, 6, 2}}, {.rotation = {0, 45, 0}})
        .set_material({.color = colors::white, .roughness = 0, .transmission = Transmission{.thickness = 1}});
    scene.add<Plane>({.width = 0.2F, .height = 10}, {.position = {0, 0, -8}}).set_material(flat(colors::white));
    const Raster<Vec4> picture = light({.samples = 64, .bounces = 0});
    double moment = 0;
    double sum = 0;
    for (int x = 40; x < 60; ++x) {
        moment += picture.at(x, 50).r * (x - 49.5) / 10;
        sum += picture.at(x, 50).r;
    }
    const double inner = std::asin(std::sin(pi / 4) / 1.5);
    EXPECT_NEAR(moment / sum, 2 * std::sin(pi / 4 - inner) / std::cos(inner), 0.02);
    EXPECT_NEAR(sum / 2, 0.95 * 0.95, 0.04);  // Fresnel's 5% at each of two surfaces.
}

TEST_F(PathTracer, GlassAbsorbsByBeersLaw) {
    darken();
    const Transmission tinted{
        .thickness = 1, .attenuation_color = from_linear({1, 0.5, 0.25, 1}), .attenuation_distance = 1};
    scene.add<Cube>({.size = {4, 4, 2}})
        .set_material({.color = colors::white, .roughness = 0, .ior = 1, .transmission = tinted});
    add_card(flat(colors::white), {0, 0, -3});
    EXPECT_TRUE(is_near(light_at(light(), 0, 0), {1, 0.25, 0.0625}, 1e-3));
}

TEST_F(PathTracer, AShadowsEdgeFallsWhereSimilarTrianglesSay) {
    const DVec3 far(5e6, -5e6, 5e6);
    camera.translate(far);
    add_card(lambert(colors::white), far, 10);
    const Node blocker = add_card(lambert(colors::black), far + DVec3(0, 0, 2));
    scene.add<Light>({}, {.position = far + DVec3(0, 0, 4)});
    EXPECT_EQ(light_at(light(), 1.95, 0), Vec3(0));
    EXPECT_NEAR(light_at(light(), 2.05, 0).x, 4 / std::hypot(2.05, 4), 0.005);
    blocker.set_casts_shadows(false);
    EXPECT_NEAR(light_at(light(), 1.95, 0).x, 4 / std::hypot(1.95, 4), 0.005);
}

TEST_F(PathTracer, MasksAndLayersShapeLightAndShadow) {
    Image half({2, 1}, {0, 0, 0});
    half.at(0, 0).a = 0;
    add_card(lambert(colors::white), DVec3(0), 10);
    add_card({.texture = {.image = share(half), .filter = Filter::nearest}, .alpha = AlphaMode::mask}, {0, 0, 3});
    scene.add<Light>({.kind = LightKind::parallel, .direction = {0, -1, -1}});
    scene.add<Light>({.kind = LightKind::parallel, .lit_layers = layer(3)});
    const Raster<Vec4> picture = light({.samples = 4, .bounces = 0});
    EXPECT_NEAR(light_at(picture, -0.5, -3).x, std::sqrt(0.5), 1e-4);
    EXPECT_NEAR(light_at(picture, -0.5, 0).x, std::sqrt(0.5), 1e-4);
    EXPECT_EQ(light_at(picture, 0.5, -3).x, 0);
}

TEST_F(PathTracer, AGlowingBallLightsAsItsSolidAngleSays) {
    darken();
    add_card(lambert(colors::white), DVec3(0), 10);
    scene.add<Sphere>({.radius = 1}, {.position = {0, 3, 4}})
        .set_material({.color = colors::black, .emissive = colors::white, .emissive_strength = 10});
    camera.set(&Camera::height, 0.01F);
    view.resize({1, 1});
    EXPECT_NEAR(light({.samples = 4096, .bounces = 0}).at(0, 0).r, 10 * (1.0 / 25) * (4.0 / 5), 0.008);
}

TEST_F(PathTracer, ASmallSunInAnEnvironmentLightsAsItsSolidAngleSays) {
    HdrImage sky({64, 32}, Vec3(0));
    sky.at(48, 16) = Vec3(100);  // Toward +Z.
    settings.environment = make_environment(sky);
    add_card(lambert(colors::white));
    view.resize({1, 1});
    camera.set(&Camera::height, 0.01F);
    EXPECT_NEAR(light({.samples = 1024}).at(0, 0).r, 100 * (pi / 32) * (pi / 32) / pi, 0.006);
}

TEST_F(PathTracer, AgreesWithTheRasterizerOnDirectLight) {
    const auto expect_agreement = [&](double tolerance) {
        const Image drawn = picture();
        const Image traced = or_throw(path_trace(scene, view, {.samples = 32}));
        for (const auto& [x, y] : {std::pair(50, 50), {35, 40}, {62, 65}, {55, 30}, {2, 2}})
            EXPECT_TRUE(is_color(traced.at(x, y), to_color(drawn.at(x, y)), tolerance)) << x << ", " << y;
    };
    scene.add<Sphere>({.radius = 4}).set_material({.color = rgb(0xC08040), .roughness = 0.6F});
    settings.background = rgb(0x204060);
    settings.ambient = colors::gray;
    expect_agreement(5);  // The default lights. The two differ in how they share light between the lobes.
    settings.ambient = colors::black;
    scene.add<Light>({.intensity = 40, .range = 30, .attenuation = {0, 0, 1}}, {.position = {2, 3, 9}});
    scene.add<Light>({.kind = LightKind::spot, .color = colors::cyan, .softness = 1}, {.position = {0, 0, 9}});
    settings.exposure = 0.7F;
    settings.fog = {.mode = FogMode::exponential, .end = 60};
    for (const ToneMap map : {ToneMap::neutral, ToneMap::aces, ToneMap::agx, ToneMap::none}) {
        settings.tone_map = map;
        expect_agreement(3);
    }
}

TEST_F(PathTracer, ShowsInstancesFromOutsideEvenIfMirrored) {
    const Node ball = scene.add<Sphere>({.radius = 1, .slices = 400, .stacks = 200}, {.position = {-2, 0, 0}});
    ball.set_material(lambert(colors::white));
    scene.add<Proxy>({.master = ball}, {.position = {2, 0, 0}, .scale = {-1, 1, 1}});
    scene.add<Cube>({}, {.position = {0, 3, 0}, .scale = {-1, 1, 1}}).set_material(lambert(colors::white));
    scene.add<Light>({.kind = LightKind::parallel});
    const Raster<Vec4> picture = light({.samples = 1, .bounces = 0});
    for (const auto& [x, y] : {std::pair(-2, 0), {2, 0}, {0, 3}}) EXPECT_NEAR(light_at(picture, x, y).x, 1, 0.02);
}

TEST_F(PathTracer, KeepsTheBackgroundsAlphaAndRepeatsItself) {
    settings.background = colors::transparent;
    add_card({.color = {1, 0, 0, 0.5F}, .unlit = true});
    scene.add<Torus>({}, {.position = {3, 3, 0}});
    const PathTraceOptions options{.samples = 256, .denoise = true};
    const Image image = or_throw(path_trace(scene, view, options));
    EXPECT_EQ(image.at(0, 0).a, 0);
    EXPECT_EQ(image.at(50, 50).r, 255);
    EXPECT_NEAR(image.at(50, 50).a, 128, 24);  // Three standard deviations.
    EXPECT_EQ(image, or_throw(path_trace(scene, view, options)));
}

TEST_F(PathTracer, AMirrorReflectsByItsReflectivityAndTint) {
    darken();
    scene
        .add<Mirror>({.width = 4, .height = 4, .reflectivity = 0.75F, .tint = from_linear({1, 0.5, 0, 1})},
                     {.rotation = {0, 45, 0}})
        .set_material(flat(colors::blue));
    scene.add<Cube>({}, {.position = {8, 0, 0}}).set_material(flat(colors::white));
    const LogCapture log;
    EXPECT_TRUE(is_near(light_at(light({.samples = 64}), 0, 0), {0.75, 0.375, 0.25}, 0.02));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(PathTracer, ShowsATerrain) {
    scene.add<Terrain>({.fractal = {{.amplitude = 0, .samples = 17}}}, {.rotation = {90, 0, 0}});
    const LogCapture log;
    EXPECT_EQ(light().at(52, 52).a, 1);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(PathTracer, AProjectorThrowsItsImageUpright) {
    Image slide({2, 2}, {0, 0, 0});
    slide.at(0, 0) = {255, 0, 0};
    add_card(lambert(colors::white), DVec3(0), 10);
    scene.add<Projector>({.texture = {.image = share(slide), .filter = Filter::nearest}, .fov = 90},
                         {.position = {0, 0, 3}});
    const LogCapture log;
    const Raster<Vec4> picture = light();
    EXPECT_TRUE(is_near(light_at(picture, -1, 1), {3 / std::hypot(0.95, 0.95, 3), 0, 0}, 0.01));
    for (const auto& [x, y] : {std::pair(1, 1), {-1, -1}, {-4, 1}}) EXPECT_EQ(light_at(picture, x, y), Vec3(0));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(PathTracer, NamesWhatItLeavesOutInOneWarning) {
    scene.add<EarthSky>();
    scene.add<Water>();
    scene.add<Fire>();
    add_card({.texture = {.image = drawn_image()}});
    scene.add<Projector>().set_visible(false);
    LogCapture log;
    static_cast<void>(light({.samples = 1}));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr(": EarthSky (as a backdrop), Fire, Water, drawn images")));
    log.messages.clear();
    view.set_viewports({Viewport{}, Viewport{}});
    static_cast<void>(light({.samples = 1}));
    EXPECT_THAT(log.messages, testing::Contains(HasSubstr("2 viewports")));
}

TEST_F(PathTracer, TheDefaultClearanceShrinksWithTheScene) {
    camera.set(&Camera::height, 0.01F);
    add_card(lambert(colors::white), DVec3(0), 0.01F);
    add_card(lambert(colors::black), {0, 0, 0.002}, 0.002F);
    const Ref<Light> lamp = scene.add<Light>({}, {.position = {0, 0, 0.004}});
    EXPECT_EQ(light_at(light(), 1.5, 0), Vec3(0));
    lamp.set(&Light::shadow, ShadowOptions{.clearance = 0.003F});
    EXPECT_GT(light_at(light(), 1.5, 0).x, 0.9);
}

TEST_F(PathTracer, ReportsProgressAndRefusesBadOptions) {
    double last = 0;
    const auto note = [&](double share) { return std::exchange(last, share) < share; };
    EXPECT_EQ(error_of(path_trace(scene, view, {.samples = 8}, note)), "");
    EXPECT_EQ(last, 1);
    EXPECT_THAT(error_of(path_trace(scene, view, {}, [](double) { return false; })), HasSubstr("stopped"));
    EXPECT_THAT(error_of(path_trace(scene, view, {.samples = 0})), HasSubstr("samples"));
    EXPECT_THAT(error_of(path_trace(scene, view, {.bounces = -1})), HasSubstr("bounces"));
}

}  // namespace
}  // namespace dio::tracing
