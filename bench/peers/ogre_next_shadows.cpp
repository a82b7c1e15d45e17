// Ogre-Next's parallel-split shadow maps, as cheap as they get at this count and size: 16-bit depth, splits that are
// fitted tightly and not stabilized, and no blending between them.
#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorShadowNodeDef.h>

#include "lighting.h"
#include "ogre_next_engine.h"

namespace {

struct Shadowed : OgreNext {
    IdString define_shadows() override {
        ShadowNodeHelper::ShadowParam maps{};
        maps.addLightType(Light::LT_DIRECTIONAL);
        maps.technique = SHADOWMAP_PSSM;
        maps.numPssmSplits = lighting::cascade_count;
        for (uint32 split = 0; split < lighting::cascade_count; ++split) {
            maps.resolution[split] = {lighting::map_size, lighting::map_size};
            maps.atlasStart[split] = {split % 2 * lighting::map_size, split / 2 * lighting::map_size};
        }
        CompositorManager2* compositor = root->getCompositorManager2();
        constexpr float lambda = 0.95F, padding = 1, blend = 0, fade = 0;
        ShadowNodeHelper::createShadowNodeWithSettings(compositor, root->getRenderSystem()->getCapabilities(), "sun",
                                                       {maps}, false, 0, lambda, padding, blend, fade);
        compositor->validateAllNodes();
        for (auto& atlas : compositor->getShadowNodeDefinitionNonConst("sun")->getLocalTextureDefinitionsNonConst())
            atlas.format = PFG_D16_UNORM;
        pbs->setShadowSettings(HlmsPbs::PCF_3x3);  // Four bilinear comparisons.
        scene->setShadowFarDistance(lighting::shadow_distance);
        scene->setShadowDirectionalLightExtrusionDistance(50);  // Enough to reach the highest object.
        return "sun";
    }
};

}  // namespace

int main(int argc, char** argv) {
    Shadowed engine;
    const auto set_up = [&] { engine.add_ground(lighting::ground(lighting::shadowed_field), lighting::ground_color); };
    std::_Exit(lighting::run(engine, lighting::shadowed_field, argc, argv, set_up, [](int) {}));
}
