// The window, light and camera of Irrlicht's programs.
#pragma once

#include <irrlicht/irrlicht.h>

#include "workloads.h"

extern "C" void glFinish();

using namespace irr;

// Irrlicht is left-handed: mirror Z, and reverse the winding and the yaw.
inline core::vector3df convert(bench::Vec3 v) { return {v.x, v.y, -v.z}; }

struct Stage {
    IrrlichtDevice* device = nullptr;
    scene::ISceneManager* scene = nullptr;

    void open(float far_plane) {
        SIrrlichtCreationParameters options;
        options.DriverType = video::EDT_OPENGL;
        options.WindowSize = {bench::width, bench::height};
        options.ZBufferBits = 24;
        options.LoggingLevel = ELL_NONE;
        device = createDeviceEx(options);
        scene = device->getSceneManager();
        scene::ILightSceneNode* light = scene->addLightSceneNode();
        light->setLightType(video::ELT_DIRECTIONAL);
        light->setRotation((-convert(bench::to_light)).getHorizontalAngle());
        scene->setAmbientLight({0.2F, 0.2F, 0.2F});
        scene::ICameraSceneNode* camera = scene->addCameraSceneNode();
        camera->setFOV(bench::fov_y_degrees * core::DEGTORAD);
        camera->setNearValue(bench::near_plane);
        camera->setFarValue(far_plane);
    }

    void show(bench::Vec3 eye, bench::Vec3 target) {
        scene->getActiveCamera()->setPosition(convert(eye));
        scene->getActiveCamera()->setTarget(convert(target));
        video::IVideoDriver* driver = device->getVideoDriver();
        driver->beginScene(true, true,
                           video::SColorf(bench::background.x, bench::background.y, bench::background.z).toSColor());
        scene->drawAll();
        driver->endScene();
        glFinish();
    }
};
