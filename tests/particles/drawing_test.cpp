#include <diorama/particles/particles.h>
#include <diorama/render/frame.h>
#include <diorama/shading/shading.h>

#include "support/support.h"

namespace dio {
namespace {

class ParticleStudio : public Studio {
protected:
    /// One still, unlit polygon of radius 2.
    Ref<Emitter> add_disc(const Color& color, const DVec3& position = DVec3(0)) {
        const auto emitter = scene.add<Emitter>({.interval = 0,
                                                 .position_spread = 0,
                                                 .velocity = Vec3(0),
                                                 .velocity_spread = 0,
                                                 .look = ParticleLook::polygon,
                                                 .sides = 12,
                                                 .size = 2,
                                                 .size_spread = 0,
                                                 .color = color,
                                                 .lit = false},
                                                {.position = position});
        emitter->burst(1);
        return emitter;
    }
};

TEST_F(ParticleStudio, ADotFallsOffFromItsCenterAndFadesWithAge) {
    const auto dot = add_disc(colors::white, {0.05, 0.05, 0});
    dot.set(&Emitter::look, ParticleLook::dot);
    EXPECT_TRUE(is_color(seen_at(0.05, 0.05), colors::white));
    // (1 - 1/4)^2 halfway out, and 1 - 1/4 halfway through its life.
    EXPECT_TRUE(is_color(seen_at(1.05, 0.05), {0.5625F, 0.5625F, 0.5625F}));
    dot.set(&Emitter::aspect, 4);
    EXPECT_TRUE(is_color(seen_at(2.05, 0.05), {0.5625F, 0.5625F, 0.5625F}));
    scene.step(1);
    EXPECT_TRUE(is_color(seen_at(0.05, 0.05), {0.75F, 0.75F, 0.75F}));
}

TEST_F(ParticleStudio, ParticlesOfDifferentEmittersAreSortedTogether) {
    const auto red = add_disc(colors::red, {-2, 0, 1});
    red.set_position({2, 0, -1});
    red->burst(1);
    add_disc(colors::green, {-2, 0, 0});
    add_disc(colors::blue, {2, 0, 0});
    EXPECT_TRUE(is_color(seen_at(-2, 0), colors::red));
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::blue));
}

TEST_F(ParticleStudio, ParticlesFadeBeforeASurfaceAndHideBehindIt) {
    add_card(flat(colors::black), {0, 0, -0.5});
    add_disc(colors::white).set(&Emitter::softness, 2);
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.25F, 0.25F, 0.25F}));
    EXPECT_TRUE(is_color(seen_at(1.4, 0), colors::white));
    add_card(flat(colors::blue), {0, 0, 1});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
}

TEST_F(ParticleStudio, ParticlesAreLitAndFogged) {
    const auto disc = add_disc(colors::white);
    disc.set(&Emitter::lit, true);
    scene.add<Light>({.color = colors::red, .intensity = 0.5F}, {.position = {0, 0, 5}});
    EXPECT_TRUE(is_color(seen_at(0, 0), {linear_to_srgb(0.6F * 0.5F), 0, 0}));
    disc.set(&Emitter::lit, false);
    settings.fog = {.mode = FogMode::linear, .color = colors::blue, .start = 0, .end = 20};
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5F, 0.5F, 1}));
}

TEST_F(ParticleStudio, GlowAddsAndBrightParticlesBloom) {
    add_card(flat(colors::blue), {0, 0, -1});
    const auto disc = add_disc(colors::red);
    disc.set(&Emitter::glow, 1);
    camera.attach<Bloom>();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::magenta));
    EXPECT_EQ(seen_at(2.3, 0).r, 0);
    disc.set(&Emitter::brightness, 20);
    EXPECT_GT(seen_at(2.3, 0).r, 20);
}

TEST_F(ParticleStudio, SpritesStandUprightAndLinesLieAlongTheirWay) {
    Image image({8, 8}, {255, 0, 0, 255});
    std::ranges::fill(image.pixels().last(32), Rgba8{0, 255, 0, 255});
    const auto disc = add_disc(colors::white);
    disc.set(&Emitter::image, share(image));
    disc.set(&Emitter::look, ParticleLook::sprite);
    EXPECT_TRUE(is_color(seen_at(0, 1), colors::red));
    EXPECT_TRUE(is_color(seen_at(0, -1), colors::green));
    disc->clear();
    disc.set(&Emitter::look, ParticleLook::line);
    disc.set(&Emitter::velocity, {1, 1, 0});
    disc->burst(1);
    EXPECT_GT(seen_at(0.85, 0.85).r, 150);
    EXPECT_EQ(seen_at(-0.85, 0.85).r, 0);
}

TEST_F(ParticleStudio, TheCustomLookIsTheProgramsOwn) {
    const auto disc = add_disc(colors::red, {3, 0, 0});
    disc.set(&Emitter::look, ParticleLook::custom);
    disc->on_draw([mesh = add_card({}, {0, 99, 0}).mesh()](Frame& frame, std::span<const Particle> all) {
        for (const Particle& particle : all) frame.draw(mesh, flat(colors::green), {.origin = particle.position});
    });
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::green));
}

TEST_F(ParticleStudio, MirrorsAndProxiesRepeatParticles) {
    const auto disc = add_disc(colors::red, {-3, 0, 12});
    scene.add<Proxy>({.master = disc}, {.position = {3, 0, 1}});
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
    EXPECT_TRUE(is_color(seen_at(-3, 0), colors::black));
    scene.add<Mirror>({.width = 10, .height = 10, .reflectivity = 1});
    EXPECT_GT(seen_at(-3, 0).r, 200);
}

TEST_F(ParticleStudio, AFireLooksTheSameFarFromTheOrigin) {
    const auto fire = scene.add<Fire>({.size = 1});
    scene.advance(1);
    const Image near = picture();
    EXPECT_GT(seen_at(0, 0.5).r, 200);
    fire.remove();
    scene.add<Fire>({.size = 1}, {.position = {1e9, 0, 0}});
    camera.translate({1e9, 0, 0});
    scene.advance(1);
    EXPECT_TRUE(picture() == near);
}

TEST_F(ParticleStudio, FlamesRiseFromAllOfTheirParent) {
    const auto fire = scene.add<Cube>({.size = {8, 0.1F, 0.1F}})->add<Fire>({.interval = 0.001F});
    scene.advance(1);
    EXPECT_GT(seen_at(2.5, 0.5).r, 100);
    fire.set(&Fire::on_surface, false);
    scene.advance(1);
    EXPECT_EQ(seen_at(2.5, 0.5).r, 0);
}

TEST_F(ParticleStudio, FlamesRiseFromAllOfAModel) {
    const Folder folder;
    const auto file = folder.write("beam.obj", "v 2 0 0\nv 4 0 0\nv 3 0 0.2\nf 1 2 3\n");
    scene.add<Model>({.file = file})->add<Fire>();
    scene.advance(1);
    EXPECT_GT(seen_at(3, 0.3).r, 100);
    EXPECT_EQ(seen_at(0, 0.3).r, 0);
}

TEST_F(ParticleStudio, APolygonTurnsToItsEdgeColor) {
    add_disc(colors::red, {0.05, 0.05, 0}).set(&Emitter::edge_color, colors::blue);
    // Three quarters of the way out, less the half texel of 32 that a cell keeps as its margin.
    constexpr float out = 0.75F * 31.5F / 32;
    EXPECT_TRUE(is_color(seen_at(1.55, 0.05), {1 - out, 0, out}));
}

TEST_F(ParticleStudio, ABoltReachesItsTarget) {
    scene.add<Lightning>({.target = {0, -3, 0}, .glow_size = 1, .wildness = 0, .branches = 0},
                         {.position = {0.05, 0, 0}});
    EXPECT_GT(seen_at(0.05, -2.5).r, 240);
    EXPECT_GT(seen_at(0.55, -1.5).b, 30);
    EXPECT_TRUE(is_color(seen_at(0, 2), colors::black));
}

TEST_F(ParticleStudio, ATrailFadesBehindItsNode) {
    const auto trail = scene.add<Trail>({.life = 2, .width = 2, .taper = 0}, {.position = {-3.95, 0.05, 0}});
    trail.on_update([](Node& node, const Tick& tick) { node.translate({2.0 * tick.seconds, 0, 0}); });
    scene.advance(4);
    // It was there a second ago.
    EXPECT_TRUE(is_color(seen_at(2.05, 0.05), {0.75F, 0.75F, 0.75F}));
    EXPECT_TRUE(is_color(seen_at(-0.5, 0), colors::black));
    EXPECT_TRUE(is_color(seen_at(2, 1.2), colors::black));
    trail->clear();
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::black));
}

}  // namespace
}  // namespace dio
