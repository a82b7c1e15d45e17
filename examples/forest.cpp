// A walk through woods and meadows by a lake. The arrows or W, A, S and D move, Shift runs, and dragging looks around.
#include <diorama/diorama.h>
#include <diorama/nature/earth_sky.h>
#include <diorama/nature/water.h>
#include <diorama/plants/plants.h>
#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

int main() {
    dio::App app({.title = "Forest: arrows, Shift, drag"});
    dio::Scene& scene = app.scene();
    scene.add<dio::EarthSky>();
    auto terrain = scene.add<dio::Terrain>();
    scene.add<dio::Water>();
    scene.add<dio::Grass>();
    scene.add<dio::Scatter>({.habitat = {.clearing = 32}});

    auto camera = scene.add<dio::Camera>({.fov = 55}, {.position = {2, 0, 16}, .rotation = {5, 28, 0}});
    const dio::Navigator walker{.speed = 4, .hurry = 10, .walk = true, .smoothing = 0.1F, .ground = terrain};
    walker.move(camera, 0);
    camera->attach(walker);
    return app.run();
}
