// 100,000 objects and the ground under a sun that casts shadows. One object in a hundred moves.
#include "diorama_engine.h"
#include "peers/lighting.h"

int main(int argc, char** argv) {
    ours::Diorama engine;
    const auto set_up = [&] {
        engine.add_ground(lighting::ground(lighting::shadowed_field), lighting::ground_color);
        engine.sun().remove();
        engine.scene().add<dio::Light>(
            {.kind = dio::LightKind::parallel, .direction = -ours::convert(bench::to_light), .shadows = true});
    };
    return lighting::run(engine, lighting::shadowed_field, argc, argv, set_up, [](int /*frame*/) {});
}
