#include <diorama/particles/particles.h>

#include "support/support.h"

namespace dio {
namespace {

constexpr float sixteenth = 0.0625F;

TEST(Emitter, ParticlesFlyOnParabolasAndDieOfAge) {
    Scene scene;
    const auto emitter = scene.add<Emitter>({.interval = 0.25F,
                                             .life = 1,
                                             .position_spread = 0,
                                             .velocity = {2, 0, 0},
                                             .velocity_spread = 0,
                                             .acceleration = {0, -10, 0}},
                                            {.position = {1e9, 0, 0}, .rotation = {0, 0, 90}});
    scene.advance(3.1);
    const std::vector<Particle> all = emitter->particles();
    ASSERT_EQ(all.size(), 4);
    for (int at = 0; at < 4; ++at) {
        const double age = 0.85 - 0.25 * at;
        EXPECT_NEAR(all[at].age, age, 1e-5);
        EXPECT_TRUE(is_near(all[at].position, {1e9, 2 * age - 5 * age * age, 0}, 1e-4));
        EXPECT_TRUE(is_near(all[at].velocity, {0, 2 - 10 * age, 0}, 1e-4));
    }
    emitter.set(&Emitter::emitting, false);
    scene.advance(1);
    EXPECT_EQ(emitter->count(), 0);
    EXPECT_EQ(scene.seconds_at_rest(), infinity);
}

TEST(Emitter, TheSeedAloneDecidesWhateverTheSteps) {
    const auto run = [](int seed, int steps) {
        Scene scene;
        const auto emitter = scene.add<Emitter>({.interval = sixteenth, .seed = seed, .drag = 1});
        for (int step = 0; step < steps; ++step) scene.step(5.03 / steps);
        return emitter->particles();
    };
    const auto one = run(7, 1);
    const auto many = run(7, 333);
    ASSERT_EQ(one.size(), 32);
    ASSERT_EQ(many.size(), 32);
    for (std::size_t at = 0; at < one.size(); ++at) EXPECT_TRUE(is_near(one[at].position, many[at].position, 1e-4));
    EXPECT_FALSE(is_near(one[0].position, run(8, 1)[0].position, 1e-2));
}

TEST(Emitter, SpreadsEvenlyOverItsBoxAndBall) {
    Scene scene;
    const auto emitter = scene.add<Emitter>(
        {.interval = 0, .position_spread = 3, .spread_range = {2, 0, 1}, .velocity = Vec3(0), .velocity_spread = 5});
    emitter->burst(20000);
    DVec3 squares(0);
    double speeds = 0;
    for (const Particle& particle : emitter->particles()) {
        squares += particle.position * particle.position / 20000.0;
        speeds += length(particle.velocity) / 20000.0;
    }
    // The variance from -a to a is a^2 / 3, and the mean radius in a ball 3/4. Both within four standard errors.
    EXPECT_TRUE(is_near(squares, {12, 0, 3}, 0.3));
    EXPECT_NEAR(speeds, 3.75, 0.03);
}

TEST(Emitter, IsBornOnlyOnTheBrightPartOfItsMask) {
    Image mask({2, 2});
    mask.at(1, 0) = {255, 255, 255, 255};
    Scene scene;
    const auto emitter = scene.add<Emitter>({.interval = 0, .position_spread = 2, .mask = share(mask)});
    emitter->burst(500);
    Aabb box;
    for (const Particle& particle : emitter->particles()) box.add(particle.position);
    EXPECT_TRUE(is_near(box.min, {0, 0, -2}, 0.1));
    EXPECT_TRUE(is_near(box.max, {2, 2, 2}, 0.1));
}

TEST(Emitter, ParticlesGoOnFromWhereTheyAreWhenTheWindChanges) {
    Scene scene;
    const auto emitter = scene.add<Emitter>({.interval = 0, .position_spread = 0, .velocity_spread = 0});
    emitter->burst(1);
    scene.step(1);
    emitter.set(&Emitter::acceleration, {8, 0, 0});
    scene.step(0.5);
    EXPECT_TRUE(is_near(emitter->particles().at(0).position, {1, 1.5, 0}));
}

TEST(Emitter, RefusesMoreThanTheLimit) {
    Scene scene;
    EXPECT_THAT(error_of([&] { scene.add<Emitter>({.interval = 1e-7F}); }), HasSubstr("more than 2000000 particles"));
    EXPECT_THAT(error_of([&] { scene.add<Emitter>()->burst(2'000'001); }), HasSubstr("room for 0 to 2000000"));
}

TEST(Lightning, JoinsItsEndsAndSwingsByItsWildness) {
    Lightning bolt{.target = {10, 0, 0}, .points = 33};
    const std::vector<Vec3> wild = bolt_points(bolt, 0);
    ASSERT_EQ(wild.size(), 33);
    EXPECT_EQ(wild.front(), Vec3(0));
    EXPECT_EQ(wild.back(), bolt.target);
    EXPECT_NE(bolt_points(bolt, 1), wild);
    bolt.wildness = 2;
    EXPECT_NEAR(bolt_points(bolt, 0)[16].y, 2 * wild[16].y, 1e-5);
    bolt.wildness = 0;
    EXPECT_TRUE(is_near(bolt_points(bolt, 0)[8], {2.5, 0, 0}));
}

TEST(NodeParticles, ClonesTheMasterAndUsesTheDeadAgain) {
    Scene scene;
    const auto master = scene.add<Cube>({.size = {1, 2, 3}}, {.visible = false});
    master->add<Sphere>({}, {.name = "Knob"});
    const auto swarm = scene.add<NodeParticles>({.master = master, .interval = 0.25F, .life = 1});
    int births = 0;
    swarm->on_birth([&, own_count = 0](Node /*particle*/) mutable { births = ++own_count; });
    swarm->on_step([](Node particle, float /*age*/, float seconds) { particle.lift(2 * seconds); });
    for (int step = 0; step < 81; ++step) scene.step(sixteenth);
    EXPECT_EQ(births, 20);
    EXPECT_EQ(swarm.children().size(), 4);
    const Node oldest = swarm->living().at(0);
    EXPECT_TRUE(oldest.visible());
    EXPECT_TRUE(oldest.find("Knob"));
    EXPECT_EQ(oldest.get(&Cube::size), Vec3(1, 2, 3));
    EXPECT_TRUE(is_near(oldest.position(), {0, 2 * (0.75 + sixteenth), 0}));
    swarm->recycle(oldest);
    EXPECT_FALSE(oldest.visible());
    EXPECT_EQ(swarm->spawn(), oldest);
}

TEST(NodeParticles, ASavedSceneComesBackWithoutStaleClones) {
    const Folder folder;
    Scene scene;
    scene.add<NodeParticles>({.master = scene.add<Cube>(), .interval = 0.25F, .life = 1}, {.name = "Swarm"});
    scene.add<Emitter>({.look = ParticleLook::puff, .end_color = colors::red}, {.name = "Smoke"});
    scene.advance(2.1);
    or_throw(scene.save(folder / "a.dio"));
    Scene loaded;
    or_throw(loaded.load(folder / "a.dio"));
    loaded.advance(0.3);
    EXPECT_EQ(loaded.find("Swarm").children().size(), 1);
    EXPECT_EQ(loaded.find("Smoke").get(&Emitter::end_color), colors::red);
}

}  // namespace
}  // namespace dio
