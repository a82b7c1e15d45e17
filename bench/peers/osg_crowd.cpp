// osgAnimation with hardware skinning. All actors share their keys, vertex buffers and program, which lights vertices.
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/BoneMapVisitor>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>

#include "crowd.h"
#include "osg_stage.h"

namespace {

using namespace osgAnimation;

constexpr unsigned first_weights = 6, undrawn = 2;

constexpr const char* vertex_shader = R"(
uniform mat4 matrixPalette[BONES];
uniform vec3 color;
attribute vec4 pairs_0, pairs_1;  // Of a bone and its weight.
void main() {
    mat4 skin = matrixPalette[int(pairs_0.x)] * pairs_0.y + matrixPalette[int(pairs_0.z)] * pairs_0.w +
                matrixPalette[int(pairs_1.x)] * pairs_1.y + matrixPalette[int(pairs_1.z)] * pairs_1.w;
    vec3 normal = normalize(gl_NormalMatrix * (mat3(skin) * gl_Normal));
    gl_FrontColor = vec4(color * (0.2 + 0.8 * max(dot(normal, gl_LightSource[0].position.xyz), 0.0)), 1.0);
    gl_Position = gl_ModelViewProjectionMatrix * (skin * gl_Vertex);
})";

/// RigTransformHardware by itself gives each actor its own program and buffers of weights.
struct SharedSkinning : RigTransformHardware {
    bool init(RigGeometry& rig) override {
        BoneMapVisitor bones;
        rig.getSkeleton()->accept(bones);
        if (!buildPalette(bones.getBoneMap(), rig)) std::abort();
        osg::Geometry& source = *rig.getSourceGeometry();
        for (unsigned at = 0; at < getNumVertexAttrib(); ++at) {
            if (!source.getVertexAttribArray(first_weights + at))
                source.setVertexAttribArray(first_weights + at, getVertexAttrib(at));
        }
        rig.copyFrom(source);
        rig.getOrCreateStateSet()->addUniform(getMatrixPaletteUniform());
        _needInit = false;
        return true;
    }
};

struct Walker {
    osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    osg::ref_ptr<VertexInfluenceMap> influences = new VertexInfluenceMap;
    osg::ref_ptr<Vec3KeyframeContainer> root_keys = new Vec3KeyframeContainer;
    std::vector<osg::ref_ptr<QuatKeyframeContainer>> rotation_keys;

    Walker() {
        const walker::Body body = walker::body(true);
        auto *positions = new osg::Vec3Array, *normals = new osg::Vec3Array;
        for (const walker::Vertex& vertex : body.vertices) {
            for (int at = 0; at < 4 && vertex.weights[at] > 0; ++at)
                (*influences)[walker::bones()[vertex.bones[at]].name].emplace_back(positions->size(),
                                                                                   vertex.weights[at]);
            positions->push_back(convert(vertex.position));
            normals->push_back(convert(vertex.normal));
        }
        mesh->setUseDisplayList(false);
        mesh->setUseVertexBufferObjects(true);
        mesh->setVertexArray(positions);
        mesh->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
        mesh->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, body.indices.begin(), body.indices.end()));
        for (int key = 0; key < walker::key_count; ++key)
            root_keys->push_back({walker::key_time(key), convert(walker::root_key(key))});
        for (const walker::Bone& bone : walker::bones()) {
            const auto& keys = rotation_keys.emplace_back(new QuatKeyframeContainer);
            for (int key = 0; key < walker::key_count; ++key) {
                const auto [x, y, z, w] = walker::rotation_key(bone, key);
                keys->push_back({walker::key_time(key), {x, y, z, w}});
            }
        }
    }

    template <class Kind, class Keys>
    static Kind* channel(const std::string& bone, const char* element, const Keys& keys) {
        auto* made = new Kind;
        made->setTargetName(bone);
        made->setName(element);
        made->getOrCreateSampler()->setKeyframeContainer(keys);
        return made;
    }

    osg::Node* make_actor(const crowd::Member& member) const {
        auto* skeleton = new Skeleton;
        skeleton->setDefaultUpdateCallback();
        auto* walk = new Animation;
        walk->addChannel(channel<Vec3LinearChannel>(walker::bones()[0].name, "position", root_keys));
        std::vector<Bone*> bones;
        for (const walker::Bone& source : walker::bones()) {
            walk->addChannel(channel<QuatSphericalLinearChannel>(source.name, "rotation", rotation_keys[bones.size()]));
            auto* update = new UpdateBone(source.name);
            update->getStackedTransforms().push_back(
                new StackedTranslateElement("position", convert(walker::offset_of(source))));
            update->getStackedTransforms().push_back(new StackedQuaternionElement("rotation"));
            Bone* bone = bones.emplace_back(new Bone(source.name));
            bone->setInvBindMatrixInSkeletonSpace(osg::Matrix::translate(-convert(source.head)));
            bone->setUpdateCallback(update);
            bone->setNodeMask(undrawn);
            source.parent < 0 ? skeleton->addChild(bone) : bones[source.parent]->addChild(bone);
        }
        auto* rig = new RigGeometry;
        rig->setSourceGeometry(mesh);
        rig->setInfluenceMap(influences);
        rig->setRigTransformImplementation(new SharedSkinning);
        skeleton->addChild(rig);

        auto* player = new BasicAnimationManager;
        player->registerAnimation(walk);
        player->playAnimation(walk);
        walk->setStartTime(-member.time);
        auto* actor = new osg::MatrixTransform(osg::Matrix::rotate(member.yaw, osg::Y_AXIS) *
                                               osg::Matrix::translate(convert(member.position)));
        actor->addChild(skeleton);
        actor->setUpdateCallback(player);
        return actor;
    }
};

}  // namespace

int main(int argc, char** argv) {
    Stage stage;
    const Walker figure;
    for (const crowd::Member& member : crowd::members(crowd::skinned_count))
        stage.root->addChild(figure.make_actor(member));
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(
        osg::Shader::VERTEX, "#version 120\n#define BONES " + std::to_string(walker::bones().size()) + vertex_shader));
    program->addBindAttribLocation("pairs_0", first_weights);
    program->addBindAttribLocation("pairs_1", first_weights + 1);
    stage.root->getOrCreateStateSet()->setAttribute(program);
    stage.root->getOrCreateStateSet()->addUniform(new osg::Uniform("color", convert(crowd::color)));
    stage.open(crowd::far_plane);
    stage.viewer.getCamera()->setCullMask(~undrawn);
    stage.viewer.getCamera()->setViewMatrixAsLookAt(convert(crowd::eye), convert(crowd::target), osg::Y_AXIS);
    double time = 0;
    std::_Exit(crowd::run(argc, argv, [&](double seconds) { stage.viewer.frame(time += seconds); }));
}
