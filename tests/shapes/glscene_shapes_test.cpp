#include "support/forms.h"

namespace dio {
namespace {

TEST_F(Forms, ShapesFillTheBoxesThatTheyFillInGLScene) {
    struct Case {
        std::string object;
        DVec3 min;
        DVec3 max;
    };
    const std::string square = "Nodes = <item end item X = 1 end item X = 1 Y = 2 end item Y = 2 end>";
    for (const auto& [object, min, max] : std::vector<Case>{
             {"TGLCube CubeSize = " + floats({2, 4, 6}), {-1, -2, -3}, {1, 2, 3}},
             {"TGLSphere Radius = 1 Bottom = 0 Stop = 90", {0, 0, 0}, {1, 1, 1}},
             {"TGLDisk OuterRadius = 1 StartAngle = 90 SweepAngle = 90", {0, -1, 0}, {1, 0, 0}},
             {"TGLCylinder Height = 2 TopRadius = 1 Alignment = caBottom", {-1, 0, -1}, {1, 2, 1}},
             {"TGLCylinder BottomRadius = 0", DVec3(-0.5), DVec3(0.5)},
             {"TGLCone Height = 4", {-0.5, -2, -0.5}, {0.5, 2, 0.5}},
             {"TGLAnnulus TopRadius = 2", {-2, -0.5, -2}, {2, 0.5, 2}},
             {"TGLTorus Rings = 8 Sides = 8", {-0.5, -0.5, -0.1}, {0.5, 0.5, 0.1}},
             {"TGLTorus Rings = 8 Sides = 8 Scale.Z = 2", {-0.5, -0.5, -0.2}, {0.5, 0.5, 0.2}},
             {"TGLArrowLine", {-0.2, -0.2, -0.5}, {0.2, 0.2, 1}},
             {"TGLFrustrum FrustrumSize = " + floats({2, 4, 6, 1}), {-3, -0.5, -2}, {3, 0.5, 2}},
             {"TGLHexahedron", DVec3(-1), DVec3(1)},
             {"TGLIcosahedron", DVec3(-0.5), DVec3(0.5)},
             {"TGLPolygon " + square, {0, 0, 0}, {1, 2, 0}},
             {"TGLExtrusionSolid Height = 3 Contours = <item " + square + " end>", {0, 0, 0}, {1, 2, 3}},
             {"TGLRevolutionSolid StopAngle = 90 Nodes = <item X = 1 Y = 1 end item X = 1 end>", {0, 0, -1}, {1, 1, 0}},
             {"TGLRevolutionSolid StopAngle = 720 YOffsetPerTurn = 2 Nodes = <item X = 1 Y = 1 end item X = 1 end>",
              {-1, 0, -1},
              {1, 5, 1}},
             {"TGLPipe Nodes = <item end item Y = 3 RadiusFactor = 2 end>", {-2, 0, -2}, {2, 3, 2}},
         }) {
        scene.clear();
        load("object A: " + object + "\nend");
        EXPECT_TRUE(is_near(scene.root().bounds().min, min, 1e-4)) << object;
        EXPECT_TRUE(is_near(scene.root().bounds().max, max, 1e-4)) << object;
    }
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Forms, TurningAShapeLeavesItsChildrenWhereTheyWere) {
    load("object Ring: TGLTorus\nobject Gem: TGLCube\nPosition.Y = 1\nend\nend");
    EXPECT_TRUE(is_near(scene.find("Gem").world_position(), {0, 1, 0}));
    EXPECT_TRUE(scene.find("Ring Torus").is<Torus>());
}

TEST_F(Forms, APlanesTilesRepeatItsTexture) {
    load(
        "object Floor: TGLPlane\nXTiles = 3\nMaterial.Texture.Disabled = False\nMaterial.Texture.Image.Picture.Data "
        "= " +
        picture_of(Image({1, 1})) + "end");
    EXPECT_EQ(scene.find("Floor").material().texture.scale, Vec2(3, 1));
}

}  // namespace
}  // namespace dio
