#include <diorama/asset/archives.h>
#include <diorama/formats/importer_model.h>
#include <diorama/formats/importer_process.h>
#include <sys/wait.h>

#include <csignal>
#include <future>

#include "formats/exchange_support.h"

namespace dio::exchange_test::imported {
namespace {

using namespace std::string_literals;

const std::string off_triangle = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";

std::string fbx(const std::string& properties, const std::string& settings = "") {
    return R"(FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UnitScaleFactor", "double", "Number", "", 100
)" + settings +
           R"(
 }
}
Objects: {
 Geometry: 1, "Geometry::g", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,1,0,0,0,1,0
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
 }
 Model: 2, "Model::arm", "Mesh" {
  Properties70: {
)" + properties +
           R"(
  }
 }
 AnimationStack: 3, "AnimStack::turn", "" {
 }
 AnimationLayer: 4, "AnimLayer::l", "" {
 }
 AnimationCurveNode: 5, "AnimCurveNode::R", "" {
 }
 AnimationCurve: 6, "AnimCurve::", "" {
  KeyTime: *2 {
   a: 0,46186158000
  }
  KeyValueFloat: *2 {
   a: 0,90
  }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
 C: "OO",4,3
 C: "OO",5,4
 C: "OP",5,2,"Lcl Rotation"
 C: "OP",6,5,"d|Z"
}
)";
}

std::string fbx_vector(const std::string& name, const std::string& value) {
    return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + value + "\n";
}

TEST(Fbx, TurnsAboutItsPivotAsOneNode) {
    const ModelData model =
        load_text("a.fbx", fbx(fbx_vector("RotationPivot", "1,0,0") + fbx_vector("GeometricTranslation", "0,0,2")));
    EXPECT_TRUE(is_triangle(model, {{{0, 0, 2}, {1, 0, 2}, {0, 1, 2}}}));
    EXPECT_TRUE(is_triangle(at_key(model, 1), {{{1, -1, 2}, {1, 0, 2}, {0, -1, 2}}}));
    EXPECT_NEAR(distance(corners_of(at_key(model, 0.5F))[1], DVec3(1, 0, 2)), 0, 1e-5);
    for (const ModelNode& node : model.nodes) EXPECT_THAT(node.name, Not(HasSubstr("$")));
}

TEST(Fbx, PreAndPostRotationsCountOnceInAClip) {
    // The node turns by pre * own / post.
    const ModelData model =
        load_text("a.fbx", fbx(fbx_vector("PreRotation", "90,0,0") + fbx_vector("PostRotation", "0,0,90")));
    EXPECT_TRUE(is_triangle(model, {{{0, 0, 0}, {0, 0, -1}, {1, 0, 0}}}));
    EXPECT_TRUE(is_triangle(at_key(model, 0), {{{0, 0, 0}, {0, 0, -1}, {1, 0, 0}}}));
    EXPECT_TRUE(is_triangle(at_key(model, 1), {{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}}));
}

TEST(Fbx, StandsUprightInMeters) {
    const std::string axes = R"(P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1)";
    EXPECT_TRUE(is_triangle(load_text("a.fbx", replaced(fbx("", axes), " 100\n", " 50\n")),
                            {{{0, 0, 0}, {0.5, 0, 0}, {0, 0, -0.5}}}));
}

const std::string x_triangle = "xof 0303txt 0032\nMesh {\n3; 0;0;1;, 0;1;1;, 1;0;1;;\n1; 3;0,1,2;;\n}\n";

TEST(DirectX, BecomesRightHandedWithAnyLineEnds) {
    std::string mac = x_triangle;
    std::ranges::replace(mac, '\n', '\r');
    for (const std::string& bytes : {x_triangle, "\xEF\xBB\xBF" + x_triangle, mac})
        EXPECT_TRUE(is_triangle(load_text("a.x", bytes), {{{0, 0, -1}, {1, 0, -1}, {0, 1, -1}}}));
    EXPECT_THAT(refusal("a.x", x_triangle.substr(0, 40)), HasSubstr("a.x: line 3: the file ends inside a block"));
}

TEST(LightWave, ReadsTheOldFormat) {
    const std::string zero(4, 0);
    const std::string one = "\x3F\x80\0\0"s;
    const std::string body =
        "LWOBPNTS\0\0\0\x24"s + zero + zero + one + zero + one + one + one + zero + one +
        "SRFS\0\0\0\4Red\0POLS\0\0\0\x0A\0\3\0\0\0\1\0\2\0\1SURF\0\0\0\x16Red\0COLR\0\4\xFF\0\0\0"s + "DIFF\0\2\1\0"s;
    const std::string bytes = "FORM\0\0\0"s + static_cast<char>(body.size()) + body;
    const ModelData model = load_text("a.lwo", bytes);
    EXPECT_TRUE(is_triangle(model, {{{0, 0, -1}, {1, 0, -1}, {0, 1, -1}}}));
    EXPECT_EQ(model.material_of(first_mesh(model)).color, colors::red);
    expect_safe_when_damaged("a.lwo", bytes, 7);
}

TEST(Ogre, FindsItsScriptAndSkeletonInAnArchive) {
    const std::string mesh = R"(<mesh><submeshes><submesh material="Toys/Red" usesharedvertices="false">
        <faces count="1"><face v1="0" v2="1" v3="2"/></faces><geometry vertexcount="3"><vertexbuffer positions="true">
        <vertex><position x="0" y="0" z="0"/></vertex><vertex><position x="1" y="0" z="0"/></vertex><vertex><position x="0" y="1" z="0"/></vertex>
        </vertexbuffer></geometry><boneassignments><vertexboneassignment vertexindex="1" boneindex="0" weight="1"/></boneassignments>
        </submesh></submeshes><skeletonlink name="a.skeleton"/></mesh>)";
    const std::string skeleton = R"(<skeleton><bones><bone id="0" name="b"><position x="0" y="0" z="0"/>
        <rotation angle="1.5707963"><axis x="0" y="0" z="1"/></rotation></bone></bones><bonehierarchy/>
        <animations><animation name="go" length="1"><tracks><track bone="b"><keyframes>
        <keyframe time="1"><translate x="3" y="0" z="0"/></keyframe></keyframes></track></tracks></animation></animations></skeleton>)";
    const std::string script =
        "material Base { technique { pass {\n cull_hardware none\n diffuse 0 1 0\n } } }\n"
        "material Toys/Red : Base\n{\n technique\n {\n pass\n {\n diffuse 1 0 0 // Loud.\n }\n pass\n {\n diffuse 0 0 "
        "1\n }\n }\n}\n";
    const Folder folder;
    const std::vector<OutputFile> files{{"a.mesh.xml", mesh}, {"a.skeleton.xml", skeleton}, {"all.material", script}};
    or_throw(write_archive(folder / "a.zip", files));
    const ModelData model = *or_throw(load_model(folder / "a.zip/a.mesh.xml"));
    EXPECT_EQ(model.material_of(first_mesh(model)).color, colors::red);
    EXPECT_TRUE(model.material_of(first_mesh(model)).double_sided);
    EXPECT_THAT(model.missing_files, IsEmpty());
    // Ogre moves a bone in its parent's space.
    EXPECT_TRUE(is_triangle(at_key(model, 1), {{{0, 0, 0}, {4, 0, 0}, {0, 1, 0}}}));
}

TEST(Md5, AnAnimationAloneKeepsItsRate) {
    const ModelData model = load_text("walk.md5anim", R"(MD5Version 10
commandline ""
numFrames 2
numJoints 1
frameRate 4
numAnimatedComponents 1
hierarchy {
"hip" -1 4 0
}
baseframe {
( 0 0 0 ) ( 0 0 0 )
}
frame 0 {
0
}
frame 1 {
5
}
)");
    EXPECT_EQ(model.clips.at(0).seconds, 0.25F);
    EXPECT_TRUE(is_near(at_key(model, 0.25F).placements()[node_named(model, "hip")].origin, {0, 5, 0}));
}

TEST(Importer, KeepsPointsLinesAndConcavePolygons) {
    const ModelData model = load_text("a.off", "OFF\n4 3 0\n0 0 0\n2 1 0\n0 2 0\n1 1 0\n4 0 1 2 3\n2 0 1\n1 2\n");
    std::map<Topology, const Mesh*> meshes;
    for (const ModelNode& node : model.nodes) {
        if (node.mesh) meshes[node.mesh->data().topology] = &node.mesh->data();
    }
    EXPECT_EQ(meshes.at(Topology::points)->corner_count(), 1);
    EXPECT_EQ(meshes.at(Topology::lines)->corner_count(), 2);
    EXPECT_NEAR(surface_area(*meshes.at(Topology::triangles)), 1, 1e-6);
    EXPECT_TRUE(is_near(meshes.at(Topology::triangles)->normals.at(0), {0, 0, 1}));
}

TEST(Importer, ACrashOrAHugeCountIsAnError) {
    EXPECT_THAT(refusal("a.off", "OFF\n200000000 1 0\n0 0 0\n"), HasSubstr("a.off: it needs far more memory"));
    // Assimp follows a node that is its own instance until its stack is full.
    EXPECT_THAT(refusal("a.dae",
                        "<COLLADA><library_visual_scenes><visual_scene><node id='n'><instance_node "
                        "url='#n'/></node></visual_scene></library_visual_scenes></COLLADA>"),
                HasSubstr("a.dae: the importer crashed"));
}

TEST(Importer, WorksOnManyThreadsAndLeavesNoChild) {
    for (const auto handler : {SIG_IGN, SIG_DFL}) {
        ASSERT_NE(std::signal(SIGCHLD, handler), SIG_ERR);
        std::vector<std::future<ModelData>> loads(4);
        for (auto& load : loads) load = std::async(std::launch::async, [] { return load_text("a.off", off_triangle); });
        EXPECT_THAT(refusal("a.fbx", "nonsense"), HasSubstr("a.fbx: "));
        for (auto& load : loads) EXPECT_EQ(corners_of(load.get()).size(), 3);
        EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
    }
}

TEST(Importer, TheHelperInheritsOnlyItsSocketAndEndsWithItsOwner) {
    const Folder folder;
    const std::filesystem::path helper = folder.write("helper", R"(#!/usr/bin/env python3
import os, struct, time
opened = sum(os.path.exists(f"/proc/self/fd/{number}") for number in range(3, 256))
os.write(0, struct.pack("<QQB", 5, 1, opened))
time.sleep(1000)
)");
    std::filesystem::permissions(helper, std::filesystem::perms::owner_all);
    const int inheritable = dup(STDERR_FILENO);
    EXPECT_EQ(importer::Process(helper, "a").receive().bytes, "\0"s);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
    close(inheritable);
    EXPECT_THAT(error_of([&] { importer::Process(folder / "none", "a"); }), HasSubstr("cannot start"));
}

TEST(Importer, AnyDamageToAnAnswerIsCaught) {
    importer::Answer answer{.nodes = {{.name = "n", .parts = {0}, .light = 0, .camera = 0}},
                            .parts = {{.mesh = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                                .indices = {0, 1, 2},
                                                .influences = {{}, {}, {}}},
                                       .sizes = {3},
                                       .material = 0,
                                       .skin = {{0}, {Affine{}}}}},
                            .surfaces = {{.maps = {{.embedded = 0}}}},
                            .images = {{"rgba", 1}},
                            .lights = {Light{}},
                            .cameras = {ModelCamera{}},
                            .clips = {{.tracks = {{.times = {0}, .values = {1, 2, 3}}}}}};
    std::string bytes;
    importer::encode(answer, bytes);
    const LogCapture quiet;
    const auto build = [](std::string_view copy) {
        importer::Answer decoded;
        importer::decode(copy, decoded);
        const Source source{"a", "a", ""};
        ModelData model;
        Neighbors neighbors(source, model);
        importer::build_model(std::move(decoded), source, neighbors, model);
        return model;
    };
    EXPECT_EQ(build(bytes).clips.at(0).tracks, answer.clips[0].tracks);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_THAT(error_of([&] { build(bytes.substr(0, at)); }), HasSubstr("cut short"));
        std::string changed = bytes;
        changed[at] = '\x7F';
        if (const auto model = attempt([&] { return build(changed); })) {
            EXPECT_EQ(error_of(validate(*model)), "");
        }
    }
}

}  // namespace
}  // namespace dio::exchange_test::imported
