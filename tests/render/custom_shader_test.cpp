#include <diorama/render/frame.h>

#include "support/support.h"

namespace dio {
namespace {

class OwnShaders : public Studio {
protected:
    static constexpr const char* plain_vertex = R"(
        in vec3 position;
        uniform mat4 model_view_projection_matrix;
        void main() { gl_Position = model_view_projection_matrix * vec4(position, 1.0); })";

    /// Writes an expression of type vec3 as it is.
    static SharedShader showing(const std::string& declarations, const std::string& expression) {
        return make_shader("test", {.vertex = plain_vertex,
                                    .fragment = declarations + "\nout vec4 result;\nvoid main() { result = vec4(" +
                                                expression + ", 1.0); }"});
    }
    std::string failure_of(const Material& material) {
        const Node card = add_card(material);
        const std::string message = error_of(view.snapshot());
        card.remove();
        return message;
    }

    LogCapture log;
    Folder folder;
};

TEST_F(OwnShaders, ASurfaceFunctionGetsLightsShadowsAndInstancing) {
    const SharedShader green = make_shader("green", "void shade(inout Surface s) { s.color.rgb = vec3(0, 1, 0); }");
    for (int at = 0; at < 4; ++at)
        add_card({.shading = Shading::phong, .specular = colors::black, .shader = green}, {2 * at - 3, 0, 0});
    const auto sun =
        scene.add<Light>({.kind = LightKind::parallel, .direction = {0, -std::numbers::sqrt3_v<float>, -1}});
    EXPECT_TRUE(is_color(seen_at(1, 0), from_linear({0, 0.5, 0, 1})));
    EXPECT_EQ(view.statistics().draw_calls, 1);
    sun.set_shadows(true);
    add_card({}, {1, 2 * std::numbers::sqrt3, 2});
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::black));
    EXPECT_TRUE(is_color(seen_at(-1, 0), from_linear({0, 0.5, 0, 1})));
}

TEST_F(OwnShaders, EachFunctionRunsAtItsStep) {
    Image halves({2, 1}, to_rgba8(colors::red));
    halves.at(1, 0) = to_rgba8(colors::blue);
    scene.add<Light>({.kind = LightKind::parallel, .color = colors::white});
    add_card({.color = colors::white,
              .texture = {.image = share(halves), .filter = Filter::nearest},
              .shader = make_shader("all", R"(
        varying float height;
        #stage vertex
        void displace(inout Vertex vertex) { vertex.position.x += 3.0; height = vertex.position.y; }
        #stage fragment
        void prepare(inout Surface surface) { surface.uv.x = 1.0 - surface.uv.x; }
        void shade(inout Surface surface) { surface.color.g = step(0.0, height); }
        vec3 lit(Surface surface, Lamp lamp) { return surface.color.rgb * lamp.color * lamp.direction.z; }
        void finish(Surface surface, inout Pixel pixel) { pixel.color.rgb *= 0.5; })"),
              .margin = 3});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    EXPECT_TRUE(is_color(seen_at(2.5, -0.5), {0, 0, 0.5}));
    EXPECT_TRUE(is_color(seen_at(3.5, 0.5), {0.5, 0.5, 0}));
}

TEST_F(OwnShaders, AShaderMayUseTheNamesThatTheEngineDoes) {
    add_card({.shader = make_shader("names", R"(
        struct Light { vec3 glow; };
        uniform float exposure;
        uniform Light frame;
        float ambient = 0.0, fifth_power = 1.0;
        vec3 shine(Light light) { return light.glow * exposure * fifth_power + ambient; }
        void finish(Surface surface, inout Pixel pixel) { pixel.color.rgb = shine(frame); })"),
              .uniforms = {{"exposure", 0.5}, {"frame.glow", Vec3(1, 2, 0)}}});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5, 1, 0}));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(OwnShaders, AnErrorNamesTheUsersFileAndLine) {
    folder.write("parts/tint.glsl", "// A comment.\r\n/* And\r\n another. */\r\nvec3 tint() { return typo; }\r\n");
    const auto load = [&](const std::string& text) { return or_throw(load_shader(folder.write("a.glsl", text))); };
    EXPECT_THAT(failure_of({.shader = load("\n\nvoid shade(inout Surface s) {\n s.color = typo; }")}),
                AllOf(HasSubstr("a.glsl:4"), HasSubstr("typo")));
    EXPECT_THAT(failure_of({.shader = load("#include \"parts\\tint.glsl\"\nvoid shade(inout Surface s) {}")}),
                HasSubstr("tint.glsl:4"));
    folder.write("fine.glsl", "\n\n\n\n");
    EXPECT_THAT(
        failure_of({.shader = load("#stage vertex\n#include \"fine.glsl\"\nvoid displace(inout Vertex v) { typo; }")}),
        HasSubstr("a.glsl:3"));
    EXPECT_THAT(
        failure_of({.shader = make_shader("mine", {.vertex = plain_vertex, .fragment = "\nvoid main() { typo; }"})}),
        HasSubstr("mine (fragment):2"));
    EXPECT_THAT(failure_of({.shader = make_shader("idle", "float shades;")}),
                AllOf(HasSubstr("idle"), HasSubstr("none of")));
    EXPECT_THAT(error_of(load_shader(folder.write("b.glsl", "\n#include \"lost.glsl\""))),
                AllOf(HasSubstr("b.glsl:2"), HasSubstr("lost")));
    EXPECT_THAT(error_of(load_shader(folder.write("c.glsl", "#include \"c.glsl\""))), HasSubstr("includes itself"));
    EXPECT_THAT(error_of(load_shader(folder.write("d.glsl", "\n#stage pixel"))),
                AllOf(HasSubstr("d.glsl:2"), HasSubstr("pixel")));
}

TEST_F(OwnShaders, GlslAsPeopleWriteItLoads) {
    folder.write("once.glsl", "#pragma once\nfloat lit(float x) { return x; }");
    add_card({.unlit = true, .shader = or_throw(load_shader(folder.write("a.glsl", R"(
        #extension GL_no_such_thing : enable
        #include "once.glsl"
        #include "once.glsl"
        /*
        #include "gone.glsl"
        */
        #if 0
        void main() {}
        #include "gone.glsl"
        #endif
        void shade(inout Surface s) { s.color.rgb = vec3(0, lit(1.0), 0); })")))});
    add_card(
        {.shader = make_shader(
             "located", {.vertex = R"(
        layout(location = 0) in vec3 position;
        layout (location=1) in vec2 uv;
        uniform mat4 model_view_projection_matrix;
        out vec2 place;
        void main() { place = uv; gl_Position = model_view_projection_matrix * vec4(position, 1.0); })",
                         .fragment = "in vec2 place; out vec4 result; void main() { result = vec4(place, 0, 1); }"})},
        {3, 0, 0});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_TRUE(is_color(seen_at(3, 0), {0.525F, 0.525F, 0}));
}

TEST_F(OwnShaders, AnInputThatNothingFeedsIsNamed) {
    EXPECT_THAT(failure_of({.shader = showing("in vec3 nowhere;", "nowhere")}), HasSubstr("nowhere"));
    const auto with_vertex = [&](const std::string& text) {
        return failure_of({.shader = make_shader("a", {.vertex = text, .fragment = "void main() {}"})});
    };
    EXPECT_THAT(with_vertex("in vec4 aPos; void main() { gl_Position = aPos; }"),
                AllOf(HasSubstr("aPos"), HasSubstr("position")));
    EXPECT_THAT(with_vertex("void main() { gl_Position = ftransform(); }"), HasSubstr("model_view_projection_matrix"));
    EXPECT_THAT(
        failure_of({.shader = make_shader("b", "void displace(inout Vertex v) {} void shade(inout Surface s) {}")}),
        HasSubstr("#stage vertex"));
}

TEST_F(OwnShaders, StagesInFilesOfOneNameMakeOneShaderThatReloads) {
    const auto write_color = [&](const std::string& color) {
        folder.write("a.frag", "\xEF\xBB\xBFout vec4 result;\r\nvoid main() { result = vec4(" + color + "); }");
    };
    write_color("1, 0, 0, 1");
    add_card({.shader = or_throw(load_shader(folder.write("a.vert", plain_vertex)))});
    FileWatcher watcher(scene);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    write_color("0.0, 1.0, 0.0, 1.0");
    watcher.poll();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
}

TEST_F(OwnShaders, WholeStagesGetEachNodesMatricesAndCastShadows) {
    const SharedShader shader = showing("uniform mat4 model_matrix; uniform vec3 camera_position; uniform float time;",
                                        "model_matrix[3].x / 4.0, camera_position.z / 20.0, time");
    add_card({.shader = shader}, {1, 3, 1});
    add_card({.shader = shader}, {3, -3, 1});
    scene.advance(0.25);
    EXPECT_TRUE(is_color(seen_at(1, 3), {0.25, 0.5, 0.25}));
    EXPECT_TRUE(is_color(seen_at(3, -3), {0.75, 0.5, 0.25}));

    add_card({.color = colors::white, .shading = Shading::phong, .specular = colors::black}, DVec3(0), 10);
    scene.add<Light>({.kind = LightKind::parallel, .intensity = 5, .direction = {-3, 0, -1}, .shadows = true});
    EXPECT_TRUE(is_color(seen_at(-2, 3), colors::black));
    EXPECT_TRUE(is_color(seen_at(-2, 0), colors::white));
}

TEST_F(OwnShaders, AWholeFragmentStageAloneKeepsTheEnginesVertices) {
    add_card({.shader = make_shader("where", R"(
        in vec3 v_world;
        in vec2 v_uv;
        uniform vec4 light_position[4];
        out vec4 result;
        void main() { result = vec4(v_world.x / 4.0, v_uv.y, light_position[0].y, 1.0); })")},
             {2, 0, 0});
    scene.add<Light>({}, {.position = {0, 0.75, 3}});
    EXPECT_TRUE(is_color(seen_at(2, 0), {2.05F / 4, 0.525F, 0.75}));
}

TEST_F(OwnShaders, UniformsOfEveryShapeArrive) {
    const SharedShader shader =
        showing(R"(
        struct Lamp { vec3 color; bool on; };
        uniform Lamp lamps[2];
        uniform ivec2 pick;
        uniform uint divisor;
        uniform float steps[3];
        uniform mat2x3 table;
        layout(std140) uniform Look { float pad; vec3 weights[2]; layout(row_major) mat2 turn; } look;)",
                "lamps[pick.x].on ? lamps[pick.x].color.r : 0.0, steps[pick.y] / float(divisor), "
                "table[1].z * look.weights[1].y + look.turn[0].y + look.pad");
    add_card({.shader = shader,
              .uniforms = {{"lamps[0].color", colors::black},
                           {"lamps[0].on", false},
                           {"lamps[1].color", Color{0.2F, 0, 0}},
                           {"lamps[1].on", true},
                           {"pick", glm::ivec2(1, 2)},
                           {"divisor", 10},
                           {"steps", std::array{1, 2, 4}},
                           {"table", glm::mat2x3(0, 0, 0, 0, 0, 0.5)},
                           {"weights", std::vector{Vec3(0), Vec3(0, 0.8, 0)}},
                           {"Look.turn", glm::mat2(0, 0.2, 0.7, 0)},
                           {"pad", 0}}});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.2F, 0.4F, 0.6F}));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(OwnShaders, SamplersOfEveryKindArrive) {
    std::vector<Image> faces;
    faces.reserve(6);
    for (int face = 0; face < 6; ++face) faces.emplace_back(Size{1, 1}, Rgba8{static_cast<std::uint8_t>(51 * face)});
    const Texture column{.image = share(stacked(faces)), .filter = Filter::nearest};
    add_card({.shader = showing("uniform samplerCube cube; uniform sampler3D volume; uniform sampler2DShadow depths;",
                                "texture(cube, vec3(0, -1, 0)).r, texture(volume, vec3(0.5, 0.5, 0.4)).r, "
                                "texture(depths, vec3(0.5, 0.5, 0.4)) - texture(depths, vec3(0.5, 0.5, 0.6))"),
              .uniforms = {{"cube", column}, {"volume", column}, {"depths", share(Raster<float>({1, 1}, 0.5F))}}});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.6F, 0.4F, 1}));
}

TEST_F(OwnShaders, AValueOfTheWrongTypeIsRefusedAndAnUnknownNameOnlyWarns) {
    const SharedShader shader = showing("uniform vec3 tint; uniform int count;", "tint * float(count)");
    const auto with = [&](const Uniform& uniform) { return failure_of({.shader = shader, .uniforms = {uniform}}); };
    EXPECT_THAT(with({"tint", Vec4(1)}),
                AllOf(HasSubstr("test: uniform tint"), HasSubstr("vec3"), HasSubstr("4 numbers")));
    EXPECT_THAT(with({"count", 0.5}), AllOf(HasSubstr("int"), HasSubstr("0.5")));
    EXPECT_THAT(with({"tint", share(Image({1, 1}))}), HasSubstr("a texture"));

    log.messages.clear();
    add_card({.shader = showing("uniform vec3 glow;", "glow"), .uniforms = {{"golw", colors::red}}});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    view.draw();
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("golw"), HasSubstr("glow")));
}

TEST_F(OwnShaders, TheNodeThenTheMaterialMeshCameraAndSceneProvideValues) {
    const SharedShader shader = showing("uniform float level;", "vec3(level)");
    Mesh mesh = make_mesh(Plane{});
    const Ref<Geometry> card = scene.add<Geometry>({mesh});
    card.set_material({.shader = shader});
    add_card({.shader = shader}, {3, 0, 0});
    const auto expect_levels = [&](float own, float other) {
        EXPECT_TRUE(is_color(seen_at(0, 0), {own, own, own}));
        EXPECT_TRUE(is_color(seen_at(3, 0), {other, other, other}));
    };
    const auto on_camera = camera.attach<Shaders>();
    scene.root().attach<Shaders>({.uniforms = {{"level", 0.1}}});
    expect_levels(0.1F, 0.1F);
    on_camera->uniforms = {{"level", 0.2}};
    expect_levels(0.2F, 0.2F);
    mesh.uniforms = {{"level", 0.3}};
    card.set(Geometry{mesh});
    expect_levels(0.3F, 0.2F);
    card.set_uniform({"level", 0.4});
    expect_levels(0.4F, 0.2F);
    card.attach<Shaders>({.uniforms = {{"level", 0.5}}});
    expect_levels(0.5F, 0.2F);
}

TEST_F(OwnShaders, PassesRunInTheirOrderOnTheirSubtreeAlone) {
    const auto adding = [](const std::string& color, PassOrder order) {
        return ShaderPass{.shader = make_shader(
                              "add", "void finish(Surface s, inout Pixel p) { p.color.rgb = vec3(" + color + "); }"),
                          .order = order,
                          .alpha = AlphaMode::add};
    };
    const Node group = scene.add<Group>();
    add_card(flat(colors::red)).set_parent(group);
    add_card(flat(colors::red), {3, 0, 0});
    const auto shaders = group.attach<Shaders>(
        {.passes = {adding("0, 0, 1", PassOrder::before), adding("0, 0.4 * pass_share(), 0", PassOrder::after)}});
    shaders->passes[1].repeats = 2;
    EXPECT_TRUE(is_color(seen_at(0, 0), {1, 0.6F, 0}));
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
    shaders->passes = {adding("0, 0, 1", PassOrder::instead)};
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
}

TEST_F(OwnShaders, AChainCallsEachShaderInTurnAndKeepsTheirLines) {
    const SharedShader half = make_shader("half", "void shade(inout Surface s) { s.color.rgb *= 0.5; }");
    const SharedShader swap =
        make_shader("swap", "void shade(inout Surface s) { s.color.rgb = s.color.gbr + vec3(0, 0.25, 0); }");
    add_card({.color = colors::red, .unlit = true, .shader = chain_shaders({swap, half})});
    add_card(
        {.color = colors::red, .unlit = true, .shader = half, .passes = {{.shader = swap, .order = PassOrder::within}}},
        {3, 0, 0});
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({0, 0.125, 0.5, 1})));
    EXPECT_TRUE(is_color(seen_at(3, 0), from_linear({0, 0.25, 0.5, 1})));
    EXPECT_THAT(
        failure_of({.shader = chain_shaders({half, make_shader("bad", "\n\nvoid shade(inout Surface s) { typo; }")})}),
        HasSubstr("bad:3"));
}

TEST_F(OwnShaders, AShaderSeesTheColorAndDepthBehindIt) {
    for (const int samples : {1, 4}) {
        settings.samples = samples;
        const Node wall = add_card(flat(colors::red), {0, 0, -1}, 4);
        const Node glass = add_card({.shader = make_shader("glass", R"(
            void finish(Surface s, inout Pixel pixel) {
                float gap = depth_behind(screen_uv()) - surface_depth();
                pixel.color.rgb = vec3(0.0, color_behind(screen_uv()).r, gap / 5.0);
            })")},
                                    {0, 0, 2});
        EXPECT_TRUE(is_color(seen_at(0, 0), {0, 1, 0.6F}));
        wall.remove();
        glass.remove();
    }
}

TEST_F(OwnShaders, UniformsAndPassesSurviveASave) {
    const SharedShader shader = showing("uniform vec3 tint; uniform float gain; uniform sampler2D logo;",
                                        "tint * gain + texture(logo, vec2(0)).rgb");
    add_card(
        {.passes = {{.shader = shader,
                     .uniforms = {{"tint", colors::red}, {"gain", 0.5}, {"logo", share(Image({1, 1}, {0, 255, 0}))}},
                     .order = PassOrder::instead}}});
    or_throw(scene.save(folder / "a.dio"));
    scene.clear();
    or_throw(scene.load(folder / "a.dio"));
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5, 1, 0}));
}

}  // namespace
}  // namespace dio
