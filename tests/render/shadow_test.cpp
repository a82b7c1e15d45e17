#include <random>

#include "support/support.h"

namespace dio {
namespace {

/// A wall at z = 0 fills the view. It has no highlight, so that where it is lit it shows the light's cosine.
class Shadowed : public Studio {
protected:
    static Material matte() { return {.color = colors::white, .shading = Shading::phong, .specular = colors::black}; }

    /// Shines along (1, 0, -1), so that a shadow lies as far to the right as its caster stands off the wall.
    Ref<Light> add_sun(const ShadowOptions& options = {}) {
        const Ref<Light> sun =
            scene.add<Light>({.kind = LightKind::parallel, .intensity = 1.5F, .direction = {1, 0, -1}});
        sun.set_shadows(options);
        return sun;
    }
    /// The X at which a row of the picture first turns from light to dark, and back.
    static Vec2 dark_span(const Image& image, int row = 50, int from = 0) {
        const auto is_dark = [&](int x) { return image.at(x, row).g < 100 && image.at(x, row).r < 100; };
        int first = from;
        while (first < image.width() && !is_dark(first)) ++first;
        int end = first;
        while (end < image.width() && is_dark(end)) ++end;
        return (Vec2(first, end) - 50.0F) / 10.0F;
    }
    Image live_picture() {
        view.draw();
        return or_throw(view.last_picture());
    }

    Ref<Plane> wall = add_card(matte(), DVec3(0), 10);
};

class EachTechnique : public Shadowed, public testing::WithParamInterface<ShadowTechnique> {};
INSTANTIATE_TEST_SUITE_P(Shadows, EachTechnique,
                         testing::Values(ShadowTechnique::map, ShadowTechnique::planar, ShadowTechnique::volume));

TEST_P(EachTechnique, ASunsShadowIsItsCasterShiftedAlongTheRays) {
    add_sun({.technique = GetParam()});
    add_card(flat(colors::red), {-2, 0, 3});
    EXPECT_TRUE(is_near({dark_span(picture()), 0}, {0, 2, 0}, 0.11));
    EXPECT_TRUE(is_color(seen_at(1, 0.8), colors::black));
    EXPECT_TRUE(is_color(seen_at(1, 1.2), colors::white));
}

TEST_P(EachTechnique, ALampsShadowGrowsBySimilarTriangles) {
    for (const LightKind kind : {LightKind::omni, LightKind::spot}) {
        const Ref<Light> lamp =
            scene.add<Light>({.kind = kind, .intensity = 3, .cone = 62, .softness = 0}, {.position = {-1, 0, 4}});
        lamp.set_shadows({.technique = GetParam()});
        // Halfway from the lamp to the wall, so the edges at 0 and 1 fall at 1 and 3.
        const Node card = add_card(flat(colors::red), {0.5, 0, 2}, 1);
        EXPECT_TRUE(is_near({dark_span(picture(), 50, 20), 0}, {1, 3, 0}, 0.11));
        card.remove();
        lamp.remove();
    }
}

TEST_P(EachTechnique, ACasterOutOfViewStillCasts) {
    add_sun({.technique = GetParam()});
    scene.add<Cube>({.size = {2, 2, 0.01F}}, {.position = {-30, 0, 31}});
    EXPECT_TRUE(is_near({dark_span(picture()), 0}, {0, 2, 0}, 0.11));
}

TEST_P(EachTechnique, OverlappingShadowsTakeTheLightsShareOnce) {
    add_sun({.technique = GetParam(), .strength = 0.5F}).set(&Light::intensity, std::numbers::sqrt2_v<float>);
    add_card(flat(colors::red), {-2, 0, 3});
    add_card(flat(colors::red), {-3, 0, 4});
    EXPECT_TRUE(is_color(seen_at(1, 0), from_linear({0.5, 0.5, 0.5, 1})));
}

TEST_P(EachTechnique, NodesAndLayersChooseWhoCastsAndWhoReceives) {
    const Ref<Light> sun = add_sun({.technique = GetParam()});
    const Node group = scene.add<Group>();
    add_card(flat(colors::red), {-2, 0, 3}).set_parent(group);
    group.set_casts_shadows(false);
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
    group.set_casts_shadows(true);
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::black));
    wall.set_receives_shadows(false);
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
    wall.set_receives_shadows(true);
    sun.set_shadows({.technique = GetParam(), .casting_layers = layer(3)});
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
}

TEST_P(EachTechnique, AFloorLitAtAShallowAngleHasNoSpeckleAndABoxsShadowTouchesItsBase) {
    for (const double offset : {0.0, 5e6}) {
        scene.clear();
        const DVec3 base(offset, 0, offset);
        const Node eye = scene.add<Camera>({}, {.position = base + DVec3(0, 3, 6)});
        eye.point_at(base);
        scene.add<Plane>({.width = 400, .height = 400}, {.position = base, .rotation = {-90, 0, 0}})
            .set_material(matte());
        const Ref<Light> sun =
            scene.add<Light>({.kind = LightKind::parallel, .intensity = 6, .direction = {1, -0.08F, 0}});
        const Image unshadowed = or_throw(view.snapshot({400, 400}));
        sun.set_shadows({.technique = GetParam()});
        EXPECT_EQ(or_throw(view.snapshot({400, 400})), unshadowed);

        scene.add<Cube>({}, {.position = base + DVec3(-0.5, 0.5, 0)}).set_material(flat(colors::red));
        const Image image = or_throw(view.snapshot({400, 400}));
        int x = 190;
        while (image.at(x, 200).r > 250 && image.at(x, 200).g < 5) ++x;
        EXPECT_TRUE(is_color(image.at(x, 200), colors::black)) << x;
    }
}

TEST_P(EachTechnique, AnActorsShadowFollowsItsPose) {
    add_sun({.technique = GetParam()});
    const auto fox = scene.add<Actor>({.model = mascot(), .clip = "jump"}, {.position = {-3, -3, 5}, .scale = Vec3(3)});
    const auto shadow = [&] { return count_pixels(picture(), colors::black); };
    const Image before = picture();
    EXPECT_GT(shadow(), 300);
    scene.advance(0.45);
    const Image after = picture();
    int changed = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = 55; x < 100; ++x) changed += std::abs(before.at(x, y).g - after.at(x, y).g) > 200 ? 1 : 0;
    }
    EXPECT_GT(changed, 50);
    fox.remove();
    EXPECT_EQ(shadow(), 0);
}

TEST_F(Shadowed, ASlantedViewOfAVastFloorHasSharpShadowsThroughAnyLens) {
    wall.set_scale(500);
    add_sun();
    add_card(flat(colors::red), {-2, 0, 3});
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        camera.set({.projection = projection, .fov = degrees(2 * std::atan(5 / 100.0F))});
        camera.set_position({0, -60, 80});
        camera.point_at(DVec3(0));
        EXPECT_TRUE(is_near({dark_span(picture()), 0}, {0, 2, 0}, 0.11));
        EXPECT_TRUE(is_color(seen_at(2.15, 0), colors::white));
    }
}

TEST_F(Shadowed, ABakedLightStillCastsWhatCameLaterAndDarkensNothingTwice) {
    add_sun().set(Light{.kind = LightKind::parallel,
                        .intensity = std::sqrt(0.5F),
                        .direction = {1, 0, -1},
                        .shadows = true,
                        .baked = true});
    // The upper half was baked in the sun, which gave it 0.5, and the lower half in a shadow.
    Raster<Vec4> baked({1, 2}, {0.1, 0.1, 0.1, 1});
    baked.at(0, 0) = {0.6, 0.6, 0.6, 1};
    wall.set(&Material::lightmap, Texture{.image = share(baked), .filter = Filter::nearest});
    add_card(flat(colors::red), {-2, 0, 3});
    EXPECT_TRUE(is_color(seen_at(3, 0.5), from_linear({0.6, 0.6, 0.6, 1})));
    EXPECT_TRUE(is_color(seen_at(1, 0.5), from_linear({0.1, 0.1, 0.1, 1})));
    EXPECT_TRUE(is_color(seen_at(1, -0.5), from_linear({0.1, 0.1, 0.1, 1})));
}

TEST_F(Shadowed, AMaskLetsLightThroughItsHolesAndGlassCastsNothing) {
    add_sun();
    Image halves({2, 1});
    halves.at(1, 0).a = 0;
    const Node card = add_card(
        {.texture = {.image = share(halves), .filter = Filter::nearest}, .alpha = AlphaMode::mask}, {-2, 0, 3});
    EXPECT_TRUE(is_color(seen_at(0.5, 0), colors::black));
    EXPECT_TRUE(is_color(seen_at(1.5, 0), colors::white));
    card.set_material({.color = {1, 1, 1, 0.3F}});
    EXPECT_TRUE(is_color(seen_at(0.5, 0), colors::white));
}

TEST_F(Shadowed, AShadersDisplacementMovesTheShadowToo) {
    add_sun();
    const SharedShader lift =
        make_shader("lift", "#stage vertex\nvoid displace(inout Vertex v) { v.offset.y += 3.0; }");
    add_card({.shader = lift, .margin = 3}, {-2, 0, 3});
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
    EXPECT_TRUE(is_color(seen_at(1, 3), colors::black));
}

TEST_F(Shadowed, ALampShinesOutOfItsBulbAndCastsInAllSixDirections) {
    wall.remove();
    const Ref<Light> lamp = scene.add<Light>({.intensity = 2, .shadows = true});
    lamp.add<Sphere>({.radius = 0.2F});
    for (int face = 0; face < 6; ++face) {
        DVec3 way(0);
        way[face / 2] = face % 2 == 0 ? 1 : -1;
        const Vec3 up = face / 2 == 1 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
        const Node side = add_card(matte(), 4.0 * way, 10);
        side.point_at(DVec3(0), up);
        camera.set_position(3.0 * way);
        camera.point_at(4.0 * way, up);
        const DVec3 aside = camera.to_world({0.5, 0.25, 0}) - camera.position();
        const Node ball = scene.add<Sphere>({.radius = 0.2F}, {.position = way + aside});
        EXPECT_TRUE(is_color(seen_at(2, 1), colors::black)) << face;
        EXPECT_TRUE(is_color(seen_at(-2, -1), colors::white)) << face;
        ball.remove();
        side.remove();
    }
}

TEST_F(Shadowed, MoreLampsThanFitBesideTheClustersAllCast) {
    // Each lights its own strip of the wall, past a card of its own.
    for (int at = 0; at < 6; ++at) {
        const double y = 1.6 * at - 4;
        scene.add<Light>({.kind = LightKind::spot, .intensity = 2, .cone = 20, .softness = 0, .shadows = true},
                         {.position = {0, y, 2}});
        add_card(flat(colors::red), {0.2, y, 1}, 0.2F);
    }
    for (int at = 0; at < 6; ++at) {
        EXPECT_TRUE(is_color(seen_at(0.42, 1.6 * at - 4), colors::black)) << at;
        EXPECT_TRUE(is_color(seen_at(-0.4, 1.6 * at - 4), colors::white)) << at;
    }
}

TEST_F(Shadowed, WhatHoldsStillIsNotDrawnIntoTheMapsAgain) {
    add_sun();
    for (int at = 0; at < 20; ++at) scene.add<Cube>({.size = Vec3(0.2F)}, {.position = {0.4 * at - 4, -4, 1}});
    const Node mover = add_card(flat(colors::red), {-2, 0, 3});
    const std::size_t seen = 2 + 20 * 12 + 2;
    view.draw();
    EXPECT_EQ(view.statistics().triangles, 2 * seen);
    view.draw();
    EXPECT_EQ(view.statistics().triangles, seen);
    for (int frame = 0; frame < 3; ++frame) {
        mover.lift(0.1);
        view.draw();
    }
    EXPECT_EQ(view.statistics().triangles, seen + 2);
}

TEST_F(Shadowed, KeptMapsShowEveryRandomChangeInTheNextFrame) {
    settings.quality.shadow_size = 256;
    settings.quality.detail_error = 0;
    add_sun();
    scene.add<Light>({.color = colors::blue, .shadows = true}, {.position = {1, 1, 6}});
    // The wall reaches past all casters, so that a fresh view fits the same cascade.
    scene.add<Cube>({.size = {10, 10, 5}}, {.position = {0, 0, 2.4}, .casts_shadows = false})
        .set_material({.color = colors::transparent});
    std::minstd_rand random(7);
    const auto place = [&] { return DVec3(random() % 60, random() % 60, 10 + random() % 20) / 10.0 - DVec3(3, 3, 0); };
    std::vector<Node> boxes;
    for (int frame = 0; frame < 150; ++frame) {
        const auto choice = boxes.size() < 3 ? 0 : random() % (frame < 60 ? 8 : 60);
        const Node box = boxes.empty() ? Node() : boxes[random() % boxes.size()];
        if (choice == 0) boxes.push_back(scene.add<Cube>({.size = Vec3(0.7F)}, {.position = place()}));
        if (choice == 1) box.set_position(place());
        if (choice == 2) box.turn(30);
        if (choice == 3) box.set_visible(!box.visible());
        if (choice == 4) box.set(&Material::color, Color{1, 1, 1, random() % 2 == 0 ? 0.2F : 1});
        if (choice == 5) {
            box.remove();
            std::erase(boxes, box);
        }
        View fresh(scene, {100, 100});
        fresh.settings() = settings;
        const Image kept = live_picture();
        const Image expected = or_throw(fresh.snapshot());
        for (std::size_t at = 0; at < kept.pixels().size(); ++at)
            ASSERT_TRUE(is_color(kept.pixels()[at], to_color(expected.pixels()[at]), 3)) << frame << ' ' << at;
    }
}

TEST_F(Shadowed, AnEdgeStaysPutWhileTheCameraSlides) {
    settings.quality.shadow_size = 64;
    wall.set_scale(20);
    add_sun().set(&Light::direction, Vec3(1, 0.3F, -1));
    add_card(flat(colors::red), {-2, 0, 3}).roll(20);
    const Image first = live_picture();
    for (int pixels = 1; pixels <= 25; ++pixels) {
        camera.set_position({0.1 * pixels, 0, 10});
        const Image moved = live_picture();
        for (int y = 25; y < 75; ++y) {
            for (int x = 45; x < 80; ++x)
                ASSERT_TRUE(is_color(moved.at(x - pixels, y), to_color(first.at(x, y)), 8)) << pixels;
        }
    }
}

TEST_F(Shadowed, SoftnessWidensTheEdgeByItsTexels) {
    settings.quality.shadow_size = 32;
    add_sun().set(&Light::intensity, std::numbers::sqrt2_v<float>);
    add_card(flat(colors::red), {-3, 0, 3}, 4).set_scale({1, 2, 1});
    const auto penumbra = [&](int softness) {
        settings.quality.shadow_softness = softness;
        const Image image = picture();
        double pixels = 0;
        for (int x = 50; x < 100; ++x) pixels += image.at(x, 50).g > 20 && image.at(x, 50).g < 254 ? 1 : 0;
        return pixels;
    };
    EXPECT_NEAR(penumbra(3) / penumbra(1), 3, 0.6);
}

TEST_F(Shadowed, ShadowsSurviveASaveAndCanBeSwitchedOff) {
    add_sun({.technique = ShadowTechnique::planar, .plane = Vec4(0, 0, 1, 0)});
    add_card(flat(colors::red), {-2, 0, 3}).set_receives_shadows(false);
    const Image before = picture();
    const Folder folder;
    or_throw(scene.save(folder / "a.dio"));
    scene.clear();
    EXPECT_FALSE(or_throw(scene.load(folder / "a.dio")).back().options().receives_shadows);
    EXPECT_EQ(picture(), before);
    settings.quality.shadows = false;
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
}

}  // namespace
}  // namespace dio
