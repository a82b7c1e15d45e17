// A low sun behind standing stones in the mist. G, I, S, R and D switch the glow, ring, streaks, rays and spots of its
// flare; N adds a streak, and Q squeezes it.
#include <diorama/diorama.h>
#include <diorama/nature/nature.h>

int main() {
    using Flare = dio::LensFlare;
    dio::App app({.title = "Lens flare: G, I, S, R, D, N, Q"});
    dio::Scene& scene = app.scene();
    auto flare = scene.add<dio::EarthSky>({.sun_elevation = 14, .sun_azimuth = 21})->add<Flare>();
    scene.add<dio::FogVolume>({.density = 0.03F, .falloff = 1.2F});
    scene.add<dio::Plane>({4000, 4000}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x5B7540), .roughness = 1});
    for (int stone = 0; stone < 11; ++stone) {
        const float angle = static_cast<float>(stone) * 360 / 11;
        const dio::DVec3 place(7 * std::sin(dio::radians(angle)), 1.5, 7 * std::cos(dio::radians(angle)));
        scene
            .add<dio::Cube>({.size = {1.3F, 4 + static_cast<float>(stone % 3), 0.7F}},
                            {.position = place, .rotation = {2, angle, 0}})
            ->set_material({.color = dio::rgb(0x9A948A), .roughness = 1});
    }
    scene.add<dio::Camera>({}, {.position = {0, 2.2, 17}, .rotation = {3, 0, 0}})->attach<dio::Orbit>();

    for (const auto& [key, member] : {std::pair{dio::Key::g, &Flare::glow},
                                      {dio::Key::i, &Flare::ring},
                                      {dio::Key::s, &Flare::streaks},
                                      {dio::Key::r, &Flare::rays},
                                      {dio::Key::d, &Flare::secondaries}}) {
        app.on_key(key, [flare, field = member] {
            dio::FlareElement element = flare->get(field);
            element.shown = !element.shown;
            flare->set(field, element);
        });
    }
    app.on_key(dio::Key::n, [&] { flare->set(&Flare::streak_count, flare->get(&Flare::streak_count) % 12 + 1); });
    app.on_key(dio::Key::q, [&] { flare->set(&Flare::squeeze, flare->get(&Flare::squeeze) < 1 ? 1.0F : 0.4F); });
    return app.run();
}
