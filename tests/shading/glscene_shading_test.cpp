#include <diorama/shading/shading.h>

#include "support/forms.h"

namespace dio {
namespace {

TEST_F(Forms, AMirrorReflectsAsFarAsItsMaterialIsTransparent) {
    load(
        "object Box: TGLCube\nend\nobject Glass: TGLMirror\nMirrorObject = Box\nShape = msDisk\nRadius = 3\n"
        "MirrorOptions = [moUseStencil]\nMaterial.BlendingMode = "
        "bmTransparency\nMaterial.FrontProperties.Diffuse.Color = " +
        floats({1, 1, 1, 0.25F}) + "end");
    const auto mirror = scene.find("Glass").get<Mirror>();
    EXPECT_EQ(mirror.reflected, scene.find("Box"));
    EXPECT_EQ(mirror.width, 6);
    EXPECT_EQ(mirror.reflectivity, 0.75F);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Forms, ShadowObjectsSwitchOnTheirLightsShadows) {
    load(
        "object A: TGLLightSource\nend\nobject B: TGLLightSource\nend\nobject C: TGLLightSource\nPosition.X = 9\nend\n"
        "object Box: TGLCube\nend\nobject Spy: TGLCamera\nPosition.X = 9\nend\n"
        "object Floor: TGLShadowPlane\nPosition.Z = -2\nWidth = 7\nShadowedLight = A\nShadowingObject = Box\nend\n"
        "object Volume: TGLShadowVolume\nLights = <item\nLightSource = B\nend>\nOccluders = <item\nCaster = "
        "Box\nend>\nend\n"
        "object Maps: TGLZShadows\nCaster = Memory\nend",
        "object Memory: TGLMemoryViewer\nCamera = Spy\nend");
    const auto shadow_of = [&](const char* name) {
        EXPECT_TRUE(scene.find(name).get(&Light::shadows)) << name;
        return scene.find(name).get(&Light::shadow);
    };
    EXPECT_EQ(shadow_of("A").technique, ShadowTechnique::planar);
    EXPECT_EQ(shadow_of("A").plane, Vec4(0, 0, 1, 2));
    EXPECT_EQ(shadow_of("B").technique, ShadowTechnique::volume);
    EXPECT_NE(shadow_of("B").casting_layers & scene.find("Box").options().layers, 0);
    EXPECT_EQ(shadow_of("C").technique, ShadowTechnique::map);
    EXPECT_EQ(scene.find("Floor").get(&Plane::width), 7);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Forms, BlursEmittersAndRenderersBecomeEffectsAndNodes) {
    load(
        "object Box: TGLCube\nMaterial.MaterialLibrary = Library\nMaterial.LibMaterialName = 'screen'\n"
        "object Glow: TGLBlur\nPreset = pDream\nend\nend\nobject Trail: TGLMotionBlur\nIntensity = 0.5\nend\n"
        "object Gray: TGLPostEffect\nPreset = pepGray\nend\nobject Beam: TGLTextureEmitter\nFOVy = 40\nend\n"
        "object Buffer: TGLFBORenderer\nWidth = 64\nColorTextureName = 'screen'\nMaterialLibrary = Library\n"
        "RootObject = Box\nTargetVisibility = tvFBOOnly\nend",
        "object Library: TGLMaterialLibrary\nMaterials = <item\nName = 'screen'\nend>\nend");
    EXPECT_EQ(scene.find("Glow").attached<Blur>()->preset, BlurPreset::dream);
    EXPECT_EQ(scene.find("Glow").attached<Blur>()->subtree, scene.find("Box"));
    EXPECT_EQ(scene.find("Trail").attached<MotionBlur>()->intensity, 0.5F);
    EXPECT_TRUE(scene.find("Gray").attached<Grayscale>());
    EXPECT_EQ(scene.find("Beam").get(&Projector::fov), 40);
    const Ref<RenderTarget> target = scene.find("Buffer").as<RenderTarget>();
    EXPECT_TRUE(target.get().exclusive);
    EXPECT_EQ(scene.find("Box").material().texture.image.get(), target.image().get());
}

}  // namespace
}  // namespace dio
