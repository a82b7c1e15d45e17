// Ogre-Next's ForwardClustered. The grid is the fastest of those tried, and its slices span the field. Its cells drop
// no light: the picture is the same with room for all 1,000 in each.
#include "lighting.h"
#include "ogre_next_engine.h"

int main(int argc, char** argv) {
    OgreNext engine;
    const std::vector<lighting::Lamp> lamps = lighting::lamps();
    std::vector<SceneNode*> nodes;
    const auto set_up = [&] {
        engine.add_ground(lighting::ground(lighting::lamplit_field), lighting::ground_color);
        engine.scene->destroyLight(engine.sun);
        constexpr uint32 columns = 32, rows = 9, slices = 64, lights_a_cell = 32;
        constexpr float nearest = 20, farthest = 220;
        engine.scene->setForwardClustered(true, columns, rows, slices, lights_a_cell, 0, 0, nearest, farthest);
        for (const lighting::Lamp& lamp : lamps) {
            Light* light = engine.scene->createLight();
            nodes.emplace_back(engine.scene->getRootSceneNode()->createChildSceneNode())->attachObject(light);
            light->setType(Light::LT_POINT);
            light->setCastShadows(false);
            light->setDiffuseColour(lamp.color.x, lamp.color.y, lamp.color.z);
            light->setSpecularColour(light->getDiffuseColour());
            light->setPowerScale(10);  // About as bright as Diorama's.
            light->setAttenuation(lighting::lamp_range, 0.5F, 0, 0);
        }
    };
    std::_Exit(lighting::run(engine, lighting::lamplit_field, argc, argv, set_up, [&](int frame) {
        for (size_t i = 0; i < lamps.size(); ++i) nodes[i]->setPosition(convert(lamps[i].position(frame)));
    }));
}
