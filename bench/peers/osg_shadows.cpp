// osgShadow's ViewDependentShadowMap. Here its one perspective map is as sharp as two, which is the most it takes, and
// twice as fast as the four of ParallelSplitShadowMap. It makes one bilinear comparison, in the fixed pipeline, where
// shadows are black: its own shader does not compile on Mesa.
#include <osgShadow/ShadowedScene>
#include <osgShadow/ViewDependentShadowMap>

#include "lighting.h"
#include "osg_engine.h"

int main(int argc, char** argv) {
    Osg engine;
    const auto set_up = [&] {
        constexpr unsigned receives = 1, casts = 2;
        auto* scene = new osgShadow::ShadowedScene;
        osgShadow::ShadowSettings* settings = scene->getShadowSettings();
        settings->setReceivesShadowTraversalMask(receives);
        settings->setCastsShadowTraversalMask(casts);
        settings->setTextureSize({lighting::map_size, lighting::map_size});
        settings->setMaximumShadowMapDistance(lighting::shadow_distance);
        // The cheapest mode in which that distance is heeded.
        settings->setComputeNearFarModeOverride(osg::CullSettings::COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES);
        scene->setShadowTechnique(new osgShadow::ViewDependentShadowMap);

        // It casts no shadow, and is drawn last, so that what the objects hide of it is not shaded.
        osg::Geometry* ground =
            make_shape(lighting::ground(lighting::shadowed_field), make_material(lighting::ground_color));
        ground->setNodeMask(receives);
        ground->getOrCreateStateSet()->setRenderBinDetails(1, "RenderBin");
        scene->addChild(engine.root);
        scene->addChild(ground);
        engine.viewer.setSceneData(scene);
    };
    std::_Exit(lighting::run(engine, lighting::shadowed_field, argc, argv, set_up, [](int) {}));
}
