// Ogre-Next's own skeletons, posed with SIMD on the worker threads and skinned by Hlms PBS, on static nodes.
#include <Animation/OgreSkeletonInstance.h>
#include <OgreAnimation.h>
#include <OgreKeyFrame.h>
#include <OgreOldBone.h>
#include <OgreOldSkeletonManager.h>
#include <OgreSkeleton.h>

#include "crowd.h"
#include "ogre_next_stage.h"

namespace {

/// Ogre-Next builds its skeletons only from those of version 1, whose keys count from rest.
v1::SkeletonPtr make_skeleton() {
    v1::SkeletonPtr skeleton = v1::OldSkeletonManager::getSingleton().create("walker", "General", true);
    v1::Animation* walk = skeleton->createAnimation("walk", walker::clip_seconds);
    for (const walker::Bone& source : walker::bones()) {
        v1::OldBone* bone = skeleton->createBone(source.name);
        if (source.parent >= 0) skeleton->getBone(source.parent)->addChild(bone);
        bone->setPosition(convert(walker::offset_of(source)));
        v1::OldNodeAnimationTrack* track = walk->createOldNodeTrack(bone->getHandle(), bone);
        for (int key = 0; key < walker::key_count; ++key) {
            v1::TransformKeyFrame* frame = track->createNodeKeyFrame(walker::key_time(key));
            const auto [x, y, z, w] = walker::rotation_key(source, key);
            frame->setRotation({w, x, y, z});
            if (source.parent < 0) frame->setTranslate(convert(walker::root_key(key)) - convert(source.head));
        }
    }
    skeleton->setBindingPose();
    return skeleton;
}

MeshPtr make_walker(Stage& stage) {
    struct Vertex {
        bench::Vec3 position, normal;
        std::array<uint8_t, 4> bones;
        std::array<float, 4> weights;
    };
    const walker::Body body = walker::body(true);
    std::vector<Vertex> vertices;
    for (const walker::Vertex& v : body.vertices) vertices.push_back({v.position, v.normal, v.bones, v.weights});
    const VertexElement2Vec layout{{VET_FLOAT3, VES_POSITION},
                                   {VET_FLOAT3, VES_NORMAL},
                                   {VET_UBYTE4, VES_BLEND_INDICES},
                                   {VET_FLOAT4, VES_BLEND_WEIGHTS}};
    MeshPtr mesh = stage.make_mesh("walker", layout, vertices, body.indices, Aabb({0, 0.9F, 0}, {0.5F, 1, 0.8F}), 2);
    for (size_t bone = 0; bone < walker::bones().size(); ++bone)
        mesh->getSubMesh(0)->mBlendIndexToBoneIndexMap.push_back(bone);
    v1::SkeletonPtr skeleton = make_skeleton();
    mesh->_notifySkeleton(skeleton);
    return mesh;
}

}  // namespace

int main(int argc, char** argv) {
    Stage stage;
    stage.open(crowd::far_plane);
    const MeshPtr mesh = make_walker(stage);
    HlmsDatablock* material = stage.make_material("walker", crowd::color);
    std::vector<SkeletonAnimation*> walks;
    for (const crowd::Member& member : crowd::members(crowd::skinned_count)) {
        Item* item = stage.scene->createItem(mesh, SCENE_STATIC);
        item->setDatablock(material);
        stage.scene->getRootSceneNode(SCENE_STATIC)
            ->createChildSceneNode(SCENE_STATIC, convert(member.position), {Radian(member.yaw), Vector3::UNIT_Y})
            ->attachObject(item);
        SkeletonAnimation* walk = walks.emplace_back(item->getSkeletonInstance()->getAnimation("walk"));
        walk->setEnabled(true);
        walk->setTime(member.time);
    }
    std::_Exit(crowd::run(argc, argv, [&](double seconds) {
        for (SkeletonAnimation* walk : walks) walk->addTime(seconds);
        stage.show(crowd::eye, crowd::target);
    }));
}
