// osgParticle in its fastest mode: unsorted point sprites from vertex arrays, faded by its shaders.
#include <osg/Geode>
#include <osgParticle/AccelOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>

#include "fountain.h"
#include "osg_stage.h"

int main() {
    fountain::keep_driver_on_this_thread();
    Stage stage;
    auto* system = new osgParticle::ParticleSystem;
    system->setDefaultAttributesUsingShaders("", true, 0);
    system->setEstimatedMaxNumOfParticles(fountain::count);
    osgParticle::Particle& particle = system->getDefaultParticleTemplate();
    particle.setLifeTime(fountain::life);
    particle.setSizeRange({fountain::radius, fountain::radius});
    particle.setAlphaRange({1, 0});

    auto* counter = new osgParticle::ConstantRateCounter;
    counter->setNumberOfParticlesPerSecondToCreate(fountain::count / fountain::life);
    auto* shooter = new osgParticle::RadialShooter;
    shooter->setThetaRange(0, fountain::spread / fountain::speed);
    shooter->setInitialSpeedRange(fountain::speed - fountain::spread, fountain::speed + fountain::spread);
    auto* emitter = new osgParticle::ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setCounter(counter);
    emitter->setShooter(shooter);
    auto* gravity = new osgParticle::AccelOperator;
    gravity->setAcceleration({0, 0, fountain::gravity});
    auto* program = new osgParticle::ModularProgram;
    program->setParticleSystem(system);
    program->addOperator(gravity);
    auto* updater = new osgParticle::ParticleSystemUpdater;
    updater->addParticleSystem(system);
    for (osg::Node* node : std::initializer_list<osg::Node*>{emitter, program, updater, system})
        stage.root->addChild(node);

    stage.open(1000);
    // Its shooter aims along Z.
    stage.viewer.getCamera()->setViewMatrixAsLookAt({0, -fountain::eye.z, fountain::eye.y}, {0, 0, fountain::target.y},
                                                    osg::Z_AXIS);
    int frame = 0;
    fountain::time_frames([&] { stage.viewer.frame(++frame * fountain::step); },
                          [&] { return system->numParticles() - system->numDeadParticles(); });
    std::_Exit(0);
}
