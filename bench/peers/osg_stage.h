// The window, light and camera of OpenSceneGraph's programs.
#pragma once

#include <osgViewer/Viewer>

#include "workloads.h"

inline osg::Vec3 convert(bench::Vec3 v) { return {v.x, v.y, v.z}; }

struct Finish : osg::Camera::DrawCallback {
    void operator()(osg::RenderInfo& /*info*/) const override { glFinish(); }
};

struct Stage {
    osgViewer::Viewer viewer;
    osg::ref_ptr<osg::Group> root = new osg::Group;

    void open(float far_plane) {
        root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer.setUpViewInWindow(0, 0, bench::width, bench::height);
        viewer.setLightingMode(osg::View::SKY_LIGHT);
        viewer.getLight()->setPosition({convert(bench::to_light), 0});
        osg::Camera* camera = viewer.getCamera();
        camera->setClearColor({convert(bench::background), 1});
        camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
        camera->setProjectionMatrixAsPerspective(bench::fov_y_degrees, double(bench::width) / bench::height,
                                                 bench::near_plane, far_plane);
        camera->setFinalDrawCallback(new Finish);
        viewer.setSceneData(root);
        viewer.realize();
    }
};
