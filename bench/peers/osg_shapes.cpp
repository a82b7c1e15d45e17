// The work of features/shapes.cpp on OpenSceneGraph 3.6. Each parameter set is one ShapeDrawable in vertex
// buffers, which all its transforms share.
#include <chrono>
#include <cstdio>
#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>
#include <osgViewer/Viewer>

namespace {

osg::Shape* make_osg_shape(int set) {
    const int step = set / 5;
    const float radius = 0.2F + 0.02F * static_cast<float>(step);
    switch (set % 5) {
        case 0: return new osg::Box({}, 2 * radius);
        case 1: return new osg::Sphere({}, radius);
        case 2: return new osg::Cone({}, radius, 0.8F);
        case 3: return new osg::Cylinder({}, radius, 0.8F);
        default: return new osg::Capsule({}, radius, 0.4F);
    }
}

osg::ShapeDrawable* make_drawable(int set) {
    auto* drawable = new osg::ShapeDrawable(make_osg_shape(set));
    drawable->setUseDisplayList(false);
    drawable->setUseVertexBufferObjects(true);
    return drawable;
}

struct FinishShapes : osg::Camera::DrawCallback {
    void operator()(osg::RenderInfo& /*info*/) const override { glFinish(); }
};

}  // namespace

int main() {
    osgViewer::Viewer viewer;
    const osg::ref_ptr root = new osg::Group;
    root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setUpViewInWindow(0, 0, 1280, 720);
    osg::Camera* camera = viewer.getCamera();
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    camera->setProjectionMatrixAsPerspective(60, 1280.0 / 720, 1, 500);
    camera->setViewMatrixAsLookAt({0, 0, 110}, {}, osg::Y_AXIS);
    camera->setFinalDrawCallback(new FinishShapes);
    viewer.setSceneData(root);
    viewer.realize();
    root->addChild(make_drawable(0));
    viewer.frame();
    root->removeChildren(0, 1);

    const auto start = std::chrono::steady_clock::now();
    std::vector<osg::ref_ptr<osg::ShapeDrawable>> drawables(50);
    for (int set = 0; set < 50; ++set) drawables[set] = make_drawable(set);
    for (int index = 0; index < 20'000; ++index) {
        const int row = index / 200;
        auto* node = new osg::MatrixTransform(osg::Matrix::translate(index % 200 - 100, row - 50, 0));
        node->addChild(drawables[index % 50]);
        root->addChild(node);
    }
    viewer.frame();
    std::printf("%.3f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    std::fflush(stdout);
    std::_Exit(0);
}
