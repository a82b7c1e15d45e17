#include <diorama/gpu/direct_draw.h>
#include <diorama/render/frame.h>
#include <epoxy/gl.h>

#include <thread>

#include "support/support.h"

namespace dio {
namespace {

class OnGpu : public Studio {
protected:
    static constexpr const char* placing = R"(
        in vec3 position;
        uniform mat4 model_view_projection_matrix;
        void main() { gl_Position = model_view_projection_matrix * vec4(position, 1.0); })";

    static SharedShader kernel(const std::string& code) { return make_shader("sim", "#stage compute\n" + code); }
    static SharedShader showing(const std::string& declarations, const std::string& color, std::string geometry = {}) {
        return make_shader("test",
                           {placing, std::move(geometry),
                            declarations + "\nout vec4 result;\nvoid main() { result = vec4(" + color + ", 1.0); }"});
    }
    /// If the driver has no compute, checks that it says so.
    bool lacks_compute() {
        if (gpu.capabilities().compute) return false;
        EXPECT_THAT(error_of([&] { gpu.run(kernel("layout(local_size_x = 1) in; void main() {}"), {}); }),
                    HasSubstr("sim: a compute stage needs OpenGL 4.3 or OpenGL ES 3.1, and the driver is"));
        return true;
    }
    /// The same for the geometry stage or buffer sampler of what the scene holds.
    bool lacks_geometry() {
        if (gpu.capabilities().geometry_stage) return false;
        EXPECT_THAT(error_of(view.snapshot()), HasSubstr("needs OpenGL 3.3 or OpenGL ES 3.2"));
        return true;
    }
    Node add_mesh(Mesh mesh, const Material& material) {
        const Node node = scene.add<Geometry>({std::move(mesh)});
        node.set_material(material);
        return node;
    }
    Vertices square() {
        return {
            .sources = {{"position", gpu.buffer(std::vector<Vec3>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}})}},
            .indices = gpu.buffer(std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3})};
    }

    Gpu gpu{view};
    LogCapture log;
};

TEST_F(OnGpu, BuffersAreReadWrittenAndFreed) {
    const std::size_t before = gpu.memory();
    {
        const GpuBuffer<int> buffer = gpu.buffer<int>(4);
        buffer.write(std::array{7, 8}, 1);
        EXPECT_THAT(buffer.read(), ElementsAre(0, 7, 8, 0));
        EXPECT_EQ(gpu.memory(), before + 16);
        EXPECT_THAT(error_of([&] { buffer.write(std::array{7, 8}, 3); }), HasSubstr("reach past its 4"));
    }
    EXPECT_EQ(gpu.memory(), before);
    EXPECT_THAT(error_of([&] { static_cast<void>(gpu.buffer<int>(0)); }), HasSubstr("not 0"));
    EXPECT_THAT(error_of([&] { static_cast<void>(gpu.buffer<int>(2'000'000'000)); }), HasSubstr("not 2000000000"));
}

TEST_F(OnGpu, ABufferMayOutliveItsDevice) {
    GpuBuffer<int> buffer;
    std::thread([&] {
        Scene own;
        View other(own, {8, 8});
        buffer = Gpu(other).buffer<int>(4);
    }).join();
    EXPECT_THAT(error_of([&] { static_cast<void>(buffer.read()); }), HasSubstr("the device is gone"));
}

TEST_F(OnGpu, AKernelWorksOnBuffersWithCheckedUniforms) {
    if (lacks_compute()) return;
    EXPECT_GE(gpu.capabilities().compute->invocations, 128);
    const SharedShader scale = kernel(R"(layout(local_size_x = 2) in;
        layout(std430, binding = 0) buffer From { float from[]; };
        layout(std430, binding = 1) buffer To { float to[]; };
        uniform float factor;
        void main() { int at = int(gl_GlobalInvocationID.x); if (at < to.length()) to[at] = factor * from[at]; })");
    const auto from = gpu.buffer(std::vector<float>{1, 2, 3});
    const auto to = gpu.buffer<float>(3);
    gpu.run(scale, {3}, {{"From", from}, {"To", to}, {"factor", 2.5}});
    EXPECT_THAT(to.read(), ElementsAre(2.5, 5, 7.5));
    EXPECT_THAT(log.messages, IsEmpty());
    EXPECT_THAT(error_of([&] { gpu.run(scale, {3}, {{"From", from}, {"To", to}, {"factor", Vec2(1)}}); }),
                HasSubstr("sim: uniform factor: it is a float, but is given 2 numbers"));
    EXPECT_THAT(error_of([&] { gpu.run(scale, {3}, {{"From", from}, {"factor", 1}}); }),
                HasSubstr("sim: buffer To: nothing is given"));
    EXPECT_THAT(error_of([&] { gpu.run(scale, {3, 2'000'000'000}); }), HasSubstr("invocations along y"));
    const SharedShader padded =
        kernel("layout(local_size_x = 1) in; layout(std430) buffer To { vec3 to[]; }; void main() { to[0].x = 1.0; }");
    EXPECT_THAT(error_of([&] { gpu.run(padded, {}, {{"To", gpu.buffer<Vec3>(4)}}); }),
                HasSubstr("take 16 bytes, but the buffer's 12"));
}

TEST_F(OnGpu, AKernelsFaultHasItsFileAndLine) {
    if (lacks_compute()) return;
    const Folder folder;
    const auto file = folder.write("waves.comp", "layout(local_size_x = 1) in;\nvoid main() {\n  nonsense();\n}\n");
    EXPECT_THAT(error_of(gpu.compile(or_throw(load_shader(file)))), HasSubstr("waves.comp:3"));
}

TEST_F(OnGpu, AKernelMovesAMeshAndPaintsItsTexture) {
    if (lacks_compute()) return;
    Mesh data = make_mesh(Plane{.width = 2, .height = 2});
    const SharedMesh fixed = data;
    data.usage = MeshUsage::dynamic;
    const SharedMesh mesh = data;
    const SharedImage image = gpu.image({2, 2});
    scene.add<Geometry>({mesh}).set_material(
        {.color = colors::white, .texture = {.image = image, .filter = Filter::nearest}, .unlit = true});
    const SharedShader work = kernel(R"(layout(local_size_x = 4) in;
        layout(std430, binding = 0) buffer Positions { float positions[]; };
        layout(std430, binding = 1) buffer Uvs { vec2 uvs[]; };
        layout(rgba8, binding = 0) writeonly uniform image2D paint;
        void main() {
            int at = int(gl_GlobalInvocationID.x);
            positions[3 * at] += 3.0;
            uvs[at].x = 1.0 - uvs[at].x;
            imageStore(paint, ivec2(at % 2, at / 2), vec4(at % 2, at / 2, 0.4, 1));
        })");
    const auto run = [&](const SharedMesh& on, const SharedImage& paint) {
        gpu.run(
            work, {4},
            {{"Positions", gpu.stream(on, &Mesh::positions)}, {"Uvs", gpu.stream(on, &Mesh::uvs)}, {"paint", paint}});
    };
    run(mesh, image);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    EXPECT_TRUE(is_color(seen_at(2.5, 0.5), {1, 0, 0.4F}));
    EXPECT_TRUE(is_color(seen_at(3.5, -0.5), {0, 1, 0.4F}));
    EXPECT_TRUE(is_near(DVec3(gpu.read(image).at(1, 0)), {1, 0, 0.4}));
    EXPECT_EQ(gpu.stream(mesh, &Mesh::positions).read()[0], data.positions[0] + Vec3(3, 0, 0));
    EXPECT_THAT(error_of([&] { run(fixed, image); }), HasSubstr("make the mesh's usage dynamic"));
    EXPECT_THAT(error_of([&] { run(mesh, gpu.image({2, 2}, TextureStorage::float32)); }),
                HasSubstr("needs layout(rgba32f)"));
}

TEST_F(OnGpu, AKernelRunsInAPass) {
    if (lacks_compute()) return;
    const SharedImage image = gpu.image({1, 1}, TextureStorage::float16);
    const SharedShader fill = kernel(R"(layout(local_size_x = 1) in;
        layout(rgba16f) writeonly uniform image2D paint;
        void main() { imageStore(paint, ivec2(0), vec4(0.25, 0, 1, 1)); })");
    add_card({.color = colors::white, .texture = {image}, .unlit = true});
    view.on_frame().add([&](Frame& frame) {
        frame.add_pass(Stage::background, [&](const PassContext& pass) {
            Gpu(pass).run(fill, {}, {{"paint", image}});
            EXPECT_EQ(Gpu(pass).read(image).at(0, 0), Vec4(0.25, 0, 1, 1));
        });
    });
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({0.25, 0, 1, 1})));
}

TEST_F(OnGpu, OutputsAreCapturedInterleavedOrApartAndDrawnFrom) {
    const SharedShader move = make_shader("move", ShaderStages{.vertex = R"(
        in vec3 position; uniform float shift; out vec3 moved; flat out int number;
        void main() { moved = position + vec3(shift, 0, 0); number = 10 * gl_VertexID; gl_Position = vec4(0); })"});
    struct Both {
        Vec3 moved;
        int number;
    };
    const Vertices points{square().sources, gfx::Primitive::points};
    const auto both = gpu.buffer<Both>(4);
    EXPECT_EQ(gpu.capture(move, points, {{both, {"moved", "number"}}}, {{"shift", 3}}), 4);
    EXPECT_EQ(both.read()[2].moved, Vec3(4, 1, 0));
    EXPECT_EQ(both.read()[2].number, 20);
    const auto moved = gpu.buffer<Vec3>(4);
    const auto numbers = gpu.buffer<int>(4);
    gpu.capture(move, points, {{moved, {"moved"}}, {numbers, {"number"}}}, {{"shift", 1}});
    EXPECT_EQ(moved.read()[1], Vec3(2, -1, 0));
    EXPECT_THAT(numbers.read(), ElementsAre(0, 10, 20, 30));
    const auto failure = [&](const CaptureTarget& target) {
        return error_of([&] { gpu.capture(move, points, {target}); });
    };
    EXPECT_THAT(failure({numbers, {"moved"}}), HasSubstr("take 12 bytes, but an element of its buffer 4"));
    EXPECT_THAT(failure({gpu.buffer<int>(3), {"number"}}), HasSubstr("room for 3 of 4"));
    EXPECT_THAT(failure({numbers, {"nothing"}}), HasSubstr("nothing"));

    const Vertices captured{.sources = {{"position", both}}, .indices = square().indices};
    const SharedShader green = showing("", "0, 1, 0");
    scene.add<DirectDraw>({.on_draw = [&](DirectPass& pass) { pass.draw(green, captured); }});
    EXPECT_EQ(count_pixels(picture(), {0, 1, 0}), 400);
    EXPECT_TRUE(is_color(seen_at(3, 0), {0, 1, 0}));
}

TEST_F(OnGpu, AGeometryStagesOutputIsCaptured) {
    const SharedShader twice =
        make_shader("twice", ShaderStages{.vertex = "void main() { gl_Position = vec4(gl_VertexID); }", .geometry = R"(
        layout(points) in; layout(line_strip, max_vertices = 3) out; out float value;
        void main() { for (int at = 0; at < 3; ++at) { value = 10.0 * gl_in[0].gl_Position.x + float(at); EmitVertex(); } })"});
    const auto values = gpu.buffer<float>(9);
    const auto count = attempt(
        [&] { return gpu.capture(twice, {.primitive = gfx::Primitive::points, .count = 2}, {{values, {"value"}}}); });
    if (!gpu.capabilities().geometry_stage) {
        EXPECT_THAT(error_of(count), HasSubstr("a geometry stage needs"));
        return;
    }
    EXPECT_EQ(or_throw(count), 8);
    EXPECT_THAT(values.read(), ElementsAre(0, 1, 1, 2, 10, 11, 11, 12, 0));
}

TEST_F(OnGpu, AGeometryStageGetsTheNeighbors) {
    // Each marks one of its vertices with a square of two by two pixels.
    const auto marking = [](const std::string& input, int vertex) {
        return Material{.double_sided = true,
                        .line_width = 3,
                        .shader =
                            showing("", "0, 1, 0",
                                    "layout(" + input + R"() in;
            layout(triangle_strip, max_vertices = 4) out;
            void main() { for (int at = 0; at < 4; ++at) {
                gl_Position = gl_in[)" + std::to_string(vertex) +
                                        R"(].gl_Position + vec4(at % 2, at / 2, 0, 0) * 0.04 - vec4(0.02, 0.02, 0, 0);
                EmitVertex(); } })")};
    };
    // The first edge of each triangle is the one that they share; they share no vertex.
    const Node pair = add_mesh({.positions = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 0, 0}, {-1, 0, 0}, {0, -3, 0}}},
                               marking("triangles_adjacency", 1));
    if (lacks_geometry()) return;
    EXPECT_TRUE(is_color(seen_at(0, 2), {0, 1, 0}));
    EXPECT_TRUE(is_color(seen_at(0, -3), {0, 1, 0}));
    EXPECT_EQ(count_pixels(picture(), {0, 1, 0}), 8);
    pair.set_material(marking("lines", 0));
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("its geometry stage takes lines, but is given triangles"));
    pair.remove();

    const Node line =
        add_mesh({.positions = {{-2, 0, 0}, {0, 1, 0}, {2, 0, 0}, {4, 1, 0}}, .topology = Topology::line_strip},
                 marking("lines_adjacency", 0));
    EXPECT_TRUE(is_color(seen_at(-2, 0), {0, 1, 0}));
    EXPECT_TRUE(is_color(seen_at(0, 1), {0, 1, 0}));
    EXPECT_EQ(count_pixels(picture(), {0, 1, 0}), 8);
    Material points = marking("points", 0);
    points.fill = Fill::points;
    line.set_material(points);
    EXPECT_EQ(count_pixels(picture(), {0, 1, 0}), 16);
}

TEST_F(OnGpu, ShadersReadArraysCubeShadowsLinesAndBuffers) {
    const Node card = add_card({});
    const auto show = [&](const std::string& declaration, const std::string& color, const Uniform& uniform) {
        card.set_material({.shader = showing(declaration, color), .uniforms = {uniform}});
    };
    const std::array slices{Image({2, 2}, {255, 0, 0}), Image({2, 2}, {0, 102, 0}), Image({2, 2}, {0, 0, 255})};
    show("uniform sampler2DArray all;", "texture(all, vec3(0.5, 0.5, 1)).rgb", {"all", share(stacked(slices))});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0, 0.4F, 0}));

    Raster<float> depths({1, 6}, 0.25F);
    depths.at(0, 2) = 0.75F;
    show("uniform samplerCubeShadow all;", "texture(all, vec4(1, 0, 0, 0.5)), texture(all, vec4(0, 1, 0, 0.5)), 0",
         {"all", Texture{.image = share(depths), .filter = Filter::nearest}});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0, 1, 0}));

    const auto buffer = gpu.buffer(std::vector<Vec4>{{1, 0, 0, 0}, {0, 0.2, 0.6, 0}});
    show("layout(std140) uniform Paints { vec4 paints[2]; };", "paints[1].rgb", {"Paints", buffer});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0, 0.2F, 0.6F}));
    EXPECT_THAT(log.messages, IsEmpty());
    show("layout(std140) uniform Paints { vec4 paints[3]; };", "paints[2].rgb", {"Paints", buffer});
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("Paints: it has 48 bytes, but its buffer only 32"));

    Image row({2, 1}, {255, 0, 0});
    row.at(1, 0) = {0, 0, 153};
    show("uniform sampler1D ramp;", "texture(ramp, 0.75).rgb", {"ramp", share(row)});
    if (gpu.capabilities().embedded) {
        EXPECT_THAT(error_of(view.snapshot()), HasSubstr("a sampler1D needs desktop OpenGL"));
    } else {
        EXPECT_TRUE(is_color(seen_at(0, 0), {0, 0, 0.6F}));
    }
    show("uniform samplerBuffer all;", "texelFetch(all, 1).bgr", {"all", buffer});
    if (lacks_geometry()) return;
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.6F, 0.2F, 0}));
}

TEST_F(OnGpu, DirectNodesStartOnceAndRunByStageAndThenInTheTreesOrder) {
    std::string calls;
    const auto add = [&](char name, Stage stage) {
        return scene.add<DirectDraw>(
            {[&](DirectPass&) { calls += '+'; }, [&calls, name](DirectPass&) { calls += name; }, stage});
    };
    const Node a = add('a', Stage::after_opaque);
    add('b', Stage::overlay);
    const Node c = add('c', Stage::after_opaque);
    const Node d = add('d', Stage::after_opaque);
    add('e', Stage::background);
    view.draw();
    EXPECT_EQ(std::exchange(calls, {}), "+e+a+c+d+b");
    a.set_parent(d);
    c.order_last();
    view.draw();
    EXPECT_EQ(std::exchange(calls, {}), "edacb");
    d.set_visible(false);
    view.draw();
    EXPECT_EQ(calls, "ecb");
}

TEST_F(OnGpu, ADirectNodeDrawsMeshesAndNodesInTheLightAtItsPlace) {
    scene.add<Light>({.kind = LightKind::parallel, .direction = {0, -std::numbers::sqrt3_v<float>, -1}});
    const Node model = add_card(flat(colors::red), {0, 3, 0});
    model.set_visible(false);
    const SharedMesh mesh = model.mesh();
    scene.add<DirectDraw>(
        {.on_draw =
             [&](DirectPass& pass) {
                 const Vec4 place = pass.model_view_projection_matrix() * Vec4(0, 0, 0, 1);
                 EXPECT_NEAR(place.x, 0.4, 1e-5);
                 EXPECT_TRUE(is_near(DVec3(pass.model_view_matrix()[3]), {2, 0, -10}));
                 pass.draw(mesh, {.color = {0, 1, 0}, .shading = Shading::phong, .specular = colors::black});
                 pass.draw(model);
             }},
        {.position = {2, 0, 0}});
    add_card(flat({0, 0, 1, 0.5}), {-3, 0, 0});
    EXPECT_TRUE(is_color(seen_at(2, 0), from_linear({0, 0.5, 0, 1})));
    EXPECT_TRUE(is_color(seen_at(2, 3), colors::red));
    EXPECT_TRUE(is_color(seen_at(0, 3), colors::black));
    EXPECT_TRUE(is_color(seen_at(-3, 0), {0, 0, 0.5}));
}

TEST_F(OnGpu, RawCallsLeaveTheEngineAsItWas) {
    const DynamicImage image(Image({3, 3}, {200, 100, 50}));
    add_card({.color = colors::white, .texture = {image}}, {-3, 0, 0});
    add_card({.color = {0, 0, 1, 0.5}}, {-2.5, 0, 1});
    for (int at = 0; at < 30; ++at)
        scene.add<Light>({.intensity = 0.2F, .range = 8}, {.position = {at / 5.0 - 5, 0, 3}});
    const Vertices vertices = square();
    const SharedShader green = showing("", "0, 1, 0");
    bool wrecks = false;
    const auto wreck = [&] {
        if (!wrecks) return;
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, 1, 1);
        glUseProgram(0);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glDepthFunc(GL_NEVER);
        glBlendEquation(GL_MIN);
        glCullFace(GL_FRONT);
        glEnable(GL_RASTERIZER_DISCARD);
        glPixelStorei(GL_PACK_ROW_LENGTH, 7);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
        glDisableVertexAttribArray(0);
        for (GLuint slot = 0; slot < 24; ++slot) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(GL_TEXTURE_2D, 0);
            glBindBufferBase(GL_UNIFORM_BUFFER, slot, 0);
        }
    };
    scene.add<DirectDraw>({.on_draw = [&](DirectPass& pass) {
        wreck();
        pass.draw(green, vertices);
        if (wrecks) {
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, 0, 5, 5);
            glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{1, 1, 0, 1}.data());
        }
        wreck();
    }});
    Image expected = picture();
    for (int at = 0; at < 25; ++at) expected.at(at % 5, 99 - at / 5) = {255, 255, 0};
    wrecks = true;
    EXPECT_TRUE(picture() == expected);
    image.edit([](Image&) {});
    EXPECT_TRUE(picture() == expected);
    EXPECT_EQ(count_pixels(expected, {0, 1, 0}), 400);
}

TEST_F(OnGpu, ASourceMayAdvanceWithEachInstance) {
    const SharedShader shifted = make_shader("shifted", R"(
        #stage vertex
        in vec3 position; in ivec2 shift; uniform mat4 model_view_projection_matrix;
        void main() { gl_Position = model_view_projection_matrix * vec4(position + vec3(shift, 0), 1); }
        #stage fragment
        out vec4 result; void main() { result = vec4(1); })");
    Vertices vertices = square();
    vertices.sources.push_back({"shift", gpu.buffer(std::vector<glm::ivec2>{{-3, 0}, {3, 2}}), 0, true});
    vertices.instances = 2;
    scene.add<DirectDraw>({.on_draw = [&](DirectPass& pass) { pass.draw(shifted, vertices); }});
    EXPECT_TRUE(is_color(seen_at(-3, 0), colors::white));
    EXPECT_TRUE(is_color(seen_at(3, 2), colors::white));
    vertices.instances = 3;
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("input shift: it has 2 elements for 3 instances"));
}

TEST_F(OnGpu, ADirectNodeIsSavedWithoutItsCallbacks) {
    const Folder folder;
    scene.add<DirectDraw>({.on_draw = [](DirectPass&) {}, .stage = Stage::overlay, .radius = 3}, {.name = "own"});
    or_throw(scene.save(folder / "own.dio"));
    Scene loaded;
    or_throw(loaded.load(folder / "own.dio"));
    EXPECT_EQ(loaded.find("own").get(&DirectDraw::stage), Stage::overlay);
    EXPECT_EQ(loaded.find("own").get(&DirectDraw::radius), 3);
    EXPECT_THAT(error_of([&] { scene.add<DirectDraw>({.radius = -1}); }), HasSubstr("DirectDraw.radius"));
}

TEST_F(OnGpu, VerticesThatDoNotSuitTheShaderAreRefused) {
    const SharedShader green = showing("", "0, 1, 0");
    Vertices vertices;
    scene.add<DirectDraw>({.on_draw = [&](DirectPass& pass) { pass.draw(green, vertices); }});
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("test: input position: it is given no buffer"));
    vertices = {{{"position", gpu.buffer<Vec2>(3)}}};
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("a vec3 does not fit at byte 0 of an element of 8"));
    vertices = square();
    vertices.count = 7;
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("7 vertices are asked for, but there are only 6"));
    vertices.count = 6;
    EXPECT_EQ(count_pixels(picture(), {0, 1, 0}), 400);
}

}  // namespace
}  // namespace dio
