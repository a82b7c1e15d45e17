#include <diorama/scene/glscene.h>

#include "support/forms.h"

namespace dio {
namespace {

TEST_F(Forms, DirectionAndUpPlaceANodeAndItsAnglesDoNot) {
    load("object A: TGLDummyCube\nTurnAngle = 90.0\nDirection.Coordinates = " + floats({1, 0, 0, 0}) +
         "Position.Coordinates = {0000F04100002042000048420000803F}\nScale.Coordinates = " + floats({2, 2, 2, 0}) +
         "object B: TGLDummyCube\nPosition.Z = 1\nVisible = False\nend\nend");
    EXPECT_TRUE(is_near(scene.find("B").world_position(), {32, 40, 50}));
    EXPECT_FALSE(scene.find("B").visible());
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Forms, TheViewersCameraShowsWhatGLSceneShowed) {
    load(
        "object Other: TGLCamera\nend\nobject Eye: TGLCamera\nFocalLength = 25.4\nTargetObject = Form1.Card\n"
        "Position.Z = 10\nobject Lamp: TGLLightSource\nPosition.Z = 1\nend\nend\n"
        "object Card: TGLPlane\nWidth = 10\nHeight = 10\nMaterial.MaterialOptions = [moNoLighting]\n"
        "Material.FrontProperties.Diffuse.Color = " +
            floats({1, 0, 0, 1}) + "end",
        "object Panel: TPanel\nobject Viewer: TGLSceneViewer\nWidth = 384\nHeight = 384\nCamera = Eye\n"
        "Buffer.BackgroundColor = $00FF0000\nend\nend");
    // A camera's own +Z is where it looks.
    EXPECT_TRUE(is_near(scene.find("Lamp").world_position(), {0, 0, 9}));
    or_throw(scene.save(folder / "a.dio"));
    Scene saved;
    or_throw(saved.load(folder / "a.dio"));
    View view(saved, {100, 100});
    view.settings().tone_map = ToneMap::none;
    view.settings().samples = 1;
    // tan(fov / 2) = 25.4 * 384 / (4 * 25.4 * 96) = 1, so the card spans half of the picture.
    const Image picture = or_throw(view.snapshot());
    EXPECT_EQ(count_pixels(picture, colors::red), 50 * 50);
    EXPECT_EQ(count_pixels(picture, colors::blue), 100 * 100 - 50 * 50);
    EXPECT_NEAR(view.camera().get().near_plane, 0.5, 1e-5);
}

TEST_F(Forms, LightsKeepTheirKindsAndAProxyItsMastersPlace) {
    load("object Sun: TGLLightSource\nLightStyle = lsParallel\nSpotDirection.Coordinates = " + floats({0, 1, 0, 0}) +
         "end\nobject Spot: TGLLightSource\nSpotCutOff = 20\nend\nobject Bulb: TGLLightSource\nSpotCutOff = 180\nend\n"
         "object Copy: TGLProxyObject\nMasterObject = Box\nPosition.Y = 5\nend\n"
         "object Box: TGLCube\nPosition.X = 3\nVisible = False\nend");
    EXPECT_EQ(scene.find("Sun").get<Light>().direction, Vec3(0, -1, 0));
    EXPECT_EQ(scene.find("Spot").get<Light>().cone, 20);
    EXPECT_EQ(scene.find("Bulb").get<Light>().kind, LightKind::omni);
    EXPECT_TRUE(is_near(scene.root().bounds().center(), {3, 5, 0}));
}

TEST_F(Forms, NodesFollowTheLibraryWhichLeavesOtherMaterialsAlone) {
    scene.define_material("wood", flat(colors::blue));
    const Image wood({2, 2}, {90, 60, 30, 255});
    load("object Box: TGLCube\nMaterial.MaterialLibrary = Library\nMaterial.LibMaterialName = 'wood'\nend",
         "object Library: TGLMaterialLibrary\nMaterials = <item Name = 'wood' Material.Texture.Disabled = False\n"
         "Material.Texture.Image.Picture.Data = " +
             picture_of(wood) + "TextureScale.Coordinates = " + floats({2, 3, 1, 0}) + "end>\nend");
    const Material material = scene.find("Box").material();
    EXPECT_EQ(material.texture.image->image, wood);
    EXPECT_TRUE(material.unlit) << "A decal hides the lighting.";
    // GLScene's (1, 0), at the bottom right, goes to (2, 0).
    EXPECT_EQ(material.texture.uv_matrix() * Vec3(1, 1, 1), Vec3(2, 1, 1));
    EXPECT_EQ(scene.find_material("wood")->color, colors::blue);
    scene.define_material("wood 2", flat(colors::green));
    EXPECT_EQ(scene.find("Box").material().color, colors::green);
}

TEST_F(Forms, WhatIsLostIsListedOnceAndKeepsItsChildren) {
    load(
        "object Sky: TGLStrangeSky\nPosition.X = 1\nobject Moon: TGLSphere\nOnProgress = Orbit\nGlow.Size = 1\n"
        "Glow.Hue = 2\nend\nend\nobject Bad: TGLSphere\nRadius = 'big'\nend");
    EXPECT_TRUE(scene.find("Sky").is<Group>() && scene.find("Bad").is<Group>() && scene.find("Moon").is<Sphere>());
    EXPECT_TRUE(is_near(scene.find("Moon").world_position(), {1, 0, 0}));
    EXPECT_THAT(log.messages,
                ElementsAre(AllOf(HasSubstr("the class TGLStrangeSky: Sky"), HasSubstr("Glow: Moon\n"),
                                  HasSubstr("event handlers: Moon"), HasSubstr("Radius is not a number"))));
}

TEST_F(Forms, AnUnreadablePictureCostsOnlyItself) {
    load("",
         "object L: TGLMaterialLibrary\nMaterials = <item Name = 'a' Material.FrontProperties.Diffuse.Red = 0.5\n"
         "Material.Texture.Disabled = False Material.Texture.Image.Picture.Data = {0154FFFF} end>\nend");
    EXPECT_EQ(scene.find_material("a")->color.r, 0.5F);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("Picture.Data")));
}

TEST_F(Forms, AProgramAddsItsOwnClass) {
    glscene::register_class("TPlanet", [](glscene::Import& import) {
        import.add_solid(Sphere{.radius = import.object.number("Diameter", 1) / 2});
    });
    load("object Earth: TPlanet\nDiameter = 6\nend");
    EXPECT_EQ(scene.find("Earth").get<Sphere>().radius, 3);
}

TEST_F(Forms, TextIsReadAsDelphiAndLazarusWriteIt) {
    for (const char* text :
         {"'It''s '#1078#13#10'so' +\r\n 'on'", "'It''s '#208#182#$D#10'soon'", "'It''s ж'#13#10'soon'"}) {
        scene.clear();
        const std::string form =
            form_of(fmt::format("INHERITED t: tglhudtext [2]\r\ttext={}\rPosition.X = 7s\rEND", text));
        or_throw(scene.load(folder.write("a.LFM", "\xEF\xBB\xBF" + form)));
        EXPECT_EQ(scene.find("t").get<HudText>().text, "It's ж\r\nsoon");
        EXPECT_EQ(scene.find("t").get<HudText>().pixels, Vec2(7, 0));
    }
}

TEST_F(Forms, ABitmapFontKeepsItsGlyphs) {
    Image glyphs({5, 2}, {0, 0, 0, 255});
    glyphs.at(3, 1) = {255, 0, 0, 255};
    load("object T: TGLHUDText\nBitmapFont = Font\nText = 'B'\nend",
         "object Font: TGLBitmapFont\nCharWidth = 2 CharHeight = 2 GlyphsIntervalX = 1 HSpace = 0\nGlyphs.Data = " +
             picture_of(glyphs) + "Ranges = <item StartASCII = 'B' StopASCII = 'B' StartGlyphIdx = 1 end>\nend");
    const GlyphSheet sheet = scene.find("T").get<HudText>().font.sheet;
    EXPECT_EQ(sheet.characters, "B");
    EXPECT_EQ(sheet.image->image.at(0, 1), glyphs.at(3, 1));
    EXPECT_EQ(sheet.image->image.at(1, 1).a, 0);
}

TEST_F(Forms, TheBinaryFormIsReadAndRefusedWhereverItIsCut) {
    using namespace std::string_literals;
    const std::string scene_bytes = "TPF0\10TGLScene\1S\0"s + "\xF2\2\0\10TGLLines\1L"s +
                                    "\5Nodes\16\1\1X\2\3\0\2\1\1\1Y\17\0\0\0\x40\0\0"s + "\7Visible\10"s +
                                    "\13NodesAspect\7\14lnaInvisible"s + "\7Options\13\2lo\0"s + "\0\0\0"s;
    for (const std::string& bytes : {scene_bytes, "\xFF\x0A\0S\0\x30\x10\0\0\0\0"s + scene_bytes}) {
        for (std::size_t size = 0; size < bytes.size(); ++size)
            EXPECT_THAT(error_of(scene.load(folder.write("a.gls", bytes.substr(0, size)))), HasSubstr("a.gls:"));
        const std::vector<Node> top = or_throw(scene.load(folder.write("a.gls", bytes)));
        EXPECT_THAT(top.at(0).get<Lines>().points, ElementsAre(Vec3(3, 0, 0), Vec3(0, 2, 0)));
        EXPECT_FALSE(top[0].visible());
    }
}

TEST_F(Forms, AFailedLoadNamesItsPlaceAndChangesNothing) {
    const std::string library = "object L: TGLMaterialLibrary\nMaterials = <item Name = 'a' end>\nend";
    for (const auto& [objects, message] : std::vector<std::pair<std::string, std::string>>{
             {"object A: TGLCube\nend\nobject B: TGLCube\nPosition.Coordinates = {0000C07F}\nend",
              "a.dfm:5: B: Position.Coordinates is not a finite number"},
             {"object A: TGLCube\nHint = 'open\nend", "a.dfm:4: a string lacks"},
             {"object A: TGLCube\nX = " + std::string(100000, '('), "nested over 32 deep"},
             {"object A: TGLCube", "the file ends"},
         }) {
        EXPECT_THAT(error_of([&, &objects = objects] { load(objects, library); }), HasSubstr(message));
        EXPECT_THAT(scene.root().children(), IsEmpty());
        EXPECT_THAT(scene.material_names(), IsEmpty());
    }
    EXPECT_THAT(error_of(scene.load(folder.write("b.dfm", "object F: TForm end"))), HasSubstr("has no TGLScene"));
}

}  // namespace
}  // namespace dio
