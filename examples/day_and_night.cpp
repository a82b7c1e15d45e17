// A day passes over land and sea. Space holds the sun, and the arrows fly.
#include <diorama/diorama.h>
#include <diorama/nature/nature.h>
#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

int main() {
    dio::App app({.title = "Day and night: Space, arrows, drag"});
    dio::Scene& scene = app.scene();
    auto sky = scene.add<dio::EarthSky>({.sun_elevation = 19, .sun_azimuth = 8, .sun_speed = 3});
    sky->add<dio::LensFlare>();
    scene.add<dio::Terrain>();
    scene.add<dio::Water>();
    scene.add<dio::Camera>({.fov = 55}, {.position = {-120, 4, -40}, .rotation = {6, -22, 0}})
        ->attach<dio::Navigator>({.speed = 60});

    float other_speed = 0;
    app.on_key(dio::Key::space, [&] {
        sky->set(&dio::EarthSky::sun_speed, std::exchange(other_speed, sky->get(&dio::EarthSky::sun_speed)));
    });
    return app.run();
}
