// osgText: one font and state set, no transforms, no display lists, and one thread so that text may change.
#include <osg/Geode>
#include <osgText/Text>
#include <osgViewer/Viewer>

#include "labels.h"

struct Finish : osg::Camera::DrawCallback {
    void operator()(osg::RenderInfo& /*info*/) const override { glFinish(); }
};

int main() {
    labels::keep_driver_on_this_thread();
    const osg::ref_ptr<osgText::Font> font = osgText::readRefFontFile(labels::font);
    if (!font) return 1;
    const osg::ref_ptr<osg::Geode> root = new osg::Geode;
    std::vector<osgText::Text*> texts;
    for (int label = 0; label < labels::count; ++label) {
        auto* text = new osgText::Text;
        text->setDataVariance(osg::Object::DYNAMIC);
        text->setFont(font);
        text->setCharacterSize(labels::size);
        text->setAlignment(osgText::Text::CENTER_CENTER);
        text->setPosition({labels::x(label), labels::y(label), 0});
        text->setUseDisplayList(false);
        text->setUseVertexBufferObjects(true);
        // Spares it a second pass. Diorama's text writes no depth either.
        text->setEnableDepthWrites(false);
        root->addDrawable(text);
        texts.push_back(text);
    }

    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setUpViewInWindow(0, 0, labels::width, labels::height);
    osg::Camera* camera = viewer.getCamera();
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    camera->setProjectionMatrixAsPerspective(labels::fov_degrees, double(labels::width) / labels::height, 1, 1000);
    camera->setViewMatrixAsLookAt({0, 0, labels::distance}, {0, 0, 0}, osg::Y_AXIS);
    camera->setFinalDrawCallback(new Finish);
    viewer.setSceneData(root);
    viewer.realize();
    labels::time_frames([&](int label, const std::string& text) { texts[label]->setText(text); },
                        [&] { viewer.frame(); });
    std::_Exit(0);
}
