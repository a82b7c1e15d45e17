// What Irrlicht's two crowd benchmarks share: nodes of one animated mesh, on a clock that is set by hand.
#pragma once

#include "crowd.h"
#include "irrlicht_stage.h"

/// `turn` is the degrees that bring the mesh's front to +Z. Frames are those that the mesh counts.
inline int run_actors(int argc, char** argv, Stage& stage, scene::IAnimatedMesh* mesh, int count, float turn,
                      float frames_a_second) {
    for (const crowd::Member& member : crowd::members(count)) {
        scene::IAnimatedMeshSceneNode* node = stage.scene->addAnimatedMeshSceneNode(
            mesh, nullptr, -1, convert(member.position), {0, turn - member.yaw * core::RADTODEG, 0});
        node->setReadOnlyMaterials(true);
        node->setFrameLoop(0, walker::clip_seconds * frames_a_second);
        node->setAnimationSpeed(frames_a_second);
        node->setCurrentFrame(member.time * frames_a_second);
    }
    ITimer* clock = stage.device->getTimer();
    clock->stop();
    double time = 1;  // Nodes take zero for a clock that has not started.
    return crowd::run(argc, argv, [&](double seconds) {
        clock->setTime(std::lround(1000 * (time += seconds)));
        stage.show(crowd::eye, crowd::target);
    });
}
