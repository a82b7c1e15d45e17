// Irrlicht's particle nodes, which do not sort. One holds 16,250 at most, so there are 16.
#include "fountain.h"
#include "irrlicht_stage.h"

/// Affectors see all of a node's particles.
struct Counter : scene::IParticleAffector {
    u32 living = 0;
    void affect(u32 /*now*/, scene::SParticle* /*particles*/, u32 count) override { living = count; }
    scene::E_PARTICLE_AFFECTOR_TYPE getType() const override { return scene::EPAT_NONE; }
};

int main() {
    fountain::keep_driver_on_this_thread();
    Stage stage;
    stage.open(1000);
    ITimer* timer = stage.device->getTimer();
    timer->stop();
    constexpr u32 nodes = 16;
    constexpr u32 rate = fountain::count / nodes / fountain::life;
    constexpr u32 life = fountain::life * 1000;
    std::vector<Counter> counters(nodes);
    for (Counter& counter : counters) {
        scene::IParticleSystemSceneNode* node = stage.scene->addParticleSystemSceneNode(false);
        const core::dimension2df size(2 * fountain::radius, 2 * fountain::radius);
        const video::SColor white(255, 255, 255, 255);
        node->setEmitter(node->createBoxEmitter({-0.05F, -0.05F, -0.05F, 0.05F, 0.05F, 0.05F},
                                                {0, fountain::speed / 1000, 0}, rate, rate, white, white, life, life,
                                                17, size, size));
        node->addAffector(
            node->createGravityAffector({0, (fountain::speed + fountain::gravity * fountain::life) / 1000, 0}, life));
        node->addAffector(node->createFadeOutParticleAffector({0, 0, 0, 0}, life));
        node->addAffector(&counter);
        node->setMaterialFlag(video::EMF_LIGHTING, false);
        node->setMaterialFlag(video::EMF_ZWRITE_ENABLE, false);
        node->setMaterialType(video::EMT_TRANSPARENT_ADD_COLOR);
    }
    int frame = 0;
    fountain::time_frames(
        [&] {
            timer->setTime(++frame * fountain::step * 1000);
            stage.show(fountain::eye, fountain::target);
        },
        [&] {
            u32 living = 0;
            for (const Counter& counter : counters) living += counter.living;
            return living;
        });
    std::_Exit(0);
}
