#include <diorama/formats/data_uri.h>
#include <fmt/core.h>

#include "support/support.h"

namespace dio {
namespace {

/// A file whose buffer holds a right triangle with legs of 2 and 3, then two more vectors.
std::string gltf_with(std::string_view nodes, std::string_view more = "") {
    constexpr std::array<float, 15> numbers{0, 0, 0, 2, 0, 0, 0, 3, 0, 10, 0, 0, 0, 20, 0};
    const auto bytes = std::bit_cast<std::array<char, sizeof numbers>>(numbers);
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, {} "scenes": [{{"nodes": [0]}}], "nodes": {},
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 60}}], "buffers": [{{"byteLength": 60, "uri": "{}"}}]}})",
                       more, nodes, encode_data_uri("application/octet-stream", {bytes.data(), bytes.size()}));
}

class Gltf : public testing::Test {
protected:
    Result<Ref<Model>> load(const std::string& text) { return scene.load_model(folder.write("a.gltf", text)); }

    Folder folder;
    Scene scene;
};

TEST_F(Gltf, NodesComposeTheirTransforms) {
    const Node model = or_throw(
        load(gltf_with(R"([{"children": [1], "translation": [1, 0, 0], "rotation": [0, 0, 0.7071068, 0.7071068]},
                                                   {"mesh": 0, "name": "leaf", "matrix": [2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}])")));
    EXPECT_TRUE(is_near(model.find("leaf").bounds().min, {-2, 0, 5}));
    EXPECT_TRUE(is_near(model.find("leaf").bounds().max, {1, 4, 5}));
}

TEST_F(Gltf, GpuInstancesEachCount) {
    const Summary summary = summarize(or_throw(load(
        gltf_with(R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])"))));
    EXPECT_EQ(summary.triangles, 2);
    EXPECT_TRUE(is_near(summary.bounds.max, {12, 23, 0}));
}

TEST_F(Gltf, CyclesBadIndicesAndUnknownRequiredExtensionsAreRefused) {
    EXPECT_THAT(error_of(load(gltf_with(R"([{"children": [1]}, {"children": [0]}])"))), HasSubstr("a.gltf"));
    EXPECT_THAT(error_of(load(gltf_with(R"([{"mesh": 7}])"))), AllOf(HasSubstr("nodes"), HasSubstr("7")));
    EXPECT_THAT(error_of(load(gltf_with(R"([{"mesh": 0}])", R"("extensionsRequired": ["ACME_magic"],)"))),
                HasSubstr("ACME_magic"));
}

TEST_F(Gltf, MaterialsLightsAndCamerasSurviveASave) {
    Image pixels({2, 1}, to_rgba8(colors::red));
    scene.add<Cube>({}, {.name = "box"})
        .set_material({.color = {0.2F, 0.4F, 0.6F, 0.5F},
                       .texture = {.image = share(pixels), .wrap_u = Wrap::mirror, .scale = {2, 3}},
                       .metallic = 0.25F,
                       .emissive = colors::green,
                       .emissive_strength = 4,
                       .double_sided = true});
    scene.add<Light>(
        {.kind = LightKind::spot, .intensity = 3, .direction = {0, -1, 0}, .attenuation = {0, 0, 1}, .cone = 20});
    scene.add<Camera>({.fov = 30}, {.name = "eye"});
    or_throw(scene.save(folder / "a.glb"));

    const Node model = or_throw(scene.load_model(folder / "a.glb"));
    const Material material = model.find("box").material();
    EXPECT_TRUE(is_color(to_rgba8(material.color), {0.2F, 0.4F, 0.6F, 0.5F}));
    EXPECT_EQ(material.texture.image->image, pixels);
    EXPECT_EQ(material.texture.wrap_u, Wrap::mirror);
    EXPECT_EQ(material.texture.scale, Vec2(2, 3));
    EXPECT_EQ(material.metallic, 0.25F);
    EXPECT_EQ(material.emissive_strength, 4);
    EXPECT_TRUE(material.double_sided && material.blends());
    EXPECT_NEAR(model.find("eye").get(&Camera::fov), 30, 1e-4);
    std::vector<Node> lights = model.descendants();
    std::erase_if(lights, [](Node node) { return !node.is<Light>(); });
    ASSERT_EQ(lights.size(), 1);
    EXPECT_NEAR(lights[0].get(&Light::intensity), 3, 1e-4);
    EXPECT_NEAR(lights[0].get(&Light::cone), 20, 1e-4);
    EXPECT_TRUE(is_near(lights[0].world_transform().basis * lights[0].get(&Light::direction), {0, -1, 0}));
}

TEST_F(Gltf, GltfpackReadsOursAndWeReadItsQuantizedAndCompressedOutput) {
    scene.add<Sphere>({.radius = 2}, {.position = {1, 2, 3}});
    const Summary original = summarize(scene.root());
    or_throw(scene.save(folder / "a.glb"));
    run_program({"gltfpack", "-i", folder / "a.glb", "-o", folder / "packed.glb", "-cc"});
    EXPECT_THAT(folder.read("packed.glb"),
                AllOf(HasSubstr("EXT_meshopt_compression"), HasSubstr("KHR_mesh_quantization")));
    const Summary packed = summarize(or_throw(scene.load_model(folder / "packed.glb")));
    EXPECT_EQ(packed.triangles, original.triangles);
    // Positions are rounded to 14 bits.
    EXPECT_TRUE(is_near(packed.bounds.min, {-1, 0, 1}, 4.0 / 16383));
    EXPECT_NEAR(packed.area, original.area, 0.02);
}

TEST_F(Gltf, DracoMeshesDecode) {
    scene.add<Cube>({.size = {1, 2, 3}});
    or_throw(scene.save(folder / "a.obj"));
    run_program({"draco_encoder", "-i", folder / "a.obj", "-o", folder / "a.drc"});
    const Summary summary = summarize(or_throw(load(fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "extensionsRequired": ["KHR_draco_mesh_compression"], "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1,
                     "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}],
        "accessors": [{{"componentType": 5126, "count": 24, "type": "VEC3"}}, {{"componentType": 5123, "count": 36, "type": "SCALAR"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {0}}}], "buffers": [{{"byteLength": {0}, "uri": "a.drc"}}]}})",
        folder.read("a.drc").size()))));
    EXPECT_EQ(summary.triangles, 12);
    EXPECT_NEAR(summary.area, 22, 0.02);
}

}  // namespace
}  // namespace dio
