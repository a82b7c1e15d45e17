// Translucent sprites, cloned from one and pooled, stream out among three comets with trails.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>

int main() {
    dio::App app({.title = "Node particles and trails"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x0A0C18);

    dio::Image bubble({64, 64});
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            const float reach = length(dio::Vec2(x, y) - 31.5F) / 31;
            bubble.at(x, y) = to_rgba8(
                dio::Color{1, 1, 1, (0.3F + 0.7F * std::pow(reach, 4.0F)) * glm::smoothstep(1.0F, 0.92F, reach)});
        }
    }
    auto master = scene.add<dio::Sprite>({.width = 0.3F, .height = 0.3F}, {.visible = false});
    master->set_material({.color = {1, 1, 1, 0.8F}, .texture = {share(std::move(bubble))}, .unlit = true});

    auto swirl = scene.add<dio::NodeParticles>({.master = master, .interval = 0.008F, .life = 1.5F});
    swirl->on_birth([turn = 0.0F](dio::Node particle) mutable {
        turn += 137.5F;
        particle.set_direction({std::cos(dio::radians(turn)), std::sin(dio::radians(turn)), 0});
    });
    swirl->on_step([](dio::Node particle, float age, float seconds) {
        particle.move(2.2 * seconds);
        particle.set_scale(0.3F + age);
        dio::Color color = dio::hsv(190 + 110 * age, 0.65F);
        color.a = 0.9F * (1 - age / 1.5F);
        particle.set(&dio::Material::color, color);
    });

    for (const float roll : {20.0F, 140.0F, 260.0F}) {
        auto orbit = scene.add<dio::Group>({}, {.rotation = {0, 0, roll}})
                         ->add<dio::Group>({}, {.rotation = {25, 0, 0}})
                         ->add<dio::Group>();
        orbit->attach<dio::Spin>({.degrees_per_second = 300});
        auto comet = orbit->add<dio::Sphere>({.radius = 0.07F}, {.position = {2.4, 0, 0}});
        comet->set_material({.color = dio::rgb(0xFFF0C0), .unlit = true});
        comet->add<dio::Trail>({.life = 0.9F, .color = dio::rgb(0xFFD070), .end_color = dio::rgb(0xFF3020), .glow = 1});
    }
    scene.add<dio::Camera>({}, {.position = {0, 0, 7}});
    return app.run();
}
