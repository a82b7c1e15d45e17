#include <diorama/formats/tagged_values.h>
#include <diorama/particles/particles.h>

#include "support/forms.h"

namespace dio {
namespace {

/// The start of an effect of the given version, up to its manager's name.
void put_effect(std::string& bytes, std::size_t version, bool inherited, std::string_view manager) {
    glscene::put_integer(bytes, version);
    if (inherited) {
        glscene::put_integer(bytes, 0);
        glscene::put_text(bytes, "");
        glscene::put_integer(bytes, 0);
        glscene::put_integer(bytes, 0);
    }
    glscene::put_text(bytes, manager);
}

TEST_F(Forms, FireAndLightningEffectsBecomeChildren) {
    std::string bytes = "\x04XCOL\x02\x01\x02\x03";
    glscene::put_text(bytes, "TGLBFireFX");
    put_effect(bytes, 1, true, "Flames");
    glscene::put_text(bytes, "TGLBThorFX");
    put_effect(bytes, 0, false, "Thor");
    glscene::put_integer(bytes, 0);
    put_effect(bytes, 0, false, "Flames");
    load("object Box: TGLCube\nEffectsData = " + blob_of(bytes) + "end",
         "object Flames: TGLFireFXManager\nFireBurst = 2\nMaxParticles = 6\nend\n"
         "object Thor: TGLThorFXManager\nTarget.X = 6\nMaxpoints = 64\nend");
    const std::vector<Node> effects = scene.find("Box").children();
    ASSERT_EQ(effects.size(), 3);
    EXPECT_EQ(effects[0].get(&Fire::burst), 2);
    EXPECT_EQ(effects[1].get(&Lightning::target).x, 6);
    EXPECT_EQ(effects[1].get(&Lightning::points), 64);
    EXPECT_EQ(effects[2].get(&Fire::interval), 0.5F);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Forms, AParticleSourceTakesItsManagersLook) {
    std::string bytes = "\x02\x01";
    glscene::put_text(bytes, "TGLSourcePFXEffect");
    put_effect(bytes, 2, true, "Puffs");
    glscene::put_real(bytes, 1);
    glscene::put_integer(bytes, 2);
    for (const std::vector<float>& vector : {std::vector<float>{0, -5, 0, 0}, {}, {4, 0, 1, 0}}) {
        glscene::put_integer(bytes, 0);
        glscene::put_flag(bytes, !vector.empty());
        if (!vector.empty()) bytes += bytes_of(std::span(vector));
    }
    for (const float number : {1.0F, 5.0F, 0.125F}) glscene::put_real(bytes, number);
    glscene::put_integer(bytes, 0);
    glscene::put_integer(bytes, 0);
    load("object Cloud: TGLDummyCube\nEffectsData = " + blob_of(bytes) +
             "end\nobject Painter: TGLParticleFXRenderer\nZTest = False\nend\n"
             "object Cut: TGLDummyCube\nEffectsData = " +
             blob_of(bytes.substr(0, 60)) + "end",
         "object Puffs: TGLPerlinPFXManager\nParticleSize = 1.5\nLifeColors = <item\nLifeTime = 4\nend>\nend");
    const auto emitter = scene.find("Cloud").children().at(0).get<Emitter>();
    EXPECT_EQ(emitter.velocity, Vec3(0, -5, 0));
    EXPECT_EQ(emitter.spread_range * emitter.position_spread, Vec3(20, 0, 5));
    EXPECT_EQ(emitter.interval, 0.125F);
    EXPECT_EQ(emitter.look, ParticleLook::puff);
    EXPECT_EQ(emitter.size, 1.5F);
    EXPECT_EQ(emitter.life, 4);
    EXPECT_THAT(log.messages, ElementsAre(AllOf(HasSubstr("effects (EffectsData"), HasSubstr("Cut"))));
}

TEST_F(Forms, ParticlesAndTrailsFindTheirNodes) {
    load(
        "object Swarm: TGLParticles\nobject Star: TGLSprite\nend\nend\nobject Ship: TGLCube\nend\n"
        "object Wake: TGLTrail\nTrailObject = Ship\nTimeLimit = 3\nMarkStyle = msUp\nend");
    EXPECT_EQ(scene.find("Swarm").get(&NodeParticles::master), scene.find("Star"));
    EXPECT_FALSE(scene.find("Star").visible());
    EXPECT_EQ(scene.find("Wake").parent(), scene.find("Ship"));
    EXPECT_EQ(scene.find("Wake").get(&Trail::life), 3);
    EXPECT_EQ(scene.find("Wake").get(&Trail::across), Vec3(0, 1, 0));
    EXPECT_THAT(log.messages, IsEmpty());
}

}  // namespace
}  // namespace dio
