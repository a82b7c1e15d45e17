#include <diorama/trace/baking.h>

#include "support/support.h"

namespace dio::baking {
namespace {

/// What filtering reads of a baked image where a ray meets the scene.
float baked_at(const Scene& scene, const Ray& ray, Texture Material::* slot = &Material::lightmap) {
    const Hit hit = scene.cast(ray).value();
    const SharedMesh shared = hit.part.mesh();
    const Mesh& mesh = shared->data();
    const Texture texture = hit.part.material().*slot;
    const Vec3 weights = nearest_weights(hit.part.to_local(hit.point), mesh.triangle(hit.triangle));
    const Vec2 uv = texture.uv_matrix() * Vec3(mesh.blend(mesh.second_uvs, hit.triangle, weights), 1);
    const ImageAsset& asset = *texture.image;
    const glm::ivec2 size(asset.image.width(), asset.image.height());
    const Vec2 place = uv * Vec2(size) - 0.5F;
    float sum = 0;
    for (const glm::ivec2 side : {glm::ivec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
        const glm::ivec2 at = clamp(glm::ivec2(floor(place)) + side, glm::ivec2(0), size - 1);
        const Vec2 shares = mix(1.0F - fract(place), fract(place), Vec2(side));
        sum += shares.x * shares.y *
               (asset.floats.empty() ? to_color(asset.image.at(at.x, at.y)).r : asset.floats.at(at.x, at.y).r);
    }
    return sum;
}

Ray down_at(double x, double z) { return {{x, 0.6, z}, {0, -1, 0}}; }

class Baking : public Studio {
protected:
    BakeSummary run(const BakeOptions& options = {.texels_per_meter = 8, .samples = 16}) {
        return or_throw(bake(scene, view, options));
    }
    Node add_floor() { return scene.add<Plane>({.width = 8, .height = 8}, {.rotation = {-90, 0, 0}}); }
    Ref<Light> add_lamp(const DVec3& position) {
        return scene.add<Light>({.intensity = 5, .attenuation = {0, 0, 1}}, {.position = position});
    }
};

TEST_F(Baking, LightFollowsTheInverseSquareAndCosineLaws) {
    const Node floor = add_floor();
    const Ref<Light> lamp = add_lamp({0, 2, 0});
    EXPECT_EQ(run().nodes, 1);
    EXPECT_TRUE(lamp.get().baked);
    EXPECT_TRUE(floor.is<Geometry>());
    for (const double x : {0.0, 0.7, 1.5, 3.0, 3.99}) {
        const double gap = std::hypot(x, 2, 0.3);
        const double expected = 5 / (gap * gap) * (2 / gap);
        EXPECT_NEAR(baked_at(scene, down_at(x, 0.3)), expected, 0.005 * expected);  // Bilinear filtering's error.
    }
}

TEST_F(Baking, OcclusionAtAWallsFootIsOneHalf) {
    add_floor();
    scene.add<Cube>({.size = {1, 8, 8}}, {.position = {-0.53, 3.9, 0}});
    run({.kind = BakeKind::occlusion, .texels_per_meter = 8, .occlusion_distance = 3.5F});
    EXPECT_NEAR(baked_at(scene, down_at(-0.029, 0), &Material::occlusion_texture), 0.5, 0.03);
    EXPECT_EQ(baked_at(scene, down_at(3.9, 0), &Material::occlusion_texture), 1);
}

TEST_F(Baking, BouncesSumAsInAnIntegratingSphere) {
    scene.add<Sphere>({.radius = 1, .inside = true})
        .set_material({.color = from_linear({0.5, 0.5, 0.5, 1}), .shading = Shading::phong, .specular = colors::black});
    add_lamp(DVec3(0));
    for (const int bounces : {0, 1, 2}) {
        run({.texels_per_meter = 6, .samples = 16, .bounces = bounces});
        EXPECT_NEAR(baked_at(scene, down_at(0.2, 0.1)), 5 * (2 - std::pow(0.5, bounces)), 0.1) << bounces;
    }
}

TEST_F(Baking, NoLightLeaksUnderAWallAndNoDarknessOutOfIt) {
    add_floor();
    scene.add<Cube>({.size = {0.3F, 3, 20}}, {.position = {0.04, 1.5, 0}, .rotation = {0, 7, 0}});
    scene.add<Light>({.kind = LightKind::parallel, .direction = {-1, -1, 0}});
    run({.texels_per_meter = 8, .samples = 16, .bounces = 0});
    for (int step = -20; step <= 20; ++step) {
        const double z = step * 0.09;
        const double middle = 0.04 + z * std::tan(radians(7.0));
        EXPECT_LT(baked_at(scene, down_at(middle - 0.153, z)), 0.02) << z;
        EXPECT_NEAR(baked_at(scene, down_at(middle + 0.153, z)), std::sqrt(0.5), 0.02) << z;
    }
}

TEST_F(Baking, ABallHasNoSeams) {
    scene.add<Sphere>({.radius = 1});
    settings.ambient = colors::white;
    scene.add<Light>({.kind = LightKind::parallel, .direction = {-1, -2, -0.5}});
    const BakeSummary summary = run({.texels_per_meter = 16, .samples = 16});
    EXPECT_GT(summary.used_texels, 0.6 * summary.texels);
    for (const Vec3& axis : {Vec3(1, 0.1, 0), Vec3(0, 1, 0.2), Vec3(0.3, 1, 0)}) {
        const auto light = [&](int step) {
            const Vec3 normal = rotate(normalize(cross(axis, Vec3(0, 0, 1))), axis, 0.25F * static_cast<float>(step));
            return baked_at(scene, {2.0F * normal, -normal});
        };
        // The light itself changes by 0.006 at most in a step.
        for (int step = 0; step < 1440; ++step) ASSERT_NEAR(light(step), light(step + 1), 0.02) << step;
    }
}

TEST_F(Baking, AFloorOfTwoNodesHasNoSeam) {
    for (const double x : {-2.0, 2.0})
        scene.add<Plane>({.width = 4, .height = 4}, {.position = {x, 0, 0}, .rotation = {-90, 0, 0}});
    settings.ambient = colors::white;
    add_lamp({0, 2, 0});
    run({.texels_per_meter = 8, .samples = 4, .denoise = false});
    for (int step = -10; step <= 10; ++step)
        EXPECT_NEAR(baked_at(scene, down_at(-1e-3, step * 0.1)), baked_at(scene, down_at(1e-3, step * 0.1)), 0.002);
}

TEST_F(Baking, ASolidThatIsInsideOutIsLitFromOutside) {
    scene.add<Sphere>({.radius = 1, .inside = true}).set_material({.double_sided = true});
    scene.add<Light>({.kind = LightKind::parallel});
    run();
    EXPECT_NEAR(baked_at(scene, {{0.01, 0.01, 5}}), 1, 0.02);
}

TEST_F(Baking, UsesSecondUvsOnlyIfTheyAreSound) {
    Mesh card = make_mesh(Plane{});
    card.second_uvs = card.uvs;
    Mesh box = make_mesh(Cube{});
    box.second_uvs = box.uvs;  // All six sides lie on each other.
    const SharedMesh sound = card;
    const SharedMesh unsound = box;
    const Node kept = scene.add<Geometry>({sound}, {.position = {3, 0, 0}});
    const Node remade = scene.add<Geometry>({unsound});
    scene.add<Light>({.kind = LightKind::parallel});
    run();
    EXPECT_EQ(kept.mesh(), sound);
    EXPECT_NE(remade.mesh(), unsound);
    EXPECT_NEAR(baked_at(scene, {{3.2, 0, 5}}), 1, 0.01);
    EXPECT_NEAR(baked_at(scene, {{0.2, 0, 5}}), 1, 0.01);
    EXPECT_NEAR(baked_at(scene, {{0.2, 0, -5}, {0, 0, 1}}), 0, 0.01);
}

TEST_F(Baking, ShapesModelsAndProxiesSurviveSavingAndLoading) {
    const Folder folder;
    Scene source;
    source.add<Cube>({.size = {1, 0.2F, 1}});
    or_throw(source.save(folder / "slab.glb"));
    const Node model = or_throw(scene.load_model(folder / "slab.glb", {.position = {-2, 0.2, 0}}));
    scene.add<Proxy>({.master = model}, {.position = {1, 0.2, 0}});
    add_floor();
    add_lamp({0, 2, 0});
    EXPECT_EQ(run().nodes, 3);
    EXPECT_GT(baked_at(scene, down_at(1, 0)), 2 * baked_at(scene, down_at(-2, 0)));
    or_throw(scene.save(folder / "lit.dio"));
    Scene loaded;
    or_throw(loaded.load(folder / "lit.dio"));
    for (const double x : {-2.0, 1.0, 3.0})
        EXPECT_NEAR(baked_at(loaded, down_at(x, 0.1)), baked_at(scene, down_at(x, 0.1)), 1e-5);

    run({.kind = BakeKind::occlusion, .texels_per_meter = 8, .samples = 16});
    const LogCapture log;
    or_throw(scene.save(folder / "open.glb"));
    loaded.clear();
    or_throw(loaded.load(folder / "open.glb"));
    const float beside = baked_at(scene, down_at(1.55, 0), &Material::occlusion_texture);
    EXPECT_LT(beside, 0.8);
    EXPECT_NEAR(baked_at(loaded, down_at(1.55, 0), &Material::occlusion_texture), beside, 1e-4);
}

TEST_F(Baking, LeavesInstancesAndUnmarkedLightsLive) {
    add_floor();
    const Node master = scene.add<Cube>({}, {.position = {3, 0, 3}});
    scene.add<Instances>({.master = master, .offsets = {{-3, 0, -3}}});
    const Ref<Light> live = add_lamp({0, 1, 0});
    scene.add<Light>({.kind = LightKind::parallel, .direction = {0, -1, 0}, .baked = true});
    EXPECT_EQ(run({.texels_per_meter = 4, .samples = 1, .bounces = 0, .only_marked_lights = true}).nodes, 1);
    EXPECT_TRUE(master.is<Cube>());
    EXPECT_FALSE(live.get().baked);
    EXPECT_NEAR(baked_at(scene, down_at(0, 0)), 1, 1e-3);
}

TEST_F(Baking, AWideGroundGetsFineTexelsWhereThingsStand) {
    scene.add<Plane>({.width = 2000, .height = 2000}, {.rotation = {-90, 0, 0}});
    scene.add<Cube>({}, {.position = {300, 0.5, 0}});
    scene.add<Light>({.kind = LightKind::parallel, .direction = {1, -1, 0}});
    const LogCapture log;
    EXPECT_LT(run({.samples = 1, .bounces = 0, .denoise = false}).texels, 300'000);
    EXPECT_LT(baked_at(scene, down_at(301.4, 0.1)), 0.01);
    for (const double x : {301.6, 310.0, -990.0})
        EXPECT_NEAR(baked_at(scene, down_at(x, 0.1)), std::sqrt(0.5), 0.01) << x;
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Baking, WarnsOfTexelsThatAreTooCoarseForShadows) {
    scene.add<Plane>({.width = 2000, .height = 2000}, {.rotation = {-90, 0, 0}}).set_name("plain");
    for (const double x : {-900.0, 900.0}) scene.add<Cube>({}, {.position = {x, 0.5, x}});
    const LogCapture log;
    run({.kind = BakeKind::occlusion, .samples = 1, .denoise = false});
    EXPECT_THAT(log.messages, ElementsAre(AllOf(HasSubstr("plain"), HasSubstr("--density"))));
}

TEST_F(Baking, AFailureChangesNothing) {
    EXPECT_THAT(error_of(bake(scene, view)), HasSubstr("no lit mesh"));
    const Node floor = add_floor();
    EXPECT_THAT(error_of(bake(scene, view, {.samples = 1}, [](double) { return false; })), HasSubstr("stopped"));
    EXPECT_THAT(error_of(bake(scene, view, {.texels_per_meter = -1})), HasSubstr("texels_per_meter"));
    add_floor();
    EXPECT_THAT(error_of(bake(scene, view, {.texels_per_meter = 1e6, .largest_side = 8192})), HasSubstr("limit"));
    EXPECT_TRUE(floor.is<Plane>());
}

}  // namespace
}  // namespace dio::baking
