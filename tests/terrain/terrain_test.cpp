#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

#include <thread>

#include "support/support.h"

namespace dio::terrain_tests {
namespace {

/// Rises by a half to the east, and by a quarter to the south. It is 0 at the middle of 65 samples.
SharedHeights ramp() {
    return function_heights(
        [](int x, int z) { return static_cast<float>(x - 32) / 2 + static_cast<float>(z - 32) / 4; }, {65, 65});
}

const Fractal rough{.wavelength = 150, .amplitude = 40, .persistence = 0.55F, .ridges = 0.5F};

class Land : public Studio {
protected:
    void look_down(float height = 10) {
        camera.set(&Camera::height, height);
        camera.set(&Camera::far_plane, 1e4F);
        camera.set_position({0, 500, 0});
        camera.set_rotation({-90, 0, 0});
    }
    void stand_on(Ref<Terrain> terrain, double x, double z, double above, float pitch) {
        camera.set(Camera{});
        camera.set_position({x, terrain.height_at(x, z).value_or(0) + above, z});
        camera.set_rotation({pitch, 30, 0});
    }
    void draw_until_loaded(Ref<Terrain> terrain) {
        for (int calm = 0; calm < 12; calm = terrain.statistics().waiting == 0 ? calm + 1 : 0) view.draw();
    }
};

TEST_F(Land, HeightsAndNormalsFollowTheNode) {
    const auto terrain =
        scene.add<Terrain>({.source = ramp(), .spacing = Vec2(2), .base = 3}, {.position = {100, 10, 0}});
    EXPECT_NEAR(terrain.height_at(103, 5).value_or(0), 13 + 3.0 / 4 + 5.0 / 8, 1e-5);
    EXPECT_NEAR(terrain.height_at(164, 64).value_or(0), 13 + 24, 1e-5);
    EXPECT_FALSE(terrain.height_at(164.1, 0));
    EXPECT_TRUE(is_near(terrain.ground().at(103, 5).normal, normalize(DVec3(-0.25, 1, -0.125))));
    EXPECT_TRUE(is_near(terrain.bounds().min, {36, -11, -64}));

    terrain.set_turn(90);
    terrain.set_scale({1, 2, 1});
    EXPECT_NEAR(terrain.height_at(100, -8).value_or(0), 10 + 2 * (3 + 2), 1e-4);
    EXPECT_NEAR(height_at(terrain, 100, -8).value_or(0), 20, 1e-4);
    terrain.set_scale(1);
    terrain.set_rotation({0, 0, -degrees(std::atan(0.25F))});
    EXPECT_NEAR(terrain.height_at(110, 0).value_or(0), terrain.height_at(90, 0).value_or(1), 1e-4);
}

TEST_F(Land, MeshesHaveHeightsToo) {
    const Node cube = scene.add<Cube>({.size = {2, 4, 2}}, {.position = {5, 1, 0}});
    EXPECT_NEAR(height_at(cube, 5.5, 0.2).value_or(0), 3, 1e-5);
    EXPECT_FALSE(height_at(cube, 7, 0));
}

TEST_F(Land, ImagesRepeatUnlessToldOtherwise) {
    Image image({4, 4});
    image.at(1, 0) = {255, 255, 255};
    const auto terrain = scene.add<Terrain>({.image = share(image), .height_scale = 7});
    EXPECT_NEAR(terrain.height_at(-0.5 + 400, -1.5 - 8).value_or(0), 7, 1e-5);
    terrain.set(&Terrain::edges, TerrainEdges::finite);
    EXPECT_FALSE(terrain.height_at(3.5, -1.5));
    EXPECT_NEAR(terrain.height_at(-0.5, -1.5).value_or(0), 7, 1e-5);
}

TEST_F(Land, BulkQueriesOnAnotherThreadMatchSingleOnes) {
    const auto terrain = scene.add<Terrain>({.fractal = rough});
    const Ground ground = ground_of(scene.root());
    terrain.remove();
    std::vector<glm::dvec2> places;
    places.reserve(600);
    for (int at = 0; at < 600; ++at)
        places.push_back(glm::dvec2(std::sin(at), std::cos(at * 1.7)) * (at < 300 ? 9.0 : 9e4));
    std::vector<GroundPoint> points(places.size());
    std::jthread([&] { ground.at(places, points); }).join();
    for (std::size_t at = 0; at < places.size(); ++at)
        EXPECT_EQ(points[at].height, ground.at(places[at].x, places[at].y).height);
    EXPECT_FALSE(ground.at(1e300, 0).exists());
    EXPECT_FALSE(ground_of(scene.root()));
}

TEST_F(Land, WhatIsDrawnIsWhatRaysHitAndHasNoCracks) {
    const auto terrain = scene.add<Terrain>({.fractal = rough});
    view.resize({320, 240});
    stand_on(terrain, -700, 333, 12, -24);
    const DataImages images = or_throw(view.data_images());
    int near = 0;
    int far_off = 0;
    for (int y = 60; y < 240; ++y) {
        for (int x = 0; x < 320; ++x) ASSERT_EQ(images.nodes.at(x, y), terrain) << x << ", " << y;
        for (int x = y % 20; x < 320; x += 20) {
            const Vec2 pixel = Vec2(x, y) + 0.5F;
            const std::optional<Hit> hit = view.hit(pixel);
            if (!hit) FAIL() << "no hit at " << x << ", " << y;
            EXPECT_NEAR(terrain.height_at(hit->point.x, hit->point.z).value_or(0), hit->point.y, 1e-4);
            const DVec3 drawn = view.to_world(pixel, images.depth.at(x, y));
            const double error = std::abs(terrain.height_at(drawn.x, drawn.z).value_or(0) - drawn.y);
            // A pixel spans 0.35% of the distance.
            far_off += error > 2 * 0.0035 * images.depth.at(x, y) ? 1 : 0;
            if (images.depth.at(x, y) > 30) continue;
            ++near;
            EXPECT_LT(error, 0.01);
        }
    }
    EXPECT_GT(near, 20);
    EXPECT_EQ(far_off, 0);
}

TEST_F(Land, DetailChangesWithoutPops) {
    const auto terrain = scene.add<Terrain>({.fractal = rough});
    // With the camera still, only the detail changes: in all, by a whole level.
    stand_on(terrain, 0, 0, 150, -50);
    const auto difference = [](const Image& a, const Image& b) {
        double sum = 0;
        for (std::size_t at = 0; at < a.pixels().size(); ++at) sum += std::abs(a.pixels()[at].g - b.pixels()[at].g);
        return sum;
    };
    settings.quality.detail_error = 0.3F;
    const Image first = picture();
    Image last = first;
    double largest = 0;
    for (int step = 1; step <= 40; ++step) {
        settings.quality.detail_error = 0.3F * std::exp2(static_cast<float>(step) / 40);
        Image next = picture();
        largest = std::max(largest, difference(last, next));
        last = std::move(next);
    }
    EXPECT_LT(largest, difference(first, last) / 5);
}

TEST_F(Land, StreamsWithinItsBudgetAndSnapshotsIgnoreThePast) {
    const auto terrain = scene.add<Terrain>({.fractal = Fractal{.octaves = 3}, .memory = 16});
    stand_on(terrain, 0, 0, 20, -10);
    const Image fresh = picture();
    for (int hop = 1; hop < 5; ++hop) {
        stand_on(terrain, hop * 9000.0, 0, 20, -10);
        draw_until_loaded(terrain);
        EXPECT_LT(terrain.statistics().bytes, 20U << 20U);
        EXPECT_GT(view.statistics().triangles, 100U);
    }
    stand_on(terrain, 0, 0, 20, -10);
    EXPECT_TRUE(picture() == fresh);
}

TEST_F(Land, CoverGoesByHeightAndSlope) {
    const auto steps = [](int x, int /*z*/) {
        return static_cast<float>(x < 16 ? -20 : 20 + std::clamp(x - 32, 0, 16) * 60);
    };
    const auto terrain = scene.add<Terrain>(
        {.source = function_heights(steps, {65, 65}),
         .base = -500,
         .cover = GroundCover{colors::green, colors::green, colors::red, colors::blue, colors::white, -500, 0}});
    terrain.set_material({.unlit = true});
    look_down(64);
    const Image image = picture();
    const auto hue = [&](int x) {
        return Rgba8{image.at(x, 50).r > 99 ? std::uint8_t{255} : std::uint8_t{0},
                     image.at(x, 50).g > 99 ? std::uint8_t{255} : std::uint8_t{0},
                     image.at(x, 50).b > 99 ? std::uint8_t{255} : std::uint8_t{0}};
    };
    EXPECT_TRUE(is_color(hue(12), colors::blue));
    EXPECT_TRUE(is_color(hue(37), colors::green));
    EXPECT_TRUE(is_color(hue(56), colors::red));
    EXPECT_TRUE(is_color(hue(88), colors::white));
    EXPECT_EQ(terrain.ground().at(-8, 0).grass, 1);
    EXPECT_EQ(terrain.ground().at(4, 0).grass, 0);
}

TEST_F(Land, WearsSplatsAndTileMaterials) {
    const auto solid = [](const Color& color) { return share(Image({1, 1}, to_rgba8(color))); };
    Image mask({8, 1}, {0, 0, 255});
    for (int x = 4; x < 8; ++x) mask.at(x, 0) = {255, 0, 0};
    const Material material = shaded(
        {.unlit = true}, Splat{.mask = {share(mask)}, .red = {solid(colors::yellow)}, .blue = {solid(colors::blue)}});
    const auto terrain = scene.add<Terrain>({.source = ramp()});
    terrain.set_material(material);
    look_down(64);
    EXPECT_TRUE(is_color(picture().at(25, 50), colors::blue));
    EXPECT_TRUE(is_color(picture().at(75, 50), colors::yellow));

    terrain.set(
        {.fractal = rough,
         .tile_material = [](const TerrainTile& tile) { return flat(tile.min.y < 0 ? colors::red : colors::green); },
         .coarsest_level = 0});
    EXPECT_TRUE(is_color(picture().at(50, 25), colors::red));
    EXPECT_TRUE(is_color(picture().at(50, 75), colors::green));
}

TEST_F(Land, HillsShadeTheGroundFarFromTheCamera) {
    // A wall of 100 m in the west, and a sun at 45 degrees behind it.
    const auto terrain = scene.add<Terrain>(
        {.source = function_heights([](int x, int /*z*/) { return x < 128 ? 100.0F : 0; }, {513, 513})});
    terrain.set_material({.color = colors::white, .roughness = 1});
    scene.add<Light>({.kind = LightKind::parallel,
                      .direction = {1, -1, 0},
                      .shadows = true,
                      .shadow = {.casting_layers = layer(5)}});
    look_down(512);
    EXPECT_LT(picture().at(33, 50).g, 40);
    EXPECT_GT(picture().at(55, 50).g, 190);
    terrain.set(&Terrain::sun_shadows, false);
    EXPECT_GT(picture().at(33, 50).g, 190);
}

TEST_F(Land, HolesAreNeitherDrawnNorHit) {
    const auto terrain = scene.add<Terrain>(
        {.source = function_heights([](int x, int /*z*/) { return x > 40 ? height_hole : 0; }, {65, 65})});
    terrain.set_material(flat(colors::red));
    look_down(64);
    EXPECT_NEAR(count_pixels(picture(), colors::red), 10000 * 40 / 64.0, 100);
    EXPECT_EQ(view.pick({30, 50}), terrain);
    EXPECT_FALSE(view.pick({80, 50}));
}

TEST_F(Land, IsBakedSavedSummarizedAndExported) {
    const Folder folder;
    ASSERT_EQ(error_of(bake_terrain({.source = ramp(), .spacing = Vec2(2)}, folder / "ramp.htf")), "");
    scene.add<Terrain>({.file = folder / "ramp.htf", .cover = GroundCover{.snow_line = 5}});
    for (const char* name : {"a.dio", "a.glb"}) {
        ASSERT_EQ(error_of(scene.save(folder / name)), "");
        Scene other;
        ASSERT_EQ(error_of(other.load(folder / name)), "");
        const Summary summary = summarize(other.root());
        EXPECT_EQ(summary.triangles, 2U * 64 * 64);
        EXPECT_NEAR(summary.area, 128 * 128 * length(DVec3(0.25, 1, 0.125)), 0.1);
        EXPECT_NEAR(height_at(other.root(), 4, 8).value_or(0), 2, 1e-3);
    }
    EXPECT_THAT(error_of([&] { scene.add<Terrain>({.file = folder / "none.grd"}); }), HasSubstr("none.grd"));
}

TEST_F(Land, TheDefaultHasAMeadowALakeAndMountains) {
    const Ground ground = scene.add<Terrain>().ground();
    EXPECT_GT(ground.at(0, 0).height, 0);
    EXPECT_EQ(ground.at(0, 0).grass, 1);
    EXPECT_LT(ground.at(35, -175).height, 0);
    EXPECT_GT(ground.bounds().max.y, 400);
}

TEST_F(Land, ComesFromAForm) {
    const Folder folder;
    ASSERT_EQ(error_of(bake_terrain({.source = ramp()}, folder / "ramp.htf")), "");
    const LogCapture log;
    ASSERT_EQ(error_of(scene.load(folder.write("a.dfm", R"(object Form1: TForm1
  object Tiles: TGLHeightTileFileHDS
    HTFFileName = 'ramp.htf'
    InfiniteWrap = False
  end
  object Later: TGLAsyncHDS
    HeightDataSource = Tiles
  end
  object GLScene1: TGLScene
    object Land: TGLTerrainRenderer
      HeightDataSource = Later
      TileSize = 64
    end
  end
end)"))),
              "");
    EXPECT_THAT(log.messages, IsEmpty());
    // Z is up, Y runs north from the first sample, and heights are 128ths.
    const std::optional<Hit> hit = scene.cast({{64, 0.001, 9}, {-1e-4, 0, -1}});
    EXPECT_NEAR(hit ? hit->point.z : 0, 24.0 / 128, 1e-4);
}

TEST_F(Land, AWalkerStaysOnTheGround) {
    const auto terrain = scene.add<Terrain>({.source = ramp()});
    camera.set_position({0, -50, 0});
    camera.set_rotation({40, -90, 0});
    const auto navigator = camera.attach<Navigator>({.speed = 4, .walk = true, .ground = terrain, .clearance = 2});
    Input input;
    input.handle(KeyEvent{Key::w});
    for (int step = 0; step < 10; ++step) scene.step(0.2, input);
    EXPECT_TRUE(is_near(camera.position(), {8, 6, 0}, 1e-4));
    navigator->walk = false;
    scene.step(1, input);
    EXPECT_NEAR(camera.position().y, 6 + 4 * std::sin(radians(40.0)), 1e-4);
}

TEST(Navigators, TurnAboutTheirUpWithoutTilting) {
    Scene scene;
    const Node node = scene.add<Group>();
    node.set_orientation(rotation_toward({1, 0, 0}, {0, 0, 1}));
    const Navigator navigator{.walk = true, .up = {0, 0, 1}, .max_pitch = 30};
    for (int step = 0; step < 9; ++step) navigator.turn(node, 10, 7);
    EXPECT_TRUE(is_near(node.direction(), {0, std::sqrt(0.75), 0.5}));
    EXPECT_TRUE(is_near(node.left(), {-1, 0, 0}));
    navigator.move(node, 1, 2, 3);
    EXPECT_TRUE(is_near(node.position(), {-2, 1, 3}));
}

TEST(Navigators, LoopAndFlipTheirSteering) {
    Scene scene;
    const Node node = scene.add<Camera>();
    const Navigator navigator{.min_pitch = -180, .max_pitch = 180, .flip_steering = true};
    for (int step = 0; step < 6; ++step) navigator.turn(node, 0, 30);
    EXPECT_TRUE(is_near(node.up(), {0, -1, 0}));
    const Vec3 left = node.left();
    navigator.turn(node, 90);
    EXPECT_TRUE(is_near(node.direction(), left));
}

TEST(Navigators, EaseInWhateverTheSteps) {
    Input input;
    input.handle(KeyEvent{Key::x});
    for (const int steps : {1, 50}) {
        Scene scene;
        const Node node = scene.add<Group>();
        node.attach<Navigator>({.speed = 3, .smoothing = 0.5F});
        for (int step = 0; step < steps; ++step) scene.step(1.0 / steps, input);
        EXPECT_NEAR(node.position().y, 3 * (1 - 0.5 * (1 - std::exp(-2.0))), 1e-4);
    }
}

}  // namespace
}  // namespace dio::terrain_tests
